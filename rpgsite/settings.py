"""docs/hosting.md describes every variable that is read here."""

from pathlib import Path

from rpgsite import environment as env

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates, static files and fixtures inside the package; a checkout has them beside it.
BASE_DIR = PACKAGE_DIR if (PACKAGE_DIR / "fixtures").is_dir() else PACKAGE_DIR.parent
FIXTURE_DIRS = [BASE_DIR / "fixtures"]
DATA_DIR = env.data_dir()

DEBUG = env.flag("RPGSITE_DEBUG")
SECRET_KEY = env.text("RPGSITE_SECRET_KEY") or env.secret_key(DATA_DIR)
ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]", *env.text("RPGSITE_HOSTS").replace(",", " ").split()]

INSTALLED_APPS = [
    "rpgsite.accounts",
    "inventory",
    "characters",
    # urls.py finds the admin modules, so that commands do not pay for importing them.
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "import_export",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
ROOT_URLCONF = "rpgsite.urls"
WSGI_APPLICATION = "rpgsite.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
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

DATABASES = {"default": env.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
WHITENOISE_USE_FINDERS = True

AUTH_USER_MODEL = "accounts.User"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60

MOST_OWNED = env.number("RPGSITE_MOST_OWNED", 2000)
MOST_NEW_AN_HOUR = env.number("RPGSITE_MOST_NEW_AN_HOUR", 5000)
MOST_GUESTS_AN_HOUR = env.number("RPGSITE_MOST_GUESTS_AN_HOUR", 1000)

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
        "waitress.queue": {"level": "ERROR"},
    },
}
