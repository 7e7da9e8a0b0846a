"""Signing in, by password or with Apple or Google."""

from dataclasses import dataclass

from django.contrib.auth.backends import AllowAllUsersModelBackend
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import passwords, signals
from accounts.models import Destination, Identity, Token, User
from accounts.names import LONGEST_NAME, refuse_banned_words, validate_name
from accounts.providers import APPLE, AppleEvent, Proof
from accounts.services import accounts, admission, devices, holidays, safety
from president.core.errors import AppError

APPLE_RELAY_DOMAIN = "@privaterelay.appleid.com"


@dataclass(frozen=True, slots=True)
class Caller:
    """The device that is signing in, and the token that it had before, if any."""

    name: str
    client: str
    token: Token | None
    secret: str
    give_up_seats: bool = False
    invite_code: str | None = None


def log_in(email: str, password: str, caller: Caller) -> tuple[User, str]:
    passwords.count_guess(caller.client, email)
    # It lets a disabled user through, whom `start_session` then tells the true reason.
    user = AllowAllUsersModelBackend().authenticate(None, email, password)
    with transaction.atomic():
        # Read again under a lock, in case the password was reset since it was checked.
        if not (user and User.objects.lock(user.pk, password=user.password)):
            raise AppError("wrong_password")
        passwords.forget_guesses(caller.client, email)
        return user, start_session(user, caller)


def with_proof(proof: Proof, name: str | None, caller: Caller) -> tuple[User, str]:
    refresh_token = ""
    if proof.redeem_code:
        # A trial run raises any refusal while the code is still good. No lock is held while Apple answers.
        with transaction.atomic():
            _with_identity(proof, name, caller)
            transaction.set_rollback(True)
        refresh_token = proof.redeem_code()
        if not refresh_token and not _identities(proof).exists():
            raise AppError("invalid_id_token.code_spent")
    return _with_identity(proof, name, caller, refresh_token)


def _identities(proof: Proof) -> QuerySet[Identity]:
    return Identity.objects.filter(provider=proof.provider, subject=proof.subject)


def _with_identity(
    proof: Proof, name: str | None, caller: Caller, refresh_token: str = ""
) -> tuple[User, str]:
    try:
        with transaction.atomic():
            identity = _identities(proof).first() or _first_time(proof, name, caller)
            if refresh_token:
                identity.client_id, identity.refresh_token = proof.client_id, refresh_token
            identity.save()
            if caller.token and caller.token.user == identity.user:
                return identity.user, caller.secret  # A second token would outlive this device's logout.
            return identity.user, start_session(identity.user, caller)
    except IntegrityError:
        raise AppError("signing_in") from None


@transaction.atomic
def start_session(user: User, caller: Caller) -> str:
    if not user.is_active:
        raise AppError("account_disabled")
    secret = Token.objects.issue(user, caller.name)
    take_device(secret, caller)
    if caller.token and (guest := User.objects.lock(caller.token.user_id, is_guest=True)):
        _merge(guest, user, caller.give_up_seats)
    accounts.update(user, last_login=timezone.now())
    return secret


def take_device(secret: str, caller: Caller) -> None:
    """Someone has signed in on this device, so its pushes are now theirs alone."""
    if caller.token:
        new = Token.objects.matching(secret).get()
        Destination.objects.filter(device=caller.token).update(device=new, user=new.user_id)


def _merge(guest: User, user: User, give_up_seats: bool) -> None:
    holidays.merge(guest, user)
    signals.guest_merging.send(User, guest=guest, user=user, give_up_seats=give_up_seats)
    safety.merge(guest, user)
    hooks = devices.webhooks(user)
    new = devices.webhooks(guest).exclude(address__in=hooks.values("address"))
    for hook in new[: devices.MOST_WEBHOOKS - hooks.count()]:
        hook.user = user
        hook.save()
    accounts.delete(guest)


def _first_time(proof: Proof, name: str | None, caller: Caller) -> Identity:
    holder = User.objects.filter(email=proof.email).first()
    if holder and _is_theirs(holder, caller):
        accounts.update(holder, email_verified=True)
        user = holder
    else:
        user = _new_account(proof, name, caller, email=None if holder else proof.email)
    return Identity(
        user=user,
        provider=proof.provider,
        subject=proof.subject,
        email=proof.email,
        client_id=proof.client_id,
    )


def _is_theirs(holder: User, caller: Caller) -> bool:
    """Whether the account that has the proven address belongs to the person who proved it."""
    if caller.token and caller.token.user == holder:
        return True
    # A stranger can register an address, and its owner or their mail scanner may open the link that
    # verifies it. Joining that account would leave the stranger with a password to it.
    if holder.email_verified and holder.has_usable_password():
        raise AppError("log_in_first")
    return holder.email_verified


def _new_account(proof: Proof, name: str | None, caller: Caller, email: str | None) -> User:
    """A guest becomes the account, and so keeps their id and matches."""
    user = caller.token and User.objects.lock(caller.token.user_id, is_guest=True)
    if not user:
        admission.require_invitation(caller.invite_code, caller.client)
        user = User.objects.create_user(_usable_name(proof.name) or accounts.random_name(accounts.PLAYER))
    user.email, user.email_verified, user.is_guest = email, bool(email), False
    user.save()
    if name:
        accounts.update(user, name=name)
    return user


def _usable_name(name: str) -> str:
    try:
        validate_name(name := name[:LONGEST_NAME].strip())
        refuse_banned_words(name)
    except ValidationError:
        return ""
    return name


@transaction.atomic
def apple_account_changed(event: AppleEvent) -> None:
    """Follow a change that a person made at Apple. It may be reported late or twice."""
    identity = Identity.objects.filter(provider=APPLE, subject=event.subject).first()
    if identity is None or not (event.consent_revoked or event.account_deleted):
        return
    user = identity.user
    devices.sign_out(user, user.tokens.filter(created_at__lte=event.at))
    if event.account_deleted:
        identity.delete()
        gets_mail = user.email and not user.email.endswith(APPLE_RELAY_DOMAIN)
        if not (gets_mail or user.has_usable_password() or user.identities.exists()):
            accounts.delete(user)  # Nobody can sign in to it any more.
