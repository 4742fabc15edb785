"""The routes for the explorer, the search and insights."""

from typing import Literal

from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _
from ninja import Query, Router
from typing_extensions import TypedDict

from accounts import rates
from accounts.authentication import known_player, request_player, request_player_id
from accounts.refusal import Refusal
from games.explorer import explorer, insights, novelty, search
from games.play.history import find_player
from games.play.visibility import find_game
from games.records import exporting
from games.records.api import FILE

router = Router(tags=["explorer"])


class FoundGamesJson(TypedDict):
    items: list[search.FoundJson]
    next: str | None


@router.post("explorer", response=explorer.ExploredJson)
def explore(request: HttpRequest, question: explorer.Question) -> explorer.ExploredJson:
    """The moves that were played after some moves, with their results. Nothing is stored."""
    # It changes nothing, so a cookie needs no CSRF token.
    return explorer.explore(question, known_player(request), rates.source_of(request))


@router.get("search", response=FoundGamesJson)
def find(request: HttpRequest, filters: Query[search.Filters]) -> FoundGamesJson:
    """Finished games, newest first. Pass `next` as `cursor` for the page after."""
    listing_ids, cursor = search.page_of(filters, request_player(request), rates.source_of(request))
    return {"items": search.found_json(listing_ids), "next": cursor}


@router.get("search/export", response={200: None}, openapi_extra=FILE, url_name="export-search")
def export(
    request: HttpRequest, filters: Query[search.Filters], format: Literal["otg", "pgn"] = "otg"
) -> HttpResponseBase:
    game_ids = search.game_ids(filters, request_player(request), rates.source_of(request))
    return exporting.games_file(game_ids, format, "search")


@router.get("games/{game_id}/novelty", response=novelty.NoveltyJson)
def read_novelty(request: HttpRequest, game_id: str) -> novelty.NoveltyJson:
    """Where a finished game left known paths."""
    if not (table := find_game(game_id, request_player_id(request))).is_over:
        raise Refusal("game_not_over", _("A game can be reviewed once it is over."))
    return novelty.novelty_of(table)


@router.get("players/{name}/insights", response=insights.InsightsJson)
def read_insights(request: HttpRequest, name: str, variant: str = "") -> insights.InsightsJson:
    return insights.insights_of(find_player(name), variant, request_player_id(request), rates.source_of(request))
