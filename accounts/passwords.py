"""How passwords are checked and hashed, and the limits on guessing them, by client and by account."""

from hashlib import sha256
from unicodedata import normalize
from uuid import UUID

from django.contrib.auth.hashers import Argon2PasswordHasher
from django.contrib.auth.password_validation import CommonPasswordValidator, MinimumLengthValidator

from accounts.names import canonical_email
from president.core.i18n import _, ngettext
from president.core.limits import limit, reset_limit


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id at OWASP's settings. Django's take 100 MB a login, so a burst could exhaust a small server."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1


class LongEnough(MinimumLengthValidator):
    def get_error_message(self) -> str:
        return ngettext(
            "This password is too short. It must contain at least {count} character.",
            "This password is too short. It must contain at least {count} characters.",
            self.min_length,
        )


class Uncommon(CommonPasswordValidator):
    def get_error_message(self) -> str:
        return _("This password is too common.")


def count_guess(client: str, account: str | UUID) -> None:
    """The account is an address as it was typed, or the id of a user who is signed in."""
    limit("login", client)
    limit("guess", (_key(account), client))  # First, so that one stranger cannot use up the account's count.
    limit("password", _key(account))


def forget_guesses(client: str, account: str | UUID) -> None:
    reset_limit("guess", (_key(account), client))
    reset_limit("password", _key(account))


def _key(account: str | UUID) -> str:
    if isinstance(account, UUID):
        return str(account)  # No digest looks like this, so typing a player's id uses up nothing of theirs.
    # The admin's form reads look-alike letters as plain ones, and a digest keeps a long guess out of Redis.
    return sha256(canonical_email(normalize("NFKC", account)).encode()).hexdigest()
