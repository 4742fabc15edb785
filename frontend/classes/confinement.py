"""Keeps a pupil to their class, the computer, the lessons and the puzzles. A new route is closed until it is listed."""

from collections.abc import Mapping
from typing import Any

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from accounts.authentication import known_player
from accounts.models import Player
from accounts.refusal import not_for_pupils, unavailable
from games.play.visibility import is_in_own_class
from games.studies.queries import is_set_for

_GAME = ("", "/preview.png", "/join", "/cancel", "/analysis", "/review")
_GAME_API = ("", "/join", "/actions", "/chat", "/notes", "/export", "/review", "/coach", "/next-step", "/novelty")

# These show no other player, so nobody is looked up for them.
IMPERSONAL = frozenset(
    [
        *("healthz", "favicon.ico", "words.js", "service-worker.js", "app/manifest.json", "app/icons/<slug:key>.png"),
        *("app/offline", "app/offline/rules", "app/offline/rules/<str:key>", "app/variants/<str:key>.svg"),
        *("settings", "language", "privacy", "imprint", "story", "rules", "rules/<str:key>"),
        *("learn", "learn/judge", "learn/all", "learn/<str:key>", "ladder/portraits/<str:key>.svg"),
        *("puzzles", "puzzles/daily", "puzzles/next", "puzzles/sheet", "puzzles/begin", "puzzles/<str:puzzle_id>"),
        *("puzzles/<str:puzzle_id>/preview.png", "analysis", "picture.svg", "editor", "editor/verdict"),
        *(f"api/v1/{route}" for route in ("", "openapi.json", "variants", "position", "analysis", "engine")),
        *(f"api/v1/{route}" for route in ("computers", "language", "puzzles", "puzzles/daily", "puzzles/next")),
        *(f"api/v1/puzzles/<puzzle_id>{end}" for end in ("", "/attempts", "/hint", "/solution")),
    ]
)
# These treat a pupil apart by themselves, or are open for the class's own games and study.
CONFINED = frozenset(
    [
        *("", "games", "games/next", "editor/play", "join", "class", "class/leave", "classes/<str:class_id>"),
        *(f"games/<str:game_id>{end}" for end in _GAME),
        *("studies/<str:study_id>", "studies/<str:study_id>/<str:chapter_id>"),
        *(f"api/v1/{route}" for route in ("games", "classes", "classes/join")),
        *(f"api/v1/classes/<class_id>{end}" for end in ("", "/actions", "/delete")),
        *(f"api/v1/games/<game_id>{end}" for end in _GAME_API),
        *(f"api/v1/studies/<study_id>{end}" for end in ("", "/chapters/<chapter_id>", "/export")),
    ]
)


class PupilMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Any, args: Any, kwargs: Mapping[str, str]
    ) -> HttpResponse | None:
        route, is_api = request.resolver_match and request.resolver_match.route, request.path.startswith("/api/")
        try:
            pupil = None if route in IMPERSONAL else _pupil_asking(request, is_api=is_api)
            if pupil is None or (route in CONFINED and _is_own(pupil, kwargs)):
                return None
        except OperationalError:
            if is_api:
                return unavailable().as_response()
            raise
        return not_for_pupils().as_response() if is_api else render(request, "classes/outside.html", status=404)


def _pupil_asking(request: HttpRequest, *, is_api: bool) -> Player | None:
    """A page goes by the cookie, even if a token comes with it."""
    askers = [known_player(request)] if is_api else [request.user, known_player(request)]
    return next((each for each in askers if isinstance(each, Player) and each.is_pupil), None)


def _is_own(pupil: Player, named: Mapping[str, str]) -> bool:
    if "game_id" in named:
        return is_in_own_class(pupil, named["game_id"])
    return "study_id" not in named or is_set_for(pupil, named["study_id"])
