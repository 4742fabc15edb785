"""Who is asking: a program by its bearer token, or a browser by its cookie."""

from collections.abc import Mapping
from importlib import import_module

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, parse_cookie
from django.utils.translation import gettext as _
from ninja.security import HttpBearer
from ninja.utils import check_csrf

from accounts.models import Player
from accounts.refusal import Refusal
from accounts.tokens import token_owner


def _bearer(authorization: str) -> Player | None:
    scheme, _space, token = authorization.partition(" ")
    return token_owner(token.strip()) if scheme.lower() == "bearer" else None


def _has_bearer(headers: Mapping[str, str]) -> bool:
    # A proxy's Basic credentials travel in the same header, and say nothing about the player.
    return headers.get("authorization", "").lower().startswith("bearer")


def request_player(request: HttpRequest) -> Player | None:
    if _has_bearer(request.headers):
        return _bearer(request.headers["authorization"])
    if not isinstance(request.user, Player):
        return None
    if check_csrf(request):
        raise Refusal("csrf_failed", _("This page is out of date. Reload it and try again."), 403)
    return request.user


class PlayerAuth(HttpBearer):
    """Gives a route `request.auth`, and refuses strangers."""

    def __call__(self, request: HttpRequest) -> Player | None:
        return request_player(request)

    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        return token_owner(token)


class PlayerRequest(HttpRequest):
    auth: Player


def socket_player(headers: Mapping[str, str]) -> Player | None:
    if _has_bearer(headers):
        return _bearer(headers["authorization"])
    if not _is_own_page(headers):
        return None
    request = HttpRequest()
    key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    user = auth.get_user(request)
    return user if isinstance(user, Player) else None


def _is_own_page(headers: Mapping[str, str]) -> bool:
    """Browsers send the cookie on a socket from any origin, and a handshake has no CSRF token."""
    origin, host = headers.get("origin", "").lower(), headers.get("host", "").lower()
    return bool(origin) and origin in (settings.SITE_URL, f"http://{host}", f"https://{host}")
