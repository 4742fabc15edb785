"""Reads the host's variables. An empty variable counts as unset, as compose files pass them on."""

import os
import secrets
import socket
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import environ
import ifaddr
import platformdirs
from django.core.exceptions import ImproperlyConfigured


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
    """Both as written and as meant."""
    written = [urlsplit(variable(name)).password or "" for name in names]
    return [*written, *map(unquote, written)]


def url_variable(name: str, schemes: tuple[str, ...], example: str) -> str:
    url = variable(name)
    with suppress(ValueError):
        parts = urlsplit(url)
        if not url or (parts.scheme in schemes and parts.port != 0):
            return url
    raise ImproperlyConfigured(f"{name} cannot be read. Write it like {example}, or leave it unset.")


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
        draft = folder / f"secret_key.{secrets.token_hex(4)}"
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_urlsafe(50))
        with suppress(FileExistsError):
            os.link(draft, path)
        draft.unlink()
    return path.read_text().strip()


def database(folder: Path, *, pool_size: int) -> dict[str, Any]:
    example = "postgres://user:password@host/name"
    if url := url_variable("DATABASE_URL", ("postgres", "postgresql"), example):
        config: dict[str, Any] = environ.Env.db_url_config(url)
        # Left to itself, the pool doubles its wait between attempts, and stays down long after Postgres is back.
        pool = {"min_size": 2, "max_size": pool_size, "timeout": 5, "reconnect_timeout": 2}
        return config | {"OPTIONS": {"connect_timeout": 5, "pool": pool, **config.get("OPTIONS", {})}}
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
    schemes = ("smtp", "smtps", "smtp+tls", "smtp+ssl", "consolemail")
    if not (url := url_variable("EMAIL_URL", schemes, "smtp+tls://user:password@host:587")):
        return {}
    sender = variable("HNEFATAFL_MAIL_FROM") or f"Hnefatafl <hnefatafl@{urlsplit(site).hostname or 'localhost'}>"
    return {"EMAIL_TIMEOUT": 10, "DEFAULT_FROM_EMAIL": sender, **environ.Env.email_url_config(url)}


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
