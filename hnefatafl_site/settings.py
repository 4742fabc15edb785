"""With no variable set, the site runs embedded: SQLite, and pushes within one process. See docs/hosting.md."""

import sys
from hashlib import sha256
from urllib.parse import urlsplit

from csp.constants import NONE, SELF

from hnefatafl_site import environment
from hnefatafl_site.frontend_version import frontend_version

DATA_DIR = environment.data_dir()
SITE_URL = environment.site_url()
REDIS_URL = environment.url_variable("REDIS_URL", ("redis", "rediss", "unix"), "redis://host:6379/0")
# `serve` fills it in when it listens beyond this machine.
NETWORK_URL = ""
# The prefix of the site's keys and channels in Redis. `startup.prepare_database` fills it in.
REDIS_PREFIX = ""

ACCESS_CODE = environment.variable("HNEFATAFL_ACCESS_CODE")
CHAT = environment.switch("HNEFATAFL_CHAT", default=True)
RATE_LIMITS = environment.switch("HNEFATAFL_RATE_LIMITS", default=True)
PROXIES = environment.count("HNEFATAFL_PROXIES")
METRICS_TOKEN = environment.variable("HNEFATAFL_METRICS_TOKEN")

DEBUG = environment.switch("HNEFATAFL_DEBUG", default=False)
SECRET_KEY = environment.secret_key(DATA_DIR)
ALLOWED_HOSTS = environment.allowed_hosts(SITE_URL)

INSTALLED_APPS = [
    "frontend",  # First, so that its templates replace allauth's.
    "allauth",
    "allauth.account",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "servestatic",
    "accounts",
    "games.jobs",
    "games.play",
    "games.bots",
    "games.ratings",
    "games.notices",
    "games.lobby",
    "games.review",
    "games.records",
    "games.correspondence",
    "games.ladder",
    "games.company",
    "games.house",
    "games.bot_accounts",
    "games.explorer",
    "games.studies",
    "games.events",
    "games.puzzles",
    "games.classes",
    "hnefatafl_site",
]
MIDDLEWARE = [
    "hnefatafl_site.serving.monitoring.MetricsMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "hnefatafl_site.serving.assets.StaticFilesMiddleware",
    "hnefatafl_site.serving.assets.PagesMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "accounts.sessions.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.languages.LanguageMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "hnefatafl_site.api.RefusalMiddleware",  # Before the gate, so that those whom it turns away are counted.
    "accounts.gate.GateMiddleware",
    "frontend.classes.confinement.PupilMiddleware",
]
GATE_TEMPLATE = "gate.html"
GATE_OPEN_PATHS = (
    "/healthz",
    *("/app/", "/favicon.ico", "/service-worker.js", "/words.js"),  # These are the same on every site.
    "/reminders/stop/",  # Mail programs post to it.
)
# These make players, so everybody needs the code.
GATE_SIGN_UP_PATHS = ("/api/v1/guests", "/account/signup/", "/api/v1/classes/join", "/join")
MOST_BODY_BYTES = 2_621_440
# These take a body of up to DATA_UPLOAD_MAX_MEMORY_SIZE. Each names the function that makes its refusal past that.
UPLOAD_PATHS = dict.fromkeys(["/import", "/api/v1/imports"], "games.records.actions.too_large")
DATA_UPLOAD_MAX_MEMORY_SIZE = 12_000_000  # The largest import, with room for its form or its escapes.
# On Windows daphne's loop uses select(), which ends the process once it is given more than 512 sockets.
MOST_CONNECTIONS = 440 if sys.platform == "win32" else None
ROOT_URLCONF = "hnefatafl_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "libraries": {"adoption": "frontend.account.adoption"},
        },
    }
]

# Sockets and jobs get a third of the pool, and HTTP requests the rest. SQLite has one writer anyway.
DATABASES = {"default": environment.database(DATA_DIR, pool_size=16)}
DATABASE_THREADS, MOVE_THREADS = (2, 3) if environment.variable("DATABASE_URL") else (1, 0)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# allauth counts sign-ins here. In the database they are shared between servers, and need no Redis.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}

