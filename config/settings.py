"""All settings, read from the environment. docs/settings.md describes the variables."""

import zoneinfo
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from background.priorities import LAST, SLOW
from config import environment as env
from pages.early_input import EARLY_INPUT_HASH
from server.http import languages

django_stubs_ext.monkeypatch()
zoneinfo.reset_tzpath([])  # Days end by the tzdata package's rules, and never by the system's, which may be older.

# A wheel carries the templates and static files inside this package; a checkout keeps them beside it.
_HERE = Path(__file__).resolve().parent
ASSETS_DIR = _HERE if (_HERE / "templates").is_dir() else _HERE.parent
DATA_DIR = env.data_folder(user_data_path("twofold"))

# The site

DEBUG = env.read("DEBUG", env.flag, False)
SITE_URL = env.read("SITE_URL", env.site_url, "")
_HOST = urlsplit(SITE_URL).hostname
_HTTPS = SITE_URL.startswith("https:")
REDIS_URL = env.read("REDIS_URL", env.redis_url, "")
WEB_PROCESSES = env.read("WEB_PROCESSES", env.positive, 2)
MEMBERS_ONLY: bool | None = env.read("MEMBERS_ONLY", env.flag, None)  # With None, staff choose. So with SIGNUP.
SIGNUP: str | None = env.read("SIGNUP", env.one_of("open", "invite", "closed"), None)
METRICS_TOKEN = env.read("METRICS_TOKEN", str, "")
CLIENT_TIMEOUT = env.read("CLIENT_TIMEOUT", env.positive, 30)
DAILY_SALT: str | None = env.read("DAILY_SALT", env.daily_salt, None)  # With None, the site makes its own.
RANKED_MOVE_LIMIT = env.read("RANKED_MOVE_LIMIT", env.positive, 200_000)
REVIEW_MOVE_LIMIT = env.read("REVIEW_MOVE_LIMIT", env.positive, 150_000)  # No 4×4 run is so long.
REVIEWS_PER_DAY = env.read("REVIEWS_PER_DAY", env.count, 20)

INSTALLED_APPS = [
    "server",
    "pages",
    "profiles",
    "play",
    "coach",
    "hosting",
    "clubs",
    "rooms",
    "trophies",
    "rankings",
    "dailies",
    "games",
    "accounts",
    "allauth",
    "allauth.account",
    "server.admin_apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "template_partials",
]
MIDDLEWARE = [
    "server.web.streams.stream_in_pieces",
    "server.http.middleware.health",
    *(["server.metrics.site.middleware"] if METRICS_TOKEN else []),
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "server.http.languages.language_middleware",
    "server.http.middleware.RequestGuardMiddleware",
    "accounts.sessions.cookie.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "accounts.sessions.store.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "profiles.middleware.guest_merge_middleware",
    "pages.middleware.htmx_response_middleware",
    "profiles.middleware.DeletedPlayerMiddleware",
    "hosting.middleware.AccessMiddleware",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
WSGI_APPLICATION = "config.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.i18n",
                "django.templatetags.l10n",
                "django.templatetags.static",
                "django.templatetags.tz",
                "template_partials.templatetags.partials",
                "clubs.templatetags.friends",
                "coach.templatetags.coach",
                "hosting.templatetags.this_site",
                "games.templatetags.markup",
                "games.templatetags.twofold",
                "trophies.templatetags.medals",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.visitors.context",
            ],
        },
    }
]
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LOCALE_PATHS = [ASSETS_DIR / "locale"]
if (DATA_DIR / "locale").is_dir():  # The host's own languages, and corrections to ours.
    LOCALE_PATHS.insert(0, DATA_DIR / "locale")
LANGUAGES = languages.found_in(LOCALE_PATHS)
LANGUAGE_COOKIE_NAME = "twofold_language"
LANGUAGE_COOKIE_AGE = 400 * 24 * 60 * 60  # The longest that browsers allow.

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATIC_ROOT.mkdir(exist_ok=True)
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "server.backends.static_files.StaticStorage"}}

