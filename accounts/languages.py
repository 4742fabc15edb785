"""Which language a visitor gets: the one that their player or browser has chosen, or else Accept-Language's."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import OperationalError
from django.http import HttpRequest, HttpResponseBase, parse_cookie
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.authentication import bearer_token, known_player
from accounts.models import Player
from accounts.refusal import Refusal

_STALE_COOKIE = "hnefatafl.language"  # In request.META.
_OTHER_NORWEGIAN = re.compile(r"(?<![\w-])(no|nn)\b", re.IGNORECASE)


def language_of_browser(accept_language: str, cookies: Mapping[str, str]) -> str:
    request = HttpRequest()
    request.META["HTTP_ACCEPT_LANGUAGE"], request.COOKIES = _OTHER_NORWEGIAN.sub("nb", accept_language), dict(cookies)
    return translation.get_language_from_request(request)


def language_of_socket(scope: Mapping[str, Any]) -> str:
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    return language_of_browser(headers.get(b"accept-language", ""), parse_cookie(headers.get(b"cookie", "")))


def check_language(language: str) -> None:
    """Empty means that the browser decides."""
    if language and language not in (known := dict(settings.LANGUAGES)):
        message = _("The language must be one of: %(languages)s.") % {"languages": ", ".join(known)}
        raise Refusal("bad_language", message, 400)


def choose(player: Player, language: str) -> None:
    check_language(language)
    player.language = language
    player.save(update_fields=["language"])


def remember_in_browser(response: HttpResponseBase, language: str) -> None:
    if not language:
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME, samesite="Lax")
        return
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        samesite="Lax",
    )


class LanguageMiddleware(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        language = language_of_browser(asked := request.headers.get("accept-language", ""), request.COOKIES)
        # These are the same for every player, and may be cached for all. Some must work with no database.
        is_shared = request.path.startswith(settings.GATE_OPEN_PATHS) or "v" in request.GET
        with suppress(OperationalError):
            if not is_shared and (player := known_player(request)):
                if asked and language != (player.browser_language or settings.LANGUAGE_CODE):
                    player.browser_language = language
                    Player.objects.filter(pk=player.pk).update(browser_language=language)
                if player.language not in ("", language) and bearer_token(request.headers) is None:
                    request.META[_STALE_COOKIE] = player.language
                language = player.language or language
        translation.activate(language)
        request.LANGUAGE_CODE = language

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        # The service worker and the pages for a signed-out visitor have only the cookie to go by.
        if (language := request.META.get(_STALE_COOKIE)) and settings.LANGUAGE_COOKIE_NAME not in response.cookies:
            remember_in_browser(response, language)
        return super().process_response(request, response)
