"""docs/hosting.md describes every variable that is read here."""

from datetime import timedelta
from pathlib import Path

from rpgsite import environment as env

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates, static files and fixtures inside the package; a checkout has them beside it.
BASE_DIR = PACKAGE_DIR if (PACKAGE_DIR / "fixtures").is_dir() else PACKAGE_DIR.parent
FIXTURE_DIRS = [BASE_DIR / "fixtures"]
DATA_DIR = env.data_dir()

DEBUG = env.flag("RPGSITE_DEBUG")
KEY_IS_NEW = not env.text("RPGSITE_SECRET_KEY") and not env.has_secret_key(DATA_DIR)
SECRET_KEY = env.text("RPGSITE_SECRET_KEY") or env.secret_key(DATA_DIR)
PUBLIC_HOSTS = env.text("RPGSITE_HOSTS").replace(",", " ").split()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *PUBLIC_HOSTS]

HTTPS = env.flag("RPGSITE_HTTPS")
PROXIES = env.number("RPGSITE_PROXIES", 1 if HTTPS else 0)
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if PROXIES else None
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS
# Browsers log an error when this header comes over plain HTTP, as it would on a home network.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None
CSRF_FAILURE_VIEW = "rpgsite.hosting.errors.stale_form"

INSTALLED_APPS = [
    "rpgsite.accounts",
    "rpgsite.hosting",
    "inventory",
    "characters",
    # urls.py finds the admin modules, so that commands do not pay for importing them.
    "rpgsite.admin_site.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
]
MIDDLEWARE = [
    "rpgsite.hosting.middleware.one_block_of_stack",
    "rpgsite.hosting.middleware.visitor_address",
    "rpgsite.hosting.middleware.health_under_any_name",
    "django.middleware.security.SecurityMiddleware",
    "rpgsite.hosting.middleware.QuickGZip",
    "rpgsite.hosting.static_files.VersionedWhiteNoise",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "rpgsite.hosting.middleware.Limits",
    "django_htmx.middleware.HtmxMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "rpgsite.accounts.sessions.keep_sessions",
    "rpgsite.accounts.returning.SignedOutNotice",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "rpgsite.urls"
WSGI_APPLICATION = "rpgsite.wsgi.application"
TEMPLATE_SOURCES = [f"django.template.loaders.{name}.Loader" for name in ("filesystem", "app_directories")]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "loaders": [("rpgsite.hosting.quick_templates.Loader", TEMPLATE_SOURCES)],
        },
    }
]

DATABASES = {"default": env.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
WHITENOISE_USE_FINDERS = True
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "rpgsite.hosting.static_files.VersionedStorage"},
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "accounts:sign-in"
LOGIN_REDIRECT_URL = "/characters/"
SESSION_ENGINE = "rpgsite.accounts.session_store"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
# Cookies ignore ports: under the usual name, any other Django site on this computer would overwrite it.
SESSION_COOKIE_NAME = "rpgsite_session"
MESSAGE_STORAGE = "rpgsite.accounts.returning.MessageStorage"

# By the pair, so that neither a stranger nor someone on the same network locks everyone else out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
# Axes stores the rest of a failed form as it was typed. The first two are its own defaults.
AXES_SENSITIVE_PARAMETERS = ["username", "ip_address", "old_password", "new_password1", "new_password2"]
AXES_LOCKOUT_CALLABLE = "rpgsite.accounts.views.locked_out"

EMAIL_HOST = env.text("RPGSITE_SMTP_HOST")
EMAIL_PORT = env.number("RPGSITE_SMTP_PORT", 587)
EMAIL_HOST_USER = env.text("RPGSITE_SMTP_USER")
EMAIL_HOST_PASSWORD = env.text("RPGSITE_SMTP_PASSWORD")
EMAIL_USE_SSL = EMAIL_PORT == 465
EMAIL_USE_TLS = not EMAIL_USE_SSL and not env.flag("RPGSITE_SMTP_PLAIN")
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.text("RPGSITE_MAIL_FROM") or env.default_sender(PUBLIC_HOSTS)

MOST_OWNED = env.number("RPGSITE_MOST_OWNED", 2000)
MOST_NEW_AN_HOUR = env.number("RPGSITE_MOST_NEW_AN_HOUR", 20_000)
MOST_GUESTS_AN_HOUR = env.number("RPGSITE_MOST_GUESTS_AN_HOUR", 5000)
MOST_EMAILS_AN_HOUR = 20
MOST_REQUEST_BYTES = 12 * 2**20
DATA_UPLOAD_MAX_MEMORY_SIZE = 3 * 2**20
# A class in the admin, with its levels and effects inline, passes Django's 1,000.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

# With DEBUG off, Django would only mail errors to admins.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"timed": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "timed"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        # A wrong secret key is said once at the start, and not again for every request.
        "django.security.SuspiciousSession": {"level": "ERROR"},
        # It warns of every request that is not HTTP.
        "uvicorn": {"level": "ERROR"},
    },
}