# Data

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_SQLITE = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "twofold.sqlite3"}
_DATABASE: dict[str, Any] = env.read("DATABASE_URL", env.database_url, _SQLITE)
_ON_SQLITE = _DATABASE["ENGINE"] == _SQLITE["ENGINE"]
# SQLite has one writer, and each further thread takes the interpreter from it while it holds the lock.
WEB_THREADS = env.read("WEB_THREADS", env.positive, 2 if _ON_SQLITE else 4)
if _ON_SQLITE:
    # IMMEDIATE takes the write lock up front, where the timeout applies; a later upgrade would fail at once.
    _OPTIONS = {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": "PRAGMA journal_mode=WAL"}
    _DATABASE.update(ENGINE="server.backends.sqlite", CONN_MAX_AGE=None, OPTIONS=_OPTIONS)
else:
    from server.backends.postgresql import Connection

    # The pool doubles its pause between tries until it gives up, so giving up early is what makes it recover quickly.
    _POOL = {"min_size": 1, "max_size": WEB_THREADS + 4, "timeout": 5, "reconnect_timeout": 2}
    # Prepared, a move's queries are planned once.
    _THRESHOLD = 5 if env.read("PREPARED_QUERIES", env.flag, True) else None
    _PREPARED = {"server_side_binding": True, "prepare_threshold": _THRESHOLD}
    # A connection to a machine that has vanished would otherwise hold its thread for a quarter of an hour or more.
    _PATIENCE = {"connect_timeout": 5, "keepalives_idle": 2, "keepalives_interval": 1, "tcp_user_timeout": 4000}
    _OPTIONS = {**_PREPARED, **_PATIENCE, **_DATABASE.get("OPTIONS", {})}
    _OPTIONS["pool"] = {**_POOL, "connection_class": Connection}
    # A server-side cursor outlives its transaction, and so the connection that a pooler has lent for it.
    _DATABASE.update(CONN_HEALTH_CHECKS=True, DISABLE_SERVER_SIDE_CURSORS=True, OPTIONS=_OPTIONS)
DATABASES = {"default": _DATABASE}

CACHES = {"default": {"BACKEND": "server.backends.caches.Cache", "LOCATION": REDIS_URL or str(DATA_DIR / "cache")}}
if REDIS_URL:
    CELERY_BROKER_URL = env.broker_url(REDIS_URL)
    CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = {
        "socket_connect_timeout": 1,
        "socket_timeout": 5,
        "priority_steps": list(range(10)),
    }
else:
    CELERY_BROKER_URL = "filesystem://localhost"
    CELERY_BROKER_TRANSPORT = "server.backends.broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"folder": str(DATA_DIR / "queue"), "polling_interval": 0.1}

CELERY_BEAT_MAX_LOOP_INTERVAL = 2  # So that beat notices at once when the clock is set or the machine wakes.
CELERY_BEAT_SCHEDULER = "server.backends.beat:Scheduler"  # In memory, so that beat keeps nothing on disk.
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_DEFAULT_QUEUE = "default"
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_ROUTES = {  # Any other task is urgent, on the default queue.
    "accounts.tasks.send_mail": {"queue": "mail"},
    "training.tasks.find_hint": {"queue": "coach"},
    "coach.tasks.study_position": {"queue": "coach"},
    "games.tasks.review": {"queue": "coach", "priority": SLOW},
    "games.tasks.measure": {"queue": "coach", "priority": LAST},
    "hosting.tasks.check": {"queue": "coach", "priority": LAST},
    "clubs.tasks.work_out_gains": {"queue": "default", "priority": SLOW},
    "dailies.tasks.work_out_shape": {"queue": "default", "priority": SLOW},
    "play.deleting.remove": {"queue": "default", "priority": SLOW},
    "play.tasks.give_head_start": {"queue": "default", "priority": SLOW},
    "rankings.tasks.relist": {"queue": "default", "priority": SLOW},
    "play.tasks.prune": {"queue": "default", "priority": LAST},
    "play.tasks.recount_streaks": {"queue": "default", "priority": LAST},
    "play.tasks.sweep_queue": {"queue": "default", "priority": LAST},
    "rooms.tasks.expire": {"queue": "default", "priority": LAST},
    "trophies.tasks.backfill": {"queue": "default", "priority": LAST},
}
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True  # Unset, each outage logs a long warning.
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"} for name in ("MinimumLength", "CommonPassword")
]
SESSION_ENGINE = "accounts.sessions.store"
SESSION_COOKIE_AGE = 180 * 24 * 60 * 60
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "title"
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https" if _HTTPS else "http"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_FORMS = {
    "add_email": "accounts.forms.credentials.AddEmailForm",
    "change_password": "accounts.forms.credentials.ChangePasswordForm",
    "login": "accounts.forms.sign_in.LoginForm",
    "reauthenticate": "accounts.forms.credentials.ReauthenticateForm",
    "reset_password": "accounts.forms.credentials.ResetPasswordForm",
    "reset_password_from_key": "accounts.forms.credentials.ResetPasswordKeyForm",
    "set_password": "accounts.forms.credentials.SetPasswordForm",
    "signup": "accounts.forms.sign_in.SignupForm",
    "user_token": "accounts.forms.credentials.ResetLinkForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_PREVENT_ENUMERATION = "strict"  # So that accounts may share an address until one of them confirms it.
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_USERNAME_VALIDATORS = "accounts.models.USERNAME_VALIDATORS"

