"""Every setting comes from the environment, and every default is safe."""

import sys
import time
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from django.utils.crypto import salted_hmac
from platformdirs import user_data_path

from president.server import data, redis_url
from president.server import environment as env

django_stubs_ext.monkeypatch()

STARTED_AT = time.monotonic()

# The data folder, the address and the database

DATA_DIR = Path(env.text("PRESIDENT_DATA_DIR") or user_data_path("president")).expanduser().absolute()
SECRET_KEY = env.text("PRESIDENT_SECRET_KEY") or data.key(DATA_DIR, "secret_key", 50)
DEBUG = False
# The name that the Caddyfile serves. It stands for an https address behind one proxy.
_behind_caddy = env.read("PRESIDENT_DOMAIN", "", env.https_site)
GIVEN_PUBLIC_URL = env.read("PRESIDENT_PUBLIC_URL", _behind_caddy, env.web_address)
# `serve` and `web` set PRESIDENT_SERVED_AT to the address that they listen on.
PUBLIC_URL = GIVEN_PUBLIC_URL or env.text("PRESIDENT_SERVED_AT", "http://127.0.0.1:8000")
_public = urlsplit(PUBLIC_URL)

# Links that leave the server are built from PUBLIC_URL, never from a request's Host header.
ALLOWED_HOSTS = ["*"]
CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc}"]
TRUSTED_PROXIES = env.read("PRESIDENT_TRUSTED_PROXIES", "1" if _behind_caddy else "0", env.count)
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if TRUSTED_PROXIES else None
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _public.scheme == "https"
# Only a trusted proxy can say that a request came by TLS. Without one, each would be redirected for ever.
SECURE_SSL_REDIRECT = _public.scheme == "https" and TRUSTED_PROXIES > 0
SECURE_SSL_HOST = _public.netloc
SECURE_REDIRECT_EXEMPT = ["^healthz$", "^readyz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if SECURE_SSL_REDIRECT else 0
# These bind other sites below this name, and for a year, so they are not on unless asked for.
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = env.read("PRESIDENT_HSTS_PRELOAD", "off", env.switch)

_database = env.read("DATABASE_URL", "", env.database) or {
    "ENGINE": env.SQLITE,
    "NAME": data.database_file(DATA_DIR),
}
_database_options: dict[str, dict[str, object]] = {
    # A deferred transaction that turns to writing fails at once with "database is locked".
    env.SQLITE: {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    },
    # Planning a move's statements cost Postgres more than running them, so repeated ones are prepared.
    env.POSTGRES: {
        "connect_timeout": 3,
        "server_side_binding": True,
        "prepare_threshold": 5 if env.read("PRESIDENT_PREPARED_STATEMENTS", "on", env.switch) else None,
    },
}
_database["OPTIONS"] = _database_options[_database["ENGINE"]] | _database.get("OPTIONS", {})
if _database["ENGINE"] == env.POSTGRES:
    _database["ENGINE"] = "president.db.postgres"
DATABASES = {"default": {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True} | _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Signing in, and the apps that may open this site's links

INVITE_ONLY = env.read("PRESIDENT_INVITE_ONLY", "off", env.switch)
AUTH_USER_MODEL = "accounts.User"
PASSWORD_HASHERS = ["accounts.passwords.Argon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "accounts.passwords.LongEnough"},
    {"NAME": "accounts.passwords.Uncommon"},
]

APPLE_SIGN_IN = env.apple_key("PRESIDENT_APPLE_SIGN_IN")
APPLE_CLIENT_IDS = env.words(
    f"{env.text('PRESIDENT_APPLE_BUNDLE_ID')} {env.text('PRESIDENT_APPLE_CLIENT_IDS')}"
)
APPLE_URL = env.read("PRESIDENT_APPLE_URL", "https://appleid.apple.com", env.web_address)
GOOGLE_CLIENT_IDS = env.words(env.text("PRESIDENT_GOOGLE_CLIENT_IDS"))
GOOGLE_KEYS_URL = env.read(
    "PRESIDENT_GOOGLE_KEYS_URL", "https://www.googleapis.com/oauth2/v3/certs", env.web_address
)

APPLE_APP = ".".join(env.together("PRESIDENT_APPLE_TEAM_ID", "PRESIDENT_APPLE_BUNDLE_ID"))
_android = env.together("PRESIDENT_ANDROID_PACKAGE", "PRESIDENT_ANDROID_FINGERPRINTS")
ANDROID_APP = (
    {"package_name": _android[0], "sha256_cert_fingerprints": env.words(_android[1].upper())}
    if _android
    else {}
)
APP_LINK_PATHS = ["/matches/*", "/join/*"]

# Mail, push and webhooks

_mail = env.read("EMAIL_URL", "consolemail://", env.mail_server)
globals().update(_mail)
EMAIL_ENABLED = not _mail["EMAIL_BACKEND"].endswith(".console.EmailBackend")
# Printed mail has links that reset passwords, and these must stay out of a public site's log.
EMAIL_WITHHELD = _public.scheme == "https" and not env.text("EMAIL_URL")
EMAIL_TIMEOUT = 10
EMAIL_WAIT = timedelta(seconds=env.read("PRESIDENT_EMAIL_WAIT", "120", env.count))
DEFAULT_FROM_EMAIL = env.text("PRESIDENT_EMAIL_FROM", "President <president@localhost>")

APNS = env.apple_key("PRESIDENT_APNS")
APNS_URL = env.read("PRESIDENT_APNS_URL", "https://api.push.apple.com", env.web_address)
APNS_SANDBOX_URL = env.read(
    "PRESIDENT_APNS_SANDBOX_URL", "https://api.sandbox.push.apple.com", env.web_address
)
FCM = env.service_account("PRESIDENT_FCM_CREDENTIALS_FILE")
FCM_URL = env.read("PRESIDENT_FCM_URL", "https://fcm.googleapis.com", env.web_address)

if env.text("PRESIDENT_SECRET_KEY") and not env.text("PRESIDENT_VAPID_KEY"):
    # The processes may share no data folder, and they must agree on this key too.
    VAPID_KEY = salted_hmac("vapid", "", SECRET_KEY, algorithm="sha256").digest()
else:
    _vapid = env.text("PRESIDENT_VAPID_KEY") or data.key(DATA_DIR, "vapid_key", 32)
    VAPID_KEY = env.private_key("PRESIDENT_VAPID_KEY", _vapid)

ALLOWED_NETWORKS = env.read("PRESIDENT_ALLOWED_NETWORKS", "", env.networks)

# The API

RATE_LIMITS_ON = env.read("PRESIDENT_RATE_LIMITS", "on", env.switch)
RATE_LIMITS = {
    name: env.read(f"PRESIDENT_RATE_{name.upper()}", default, env.rate)
    for name, default in {
        "sign_up": "1000/hour",  # Guests and registrations, for each client address.
        "login": "300/10 minutes",  # For each client address, the admin's login included.
        "guess": "20/hour",  # Wrong passwords in a row, from one client for one account.
        "password": "100/hour",  # The same from all clients together.
        "email_taken": "20/hour;100/day",  # Registrations of a taken address, for each client address.
        "verification": "5/hour;20/day",  # Verification mails that one client asks for to one e-mail address.
        "reset": "5/hour;20/day",  # The same for a new password.
        "mail": "20/hour",  # Mails of one kind to one e-mail address, whoever asks.
        "report": "30/day",  # For each user, as are the next five.
        "message": "20/minute;1000/day",
        "export": "10/hour",
        "hint": "60/minute;2000/day",
        "review": "30/hour;200/day",  # Reviews begun. Asking for one again is free.
        "away": "60/hour",
        "join": "1000/hour",  # For each client address, as is the next.
        "create_match": "1000/hour",
    }.items()
}
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],  # `SignedIn` endpoints take a bearer token.
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["president.api.json.Parser"],
    "DEFAULT_RENDERER_CLASSES": ["president.api.json.Renderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "president.api.json.Negotiation",
    "DEFAULT_SCHEMA_CLASS": "president.api.openapi.AutoSchema",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "president.api.problems.exception_handler",
    "DATETIME_FORMAT": "%Y-%m-%dT%H:%M:%SZ",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "President",
    "DESCRIPTION": (
        "The card game President (Scum), played turn by turn over minutes or days.\n\n"
        "Every error is an RFC 9457 problem document: branch on its `code`, and show its `detail`. "
        "Answers may gain fields, and a string that lists its present values may gain more: ignore "
        "what you do not know. A request with an unknown field is refused.\n\n"
        "`Accept-Language` chooses the language of every sentence in an answer: `en`, `es` or `ja`."
    ),
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    # Generated Swift and Kotlin clients break on shared request components, and on null or blank enums.
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_ADD_EXPLICIT_BLANK_NULL_CHOICE": False,
    "COMPONENT_SPLIT_PATCH": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    # These two never gain a value. Every other choice is a plain string.
    "ENUM_NAME_OVERRIDES": {
        "Action": ["play", "pass", "give"],
        "MatchStatus": ["waiting", "active", "finished", "cancelled"],
    },
    "ENUM_SUFFIX": "",
    "PATH_CONVERTER_OVERRIDES": {"id": {"type": "string", "format": "uuid"}},
    "POSTPROCESSING_HOOKS": [
        "president.api.openapi.open_enums",
        "drf_spectacular.hooks.postprocess_schema_enums",
        "president.api.openapi.complete_responses",
    ],
    "TAGS": [
        {"name": "accounts", "description": "Signing in, and looking after an account."},
        {"name": "matches", "description": "Making, playing and following matches."},
        {"name": "tables", "description": "Finding people to play with."},
        {"name": "notices", "description": "Being told by push, webhook and e-mail."},
        {"name": "standings", "description": "Statistics and ratings."},
        {"name": "safety", "description": "Blocking and reporting."},
    ],
}

# What the app stores ask of a service that shows its users' names to each other.
OPERATOR_PAGES = {
    name: env.read(f"PRESIDENT_{name.upper()}", "", env.web_address) or None
    for name in ("privacy_url", "terms_url", "support_url")
}
BANNED_WORDS = env.text("PRESIDENT_BANNED_WORDS")

CORS_ALLOWED_ORIGINS = env.read("PRESIDENT_CORS_ORIGINS", "", env.origins)
CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_HEADERS = ["authorization", "content-type", "idempotency-key", "if-none-match", "last-event-id"]
CORS_EXPOSE_HEADERS = ["Date", "ETag", "Retry-After", "X-Request-ID"]

# Django

INSTALLED_APPS = [
    "accounts",
    "matches",
    "president.server",
    "president.server.admin_site.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "president.server.middleware.timing",
    "president.server.middleware.language",
    "django.middleware.security.SecurityMiddleware",
    *(["corsheaders.middleware.CorsMiddleware"] if CORS_ALLOWED_ORIGINS else []),
    "president.server.middleware.api_shortcut",
    "president.server.middleware.content_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "president.server.urls"
WSGI_APPLICATION = "president.server.wsgi.application"
STATIC_URL = "/static/"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
TIME_ZONE = "UTC"
USE_I18N = False  # Players' sentences go through president/core/i18n.py, and the admin stays English.

# Celery

_redis = redis_url.read(env.text("REDIS_URL")) if env.text("REDIS_URL") else None
REDIS_URL = _redis.url if _redis else ""
# The workers' queues, each with its sweeps and the seconds from one run to the next.
QUEUES = {
    "default": {
        "matches.tasks.sweep": 1,
        "matches.tasks.sweep_postdated": 30,
        "accounts.tasks.sweep_old": 5,
        "matches.tasks.sweep_old": 5,
    },
    "bots": {"matches.tasks.sweep_bots": 1},
    "reviews": {"matches.tasks.sweep_reviews": 1},
    "notices": {"accounts.tasks.sweep": 1},
}
CELERY_BROKER_URL = _redis.broker_url if _redis else "memory://localhost"
CELERY_BROKER_USE_SSL = _redis.broker_tls if _redis else {}
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"socket_timeout": 5, "socket_connect_timeout": 2} | _redis.broker_options
    if _redis
    else {"polling_interval": 0.02}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_IMPORTS = ["accounts.tasks", "matches.tasks"]
CELERY_WORKER_ENABLE_REMOTE_CONTROL = bool(REDIS_URL)  # For `celery inspect ping`.
CELERY_TASK_IGNORE_RESULT = True
CELERY_RESULT_EXPIRES = None  # Else beat would schedule a clean-up of results.
CELERY_TASK_DEFAULT_QUEUE = "default"
CELERY_TASK_ROUTES = {"matches.tasks.*_bots": {"queue": "bots"}, "accounts.tasks.*": {"queue": "notices"}}

# Logs and metrics

LOGGING_CONFIG = "president.server.logs.configure"
_log_format = env.read("PRESIDENT_LOG_FORMAT", "text" if sys.stderr.isatty() else "json", env.log_format)
LOGGING = {"level": env.read("PRESIDENT_LOG_LEVEL", "info", env.log_level), "json": _log_format == "json"}
ACCESS_LOG = env.read("PRESIDENT_ACCESS_LOG", "off", env.switch)
METRICS_HOST = env.text("PRESIDENT_METRICS_HOST", "127.0.0.1")
METRICS_PORT = env.read("PRESIDENT_METRICS_PORT", "0", env.port)
