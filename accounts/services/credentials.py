"""Passwords and e-mail addresses. Only registering tells whether an address has an account."""

from contextlib import suppress

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction

from accounts import passwords, signals
from accounts.models import Token, User
from accounts.notices import emails
from accounts.notices.outbox import queue_email
from accounts.services import accounts, devices
from president.core.errors import AppError
from president.core.limits import check_limit, limit


def register(email: str, password: str, name: str | None, client: str, guest: User | None = None) -> User:
    """Make an account, or make one of the guest, who keeps their id and so their matches."""
    limit("sign_up", client)
    check_limit("email_taken", client)  # Free addresses are refused too, or a 429 would mean "taken".
    name = name or (guest.name if guest else "")
    hashed = make_password(password)  # Slow on purpose, so done before any lock is held.
    try:
        with transaction.atomic():
            user = User.objects.lock(guest.pk, is_guest=True) if guest else User()
            if user is None:
                raise AppError("already_registered")
            user.email, user.password, user.name = email, hashed, name
            user.save()
            if not name:  # Checked last, because a guest's retry has no name and must get `email_taken`.
                limit("email_taken", client)
                raise AppError("invalid.required", field="name")
            # Past a limit the account is still made, and can ask for the mail later.
            with suppress(AppError):
                send_verification(user, client)
    except IntegrityError:
        limit("email_taken", client)
        raise AppError("email_taken", field="email") from None
    if guest and guest.name != name:
        signals.user_renamed.send(User, user=user)
    return user


def send_verification(user: User, client: str) -> None:
    if user.email is None:
        raise AppError("no_email")
    if user.email_verified:
        raise AppError("already_verified")
    _send_limited(user, emails.VERIFY, user.email, client)


def _send_limited(user: User, mail: emails.AccountEmail, address: str, client: str) -> None:
    """Each kind of mail and each client has its own count, so one stranger cannot use up the owner's."""
    limit("verification", (mail.name, address, client))
    limit("mail", (mail.name, address))
    queue_email(user, mail)


def check_password(user: User, password: str, client: str) -> None:
    # Counted by id and not by address, so that a stranger's failed logins do not count here.
    passwords.count_guess(client, user.pk)
    if not user.check_password(password):
        raise AppError("wrong_password.own")
    passwords.forget_guesses(client, user.pk)


def change_password(device: Token, old: str, new: str, client: str) -> None:
    if not device.user.has_usable_password():
        raise AppError("no_password")
    check_password(device.user, old, client)
    set_password(device.user, new, keeping=device)


def set_password(user: User, password: str | None, keeping: Token | None = None) -> None:
    """Signs out every other device. None leaves the user with no password."""
    hashed = make_password(password)
    with transaction.atomic():
        if keeping:
            devices.lock_holder(keeping)
        accounts.update(user, password=hashed, pending_email="")
        devices.sign_out(user, user.tokens.exclude(pk=keeping.pk) if keeping else user.tokens.all())


def ask_for_reset(email: str, client: str) -> None:
    limit("login", client)
    limit("reset", (email, client))
    if user := User.objects.filter(email=email, is_active=True).first():
        # Past this limit the owner already has a link that works. A new password ends those, and the count.
        with suppress(AppError):
            limit("mail", (emails.RESET.name, email, user.get_session_auth_hash()))
            queue_email(user, emails.RESET)


@transaction.atomic
def reset_password(user: User, password: str, client: str) -> None:
    """Give the account to the address's owner, and remove anyone else's sign-ins and webhooks."""
    set_password(user, password)
    accounts.update(user, email_verified=True)
    accounts.unlink(user.identities.exclude(email=user.email))
    user.destinations.all().delete()
    passwords.forget_guesses(client, user.get_username())


def ask_to_change_email(device: Token, email: str, password: str, client: str) -> None:
    user = device.user
    if user.is_guest:
        raise AppError("guest")
    if user.has_usable_password():
        check_password(user, password, client)
    limit("verification", user.pk)
    with transaction.atomic():
        devices.lock_holder(device)
        accounts.update(user, pending_email=email)
        _send_limited(user, emails.CHANGE, email, client)


@transaction.atomic
def change_email(user: User) -> bool:
    """Use the address that was just proven, unless another account has proven it too."""
    others = User.objects.filter(email=user.pending_email).exclude(pk=user.pk)
    others.filter(email_verified=False, is_staff=False).update(email=None)
    if others.exists():
        return False
    if user.email_verified and user.email != user.pending_email:
        queue_email(user, emails.CHANGED)
    accounts.update(user, email=user.pending_email, email_verified=True, pending_email="")
    return True