_mail = environment.mail(SITE_URL)
MAIL = bool(_mail)
vars().update(_mail)

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
SILENCED_SYSTEM_CHECKS = ["auth.W004"]  # Pupils' names are not unique, but nobody signs in by one.
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"} for name in ("MinimumLength", "CommonPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "frontend.account.adoption.OfferingAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.LoginForm",
    "signup": "accounts.forms.SignupForm",
    "reset_password_from_key": "accounts.forms.NewPasswordForm",
}
ACCOUNT_USER_MODEL_USERNAME_FIELD = "name"
ACCOUNT_USERNAME_VALIDATORS = "accounts.names.VALIDATORS"
ACCOUNT_SIGNUP_FIELDS = ["username*", *(["email"] if MAIL else []), "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "optional" if MAIL else "none"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Hnefatafl] "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# A family may share an address, and a stranger who types one must not lock its owner out.
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_CHANGE_EMAIL = True
# A guest is signed in already, and must still reach the pages for signing up and in.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
# High enough for a class of 40 who share one address and mistype their passwords.
ACCOUNT_RATE_LIMITS = RATE_LIMITS and {
    "signup": "300/m/ip",
    "login": "300/m/ip",
    "login_failed": "200/m/ip,10/5m/key",
    "reset_password": "100/m/ip,5/m/key",
    "reset_password_from_key": "100/m/ip",
    "confirm_email": None,  # allauth would drop the mail in silence. accounts/adapter.py counts these.
}
# Cookies ignore ports, and another Django site on this host would delete one called sessionid.
SESSION_COOKIE_NAME = f"hnefatafl_{sha256(f'cookie {SECRET_KEY}'.encode()).hexdigest()[:6]}"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SITE_URL.startswith("https:")
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
CSRF_FAILURE_VIEW = "frontend.refusals.stale_form"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

if SITE_URL.startswith("https:"):
    # Behind a proxy that is not trusted, every request looks plain, and would be redirected for ever.
    SECURE_SSL_REDIRECT = PROXIES > 0
    SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    # These ask for HSTS on subdomains and in browsers' built-in lists, which would bind the host's other sites.
    SILENCED_SYSTEM_CHECKS += ["security.W005", "security.W021"]
    if not PROXIES:
        SILENCED_SYSTEM_CHECKS.append("security.W008")  # The redirect is then the proxy's job.

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("da", "Dansk"),
    ("de", "Deutsch"),
    ("is", "Íslenska"),
    ("nb", "Norsk"),
    ("sv", "Svenska"),
]
LANGUAGE_COOKIE_NAME = "hnefatafl_language"
TIME_ZONE = "UTC"

FRONTEND_VERSION = frontend_version()
STATIC_URL = f"/static/{FRONTEND_VERSION}/"
SERVESTATIC_STATIC_PREFIX = "/static/"
SERVESTATIC_USE_FINDERS = True
CACHED_FOR_GOOD = "public, max-age=31536000, immutable"

# The origins that pushes may go to, as patterns, by their owner. No variable adds to them: visitors choose the address.
PUSH_SERVICES = {
    "apple": r"https://[a-z0-9-]+\.push\.apple\.com",
    "google": r"https://(fcm\.googleapis\.com|jmt17\.google\.com)",
    "microsoft": r"https://[a-z0-9-]+\.notify\.windows\.com",
    "mozilla": r"https://updates\.push\.services\.mozilla\.com",
}

_secrets = [
    SECRET_KEY,
    ACCESS_CODE,
    METRICS_TOKEN,
    environment.variable("PGPASSWORD"),
    *environment.url_passwords("DATABASE_URL", "REDIS_URL", "EMAIL_URL"),
]
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "hnefatafl_site.serving.logs.PlainFormatter", "secrets": _secrets}},
    "filters": {"outages": {"()": "hnefatafl_site.serving.logs.OutageInOneLine"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refusal or a wrong host name is explained to the visitor, and the host need not hear of it.
        "django.request": {"level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        "django.dispatch": {"filters": ["outages"]},
        "django.db.backends.base": {"filters": ["outages"]},
    },
}
