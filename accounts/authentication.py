"""Who is asking: a program by its bearer token, or a browser by its cookie."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any, cast

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, QueryDict, parse_cookie
from django.utils.translation import gettext as _
from ninja.security import HttpBearer
from ninja.utils import check_csrf

from accounts import access, rates
from accounts.models import Player
from accounts.refusal import Refusal
from accounts.tokens import token_owner

_TOKEN_OWNER = "hnefatafl.token_owner"  # In request.META, as middleware and the view both ask.
_REQUESTS = rates.Rate("request", "12000/minute")


def bearer_token(headers: Mapping[str, str]) -> str | None:
    """None for another scheme: a proxy's Basic credentials travel in the same header."""
    scheme, _space, token = headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def known_player(request: HttpRequest) -> Player | None:
    if (token := bearer_token(request.headers)) is not None:
        if _TOKEN_OWNER not in request.META:
            request.META[_TOKEN_OWNER] = token_owner(token)
        return cast(Player | None, request.META[_TOKEN_OWNER])
    return request.user.renewed() if isinstance(request.user, Player) else None


def request_player(request: HttpRequest) -> Player | None:
    """Like `known_player`, but a cookie must come from one of our own pages, and the request is counted."""
    player = known_player(request)
    if player and bearer_token(request.headers) is None and check_csrf(request):
        raise Refusal("csrf_failed", _("This page is out of date. Reload it and try again."), 403)
    if player:
        _REQUESTS.spend(player.pk)
    return player


def request_player_id(request: HttpRequest) -> int | None:
    return player.pk if (player := request_player(request)) else None


class PlayerAuth(HttpBearer):
    """Gives a route `request.auth`, and refuses strangers."""

    def __call__(self, request: HttpRequest) -> Player | None:
        return request_player(request)

    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        return token_owner(token)


class PlayerRequest(HttpRequest):
    auth: Player


def socket_player(scope: Mapping[str, Any]) -> Player | None:
    """Raises a Refusal if the site is private and the visitor needs its code and lacks it."""
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    cookies = parse_cookie(headers.get("cookie", "")) if _is_own_page(headers) else {}
    token = bearer_token(headers)
    player = session_player(cookies.get(settings.SESSION_COOKIE_NAME)) if token is None else token_owner(token)
    if access.is_private():
        code = headers.get(access.HEADER) or QueryDict(scope["query_string"]).get(access.PARAMETER)
        access.admit(player, code, cookies, (scope["client"] or [""])[0])
    return player


def session_player(session_key: str | None) -> Player | None:
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    user = auth.get_user(request)
    return user.renewed() if isinstance(user, Player) else None


def _is_own_page(headers: Mapping[str, str]) -> bool:
    """Browsers send the cookie on a socket from any origin, and a handshake has no CSRF token."""
    origin, host = headers.get("origin", "").lower(), headers.get("host", "").lower()
    return bool(origin) and origin in (settings.SITE_URL, f"http://{host}", f"https://{host}")
