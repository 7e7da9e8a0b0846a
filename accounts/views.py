"""The pages that links in mails open. Mail scanners open links too, so only a POST changes a credential."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts import links
from accounts.models import User
from accounts.names import LONGEST_EMAIL, LONGEST_PASSWORD, canonical_email
from accounts.services import accounts, credentials
from president.api.field_errors import NULL_CHARACTERS, REQUIRED, TOO_LONG, later
from president.core.errors import AppError
from president.core.i18n import N_
from president.core.limits import client_address

View = Callable[[HttpRequest], HttpResponse]
LinkView = Callable[[HttpRequest, User], HttpResponse]
UsedLinkView = Callable[[HttpRequest, User], HttpResponse | None]

methods = require_http_methods(["GET", "HEAD", "POST"])


def _errors(longest: int) -> dict[str, Any]:
    return {
        "required": later(REQUIRED),
        "max_length": later(TOO_LONG, max_length=longest),
        "null_characters_not_allowed": later(NULL_CHARACTERS),
    }


class AddressForm(forms.Form):
    email = forms.EmailField(
        label=later(N_("E-mail address")),
        error_messages=_errors(LONGEST_EMAIL) | {"invalid": later(N_("Enter a valid e-mail address."))},
        max_length=LONGEST_EMAIL,
        widget=forms.EmailInput({"autocomplete": "email", "autofocus": True}),
    )

    def clean_email(self) -> str:
        return canonical_email(self.cleaned_data["email"])


class PasswordForm(forms.Form):
    password = forms.CharField(
        label=later(N_("New password")),
        error_messages=_errors(LONGEST_PASSWORD),
        help_text=later(N_("8 characters or more, and not a common one.")),
        max_length=LONGEST_PASSWORD,
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password", "autofocus": True}),
    )


def _page(request: HttpRequest, name: str, status: int = 200, **context: Any) -> HttpResponse:
    return render(request, f"accounts/{name}.html", context, status=status)


def _link_required(link: links.Link, if_used: UsedLinkView = lambda *_: None) -> Callable[[LinkView], View]:
    """Authenticate by the link's token. No cookie is read, so there is no need for a CSRF check.

    A double tap sends a form twice, and the browser shows the second answer. `if_used` may give that one.
    """

    def decorate(view: LinkView) -> View:
        @transaction.atomic
        def landing(request: HttpRequest) -> HttpResponse:
            token = request.GET.get("token", "")
            user = link.addressee(token)
            if user and link.fits(token, user):
                return view(request, user)
            repeat = if_used(request, user) if user and request.method == "POST" else None
            return repeat or _page(request, "bad_link", 400, reset=link is links.RESET)

        return csrf_exempt(never_cache(methods(landing)))

    return decorate


@_link_required(links.VERIFY)
def verify_email(request: HttpRequest, user: User) -> HttpResponse:
    accounts.update(user, email_verified=True)
    return _page(request, "verify_email")


def _address_already_changed(request: HttpRequest, user: User) -> HttpResponse | None:
    before = User(pending_email=user.email or "", password=user.password)
    return _page(request, "verify_email") if links.CHANGE.fits(request.GET["token"], before) else None


@_link_required(links.CHANGE, _address_already_changed)
def change_email(request: HttpRequest, user: User) -> HttpResponse:
    if request.method != "POST":
        return _page(request, "change_email", account=user)
    if credentials.change_email(user):
        return _page(request, "verify_email")
    return _page(request, "change_email", 409, taken=True)


def _password_already_changed(request: HttpRequest, user: User) -> HttpResponse | None:
    form = PasswordForm(request.POST)
    if form.is_valid():
        with suppress(AppError):  # It counts as a guess, or a used link would be a way to try passwords.
            credentials.check_password(user, form.cleaned_data["password"], client_address(request))
            return _page(request, "reset_password", done=True)
    return None


@_link_required(links.RESET, _password_already_changed)
def reset_password(request: HttpRequest, user: User) -> HttpResponse:
    form = PasswordForm(request.POST if request.method == "POST" else None)
    if done := form.is_valid():
        credentials.reset_password(user, form.cleaned_data["password"], client_address(request))
    return _page(request, "reset_password", 400 if form.errors else 200, form=form, done=done, account=user)


@_link_required(links.UNSUBSCRIBE)
def unsubscribe(request: HttpRequest, user: User) -> HttpResponse:
    """A mail program posts here with no cookie, and must not be redirected (RFC 8058)."""
    if request.method == "POST":
        accounts.set_preferences(user, email=[])
    return _page(request, "unsubscribe", done=not user.wanted("email"))


@methods
@never_cache
def forgot_password(request: HttpRequest) -> HttpResponse:
    if settings.EMAIL_WITHHELD:
        return _page(request, "forgot_password", no_mail=True)
    form = AddressForm(request.POST if request.method == "POST" else None)
    if done := form.is_valid():
        try:
            credentials.ask_for_reset(form.cleaned_data["email"], client_address(request))
        except AppError as problem:
            form.add_error(None, problem.detail)
            response = _page(request, "forgot_password", problem.status, form=form)
            response["Retry-After"] = str(problem.retry_after)
            return response
    return _page(request, "forgot_password", 400 if form.errors else 200, form=form, done=done)
