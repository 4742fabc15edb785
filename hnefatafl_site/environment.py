"""Reads the host's variables. An empty variable counts as unset, as compose files pass them on."""

import os
import re
import secrets
import socket
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, quote, unquote, urlsplit

import environ
import ifaddr
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from games.jobs.locks import exclusive_lock
from hnefatafl_site.files import written_whole

# People paste a password with its / and #, so it runs to the last @ that is not in the options (/name?user=a@b).
_PASSWORD_IN_URL = re.compile(r"[\w+]+://[^:/]*:((?:(?!/[\w-]*\?\w+=).)*)@")
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def switch(name: str, *, default: bool) -> bool:
    value = variable(name).lower()
    if value not in ("", "on", "off"):
        raise ImproperlyConfigured(f"{name} takes on or off.")
    return value == "on" if value else default


def count(name: str) -> int:
    value = variable(name) or "0"
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} takes a whole number, such as 1.")
    return int(value)


def url_passwords(*names: str) -> list[str]:
    """As written, as passed on to libraries, and as meant."""
    found = []
    for url in map(variable, names):
        if match := _PASSWORD_IN_URL.match(url):
            found += [match[1], _escaped(match[1]), unquote(match[1])]
        found += parse_qs(url.rpartition("?")[2]).get("password", [])
    return found


def _escaped(password: str) -> str:
    return quote(password, safe="%")


def url_variable(name: str, schemes: tuple[str, ...], example: str) -> str:
    url = variable(name)
    if match := _PASSWORD_IN_URL.match(url):
        url = url[: match.start(1)] + _escaped(match[1]) + url[match.end(1) :]
    with suppress(ValueError):
        parts = urlsplit(url)
        if not url or (parts.scheme in schemes and parts.port != 0):
            return url
    raise ImproperlyConfigured(f"{name} cannot be read. Write it like {example}.")


def site_url() -> str:
    example = "https://tafl.example.org"
    url = url_variable("HNEFATAFL_URL", ("http", "https"), example).rstrip("/")
    parts = urlsplit(url)
    if url and (parts.path or not parts.hostname):
        raise ImproperlyConfigured(f"HNEFATAFL_URL takes a host and no path, like {example}.")
    return url.lower()


def data_dir() -> Path:
    folder = Path(variable("HNEFATAFL_DATA_DIR") or platformdirs.user_data_dir("hnefatafl", False)).expanduser()
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise ImproperlyConfigured(f"Cannot write to {folder}. Set HNEFATAFL_DATA_DIR to a folder of your own.")
    return folder.resolve()


def secret_key(folder: Path) -> str:
    if key := variable("SECRET_KEY"):
        return key
    path = folder / "secret_key"
    if not path.exists():
        # Servers may start together. The key appears whole or not at all, and the first one stays.
        with exclusive_lock(folder / "key.lock"):
            if not path.exists():
                with written_whole(path) as file:
                    file.write(secrets.token_urlsafe(50).encode())
    return path.read_text().strip()


def database(folder: Path, *, pool_size: int) -> dict[str, Any]:
    example = "postgres://user:password@host/name"
    if url := url_variable("DATABASE_URL", ("postgres", "postgresql"), example):
        config: dict[str, Any] = environ.Env.db_url_config(url)
        # Left to itself, the pool doubles its wait between attempts, and stays down long after Postgres is back.
        pool = {"min_size": 2, "max_size": pool_size, "timeout": 5, "reconnect_timeout": 2}
        options = {"connect_timeout": 5, "pool": pool, **config.get("OPTIONS", {})}
        # Behind PgBouncer, a cursor that outlives its transaction is left on a connection that somebody else has.
        return config | {"OPTIONS": options, "DISABLE_SERVER_SIDE_CURSORS": True}
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "hnefatafl.sqlite3",
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL",
        },
    }


def mail(site: str) -> dict[str, Any]:
    """Django's mail settings, or none."""
    schemes, example = ("smtp", "smtps", "smtp+tls", "smtp+ssl", "consolemail"), "smtp+tls://user:password@host:587"
    if not (url := url_variable("EMAIL_URL", schemes, example)):
        return {}
    sender = variable("HNEFATAFL_MAIL_FROM") or f"Hnefatafl <hnefatafl@{urlsplit(site).hostname or 'localhost'}>"
    config = {"EMAIL_TIMEOUT": 10, "DEFAULT_FROM_EMAIL": sender, **environ.Env.email_url_config(url)}
    if not url.lower().startswith("smtp"):
        return config
    if not config["EMAIL_HOST"]:
        raise ImproperlyConfigured(f"EMAIL_URL names no mail server. Write it like {example}.")
    return config | _mail_encryption(config, urlsplit(url).scheme)


def _mail_encryption(config: dict[str, Any], scheme: str) -> dict[str, Any]:
    """Programs disagree on what the schemes mean, so a standard port decides between TLS at once and STARTTLS."""
    port = config["EMAIL_PORT"] or {"smtp": 25, "smtp+tls": 587}.get(scheme, 465)
    is_at_once = port == 465 or (port not in (25, 587) and (scheme == "smtps" or bool(config.get("EMAIL_USE_SSL"))))
    has_password_to_guard = bool(config["EMAIL_HOST_PASSWORD"]) and config["EMAIL_HOST"] not in _LOOPBACK
    is_encrypted = scheme != "smtp" or bool(config.get("EMAIL_USE_TLS", has_password_to_guard))
    return {"EMAIL_PORT": port, "EMAIL_USE_SSL": is_at_once, "EMAIL_USE_TLS": is_encrypted and not is_at_once}


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses that others might reach, those of home networks first."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    reachable = [address for address in found if not address.startswith(("127.", "169.254."))]
    return sorted(reachable, key=lambda address: (not address.startswith("192.168."), address.startswith("172.")))


def allowed_hosts(url: str) -> list[str]:
    # Loopback is always allowed, for health checks.
    loopback = [".localhost", "127.0.0.1", "[::1]"]
    if host := urlsplit(url).hostname:
        return [f"[{host}]" if ":" in host else host, *loopback]
    name = socket.gethostname().lower()
    return [name, f"{name}.local", "0.0.0.0", *network_addresses(), *loopback]