DEFAULT_FROM_EMAIL = env.read("DEFAULT_FROM_EMAIL", env.sender, f"twofold@{_HOST or 'localhost'}")
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
EMAIL_TIMEOUT = 10
_MAIL = env.read("EMAIL_URL", env.email_url, dict[str, Any]())
globals().update(_MAIL)
SENDS_MAIL = bool(_MAIL)
if SENDS_MAIL and not SITE_URL:
    raise ImproperlyConfigured("SITE_URL must be set as well as EMAIL_URL: the links in mail are made from it.")

# Limits. Those by address leave room for a school behind one.

DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = 65 << 20  # server/http/request_checks.py limits each route.
ACCOUNT_RATE_LIMITS = {
    "change_password": "5/m/user",
    "confirm_email": None,  # It would drop a link silently. accounts/mail.py says how long to wait.
    "confirmation_mail": "5/10m/key",
    "login": "600/10m/ip",
    "login_failed": "300/10m/ip",
    "manage_email": "10/m/user",
    "reauthenticate": "10/m/user",
    "reset_password": "60/10m/ip,5/10m/key",
    "reset_password_from_key": "300/10m/ip",
    "signup": "300/10m/ip",
    "wrong_password": "5/5m/key",
}
RATE_LIMITS = {  # How many, in how many seconds.
    "API requests": (6000, 60),
    "changes to the rankings": (120, 600),
    "downloads of your data": (10, 600),
    "hints": (60, 60),
    "imports": (60, 600),
    "new challenges": (60, 600),
    "new clubs": (30, 600),
    "new guests": (1000, 600),
    "new positions": (120, 60),
    "new rooms": (30, 600),
    "new rounds": (60, 600),
    "new runs": (120, 60),
    "password checks": (5, 300),
    "pictures": (300, 60),
    "requests for tickets": (120, 60),
    "saved replays": (30, 600),
    "tries at joining a club": (60, 600),
    "wrong room codes": (300, 600),
}

# Security

if _HTTPS:
    if DEBUG:
        raise ImproperlyConfigured("DEBUG must be off on an https site: its error pages show the site's insides.")
    SECRET_KEY = env.read("SECRET_KEY", env.long_secret, "")
    if not SECRET_KEY and REDIS_URL:
        raise ImproperlyConfigured("SECRET_KEY must be set, so that every machine signs with the same key.")
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # These two bind other sites under the host name and are slow to undo, so only the host can choose them.
    SECURE_HSTS_PRELOAD = env.read("HSTS_PRELOAD", env.flag, False)
    SECURE_HSTS_INCLUDE_SUBDOMAINS = env.read("HSTS_SUBDOMAINS", env.flag, SECURE_HSTS_PRELOAD)
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]  # They ask for those two.
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = True
else:
    SECRET_KEY = env.read("SECRET_KEY", str, "")
KEY_FILE = "secret-key"
SHARES_KEY = bool(REDIS_URL) and not (SECRET_KEY or _ON_SQLITE)  # See server/processes/shared_key.py.
SECRET_KEY = SECRET_KEY or env.stored_secret(DATA_DIR / KEY_FILE)
_LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = env.read("ALLOWED_HOSTS", env.host_names, list[str]())
ALLOWED_HOSTS += ([_HOST] if _HOST else []) + ([] if _HTTPS else _LOOPBACK)
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
CSRF_FAILURE_VIEW = "server.http.errors.csrf_failure"
TRUSTED_PROXIES = env.read("TRUSTED_PROXIES", env.count, 1 if _HTTPS else 0)
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "script-src": ["'self'", EARLY_INPUT_HASH],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "api.access.TokenAuthentication",
        "api.access.CookieAuthentication",
    ],
    "DEFAULT_PARSER_CLASSES": [
        "api.access.JSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_CLASSES": ["api.access.Throttle"],
    "EXCEPTION_HANDLER": "api.errors.handle",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Twofold API",
    "DESCRIPTION": "Play runs and read records. Send a personal token from Settings, or a session with CSRF.",
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "PARSER_WHITELIST": ["api.access.JSONParser"],  # Forms work too, but the API page fills them with nonsense.
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"validatorUrl": None},
}

_LOG_LEVEL = env.read("LOG_LEVEL", env.one_of("DEBUG", "INFO", "WARNING", "ERROR"), "INFO")
_CHATTY = ["celery", "kombu", "numba", "psycopg"]
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"secrets": {"()": "config.logs.HideSecrets"}},
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s[%(process)d] %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["secrets"]}},
    "root": {"handlers": ["console"], "level": _LOG_LEVEL},
    "loggers": {"django": {"handlers": [], "level": "WARNING"}, **{name: {"level": "WARNING"} for name in _CHATTY}},
}
