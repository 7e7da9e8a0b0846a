"""Django's admin site, with the API's limits on its login."""

from typing import Any

from django.contrib import admin
from django.contrib.admin import apps
from django.http import HttpRequest, HttpResponse

from accounts import passwords
from president.core.errors import AppError
from president.core.limits import client_address


class AdminConfig(apps.AdminConfig):
    default_site = "president.server.admin_site.AdminSite"


class AdminSite(admin.AdminSite):
    site_header = site_title = "President"
    index_title = "Administration"
    index_template = "admin/matches/overview.html"
    site_url = "/docs"

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if request.method not in ("POST", "PUT"):  # Django's form views take both.
            return super().login(request, extra_context)
        email = request.POST.get("username", "")
        try:
            passwords.count_guess(client_address(request), email)
        except AppError as problem:
            headers = {"Retry-After": problem.retry_after}
            return HttpResponse(problem.detail, "text/plain", status=problem.status, headers=headers)
        before = request.user
        response = super().login(request, extra_context)
        if request.user is not before:
            passwords.forget_guesses(client_address(request), email)
        return response
