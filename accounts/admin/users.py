from functools import partial
from typing import Any, cast

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import AdminPasswordChangeForm, UserChangeForm
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.admin.editing import DISABLING, EditsOnlyForm, confirm, moderated_by
from accounts.admin.lists import LongList, people
from accounts.models import Token, User
from accounts.services import accounts, credentials, devices

DATES = ("created_at", "last_login")
ACCESS = ("is_active", "is_staff", "is_superuser", "groups", "user_permissions")
MODERATORS_CHANGE = ("name", "is_active")


def _is_superuser(request: HttpRequest) -> bool:
    return cast(User, request.user).is_superuser


def _may_touch(request: HttpRequest, user: User | None) -> bool:
    return user is None or _is_superuser(request) or not (user.is_staff or user.is_superuser)


def _may_set_password(request: HttpRequest, user: User) -> bool:
    """A password is no use without an address, and setting one would sign a guest out for good."""
    return _is_superuser(request) and user.email is not None


class DeviceFormSet(forms.BaseInlineFormSet[Token, User, Any]):
    def add_fields(self, form: Any, index: int | None) -> None:
        """A device that has signed out since the page was opened must not stop the user being saved."""
        super().add_fields(form, index)
        if form.is_bound and form.instance._state.adding:
            form.fields["id"] = forms.Field(
                widget=forms.HiddenInput, initial=form.data.get(form.add_prefix("id"))
            )


class Devices(admin.TabularInline[Token, User]):
    """Deleting a row signs that device out."""

    model = Token
    formset = DeviceFormSet
    verbose_name = "signed-in device"
    fields = readonly_fields = ("name", "created_at")
    extra = max_num = 0

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """A guest who is signed out can never come back."""
        return not (obj and obj.is_guest) and super().has_delete_permission(request, obj)


class UserForm(EditsOnlyForm, UserChangeForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "email" in self.fields:
            self.fields["email"].required = self.instance.email is not None


class PasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def save(self, commit: bool = True) -> Any:
        password = self.cleaned_data["password1"] if self.cleaned_data["set_usable_password"] else None
        credentials.set_password(self.user, password)
        return self.user


@admin.register(User)
class UserAdmin(LongList[Any], auth_admin.UserAdmin[Any]):
    """Staff who are not superusers are moderators: they can rename and disable players, and no more."""

    list_display = ("__str__", "email", "email_verified", "is_active", "is_staff", "created_at")
    list_filter = ("is_guest", "email_verified", "is_active", "is_staff")
    search_help_text = "By whole name, e-mail address or id."
    add_fieldsets = ((None, {"fields": ("name", "email", "usable_password", "password1", "password2")}),)
    form = UserForm
    change_password_form = PasswordForm
    actions = ("disable",)

    def find(self, rows: QuerySet[User], typed: str) -> QuerySet[User]:
        return rows.filter(pk__in=people(typed))

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return _may_touch(request, obj) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return _may_touch(request, obj) and super().has_delete_permission(request, obj)

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        if obj is None:
            return self.add_fieldsets
        password = ["password"] if _may_set_password(request, obj) else []
        return [
            (None, {"fields": ["id", "name", "email", "email_verified", *password]}),
            ("Access", {"fields": ACCESS}),
            ("Dates", {"fields": DATES}),
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        if obj and not _is_superuser(request):
            return [field.name for field in self.opts.get_fields() if field.name not in MODERATORS_CHANGE]
        return ["id", *DATES, *(ACCESS if obj == request.user else ())]

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> HttpResponse:
        if (user := self.get_object(request, id)) and not _may_set_password(request, user):
            raise PermissionDenied
        return super().user_change_password(request, id, form_url)

    def get_inlines(self, request: HttpRequest, obj: User | None) -> list[Any]:
        return [Devices] if obj else []

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if not change:
            obj.save()
            return
        edits = form.edits()
        if "email" in edits:
            edits = {"email_verified": False, "is_guest": False} | edits
        accounts.update(obj, **edits)
        if edits.get("is_active") is False:
            accounts.disable(obj)

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        formset.save(commit=False)
        if keys := [token.pk for token in formset.deleted_objects]:
            devices.sign_out(form.instance, Token.objects.filter(pk__in=keys))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would list every related row as deleted, though seats, reports and the admin's log stay."""
        refused = set() if all(_may_touch(request, user) for user in objs) else {"staff"}
        return [str(user) for user in objs], {"users": len(objs)}, refused, []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        """Django's page runs in one transaction, which would keep all of the user's matches locked."""
        transaction.on_commit(partial(accounts.delete, obj))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            accounts.delete(user)

    @admin.action(description="Disable selected users", permissions=["change"])
    def disable(self, request: HttpRequest, queryset: QuerySet[User]) -> HttpResponse | None:
        def act(users: list[User]) -> None:
            for user in users:
                accounts.disable(user)
                self.log_change(request, user, "Disabled.")
            self.message_user(request, f"Users disabled: {len(users)}.")

        chosen = queryset.filter(is_active=True) & moderated_by(request)
        return confirm(request, chosen, act, "Disable these users?", DISABLING)


admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(auth_admin.GroupAdmin):
    def has_change_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        """Anyone else could give their own group every permission."""
        return _is_superuser(request)
