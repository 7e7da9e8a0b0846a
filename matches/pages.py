"""The table at `/`: one empty page that plays through the public API, and the cookie that keeps its token."""

from datetime import timedelta
from functools import cache
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from accounts.api.authentication import bearer
from accounts.models import Token
from accounts.templatetags.sentences import game_name
from president.core.i18n import language

STATIC = Path(__file__).parent / "static"
COOKIE_AGE = timedelta(days=400)  # The longest that browsers allow. Each visit renews it.


@cache
def _modules() -> list[str]:
    """The page preloads these, which saves a round trip for each level of imports."""
    files = [*STATIC.glob("drawing/*.js"), *STATIC.glob("table/**/*.js")]
    return sorted(file.relative_to(STATIC).as_posix() for file in files)


@require_safe
@cache_control(no_cache=True)
def table(request: HttpRequest, **address: object) -> HttpResponse:
    return render(request, "matches/table.html", {"modules": _modules()})


@require_safe
@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static("table/icon.svg"), "sizes": "any", "type": "image/svg+xml"},
        {"src": static("table/icon.png"), "sizes": "192x192", "type": "image/png"},
    ]
    look = {"display": "standalone", "background_color": "#17573f", "icons": icons}
    return JsonResponse({"name": game_name(), "lang": language(), "start_url": "/", "scope": "/", **look})


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, because a service worker controls only the pages below its own address."""
    return render(request, "matches/service-worker.js", content_type="text/javascript")


@csrf_exempt  # Another site cannot send a PUT without a CORS preflight, which only /api/ answers.
@require_http_methods(["PUT"])
@never_cache
def session(request: HttpRequest) -> HttpResponse:
    """Save the page's token in a cookie, or give it back to a page that has none. A revoked one is deleted.

    Safari clears all that scripts have stored after seven days without a visit, but keeps `HttpOnly` cookies.
    Cookies are also all that it copies to a Home Screen app. No other view reads this one.
    """
    if request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        return HttpResponseForbidden()
    secure = settings.SESSION_COOKIE_SECURE
    name = "__Host-president" if secure else "president"  # The prefix stops a subdomain from planting one.
    token = bearer(request) or request.COOKIES.get(name)
    if token and Token.objects.holder(token):
        response = JsonResponse({"token": token})
        response.set_cookie(name, token, COOKIE_AGE, secure=secure, httponly=True, samesite="Lax")
    else:
        response = JsonResponse({"token": None})
        if name in request.COOKIES:
            response.delete_cookie(name)
    return response
