"""The routes for players: their ratings and their games."""

from django.http import HttpRequest
from django.utils import timezone
from ninja import Query, Router
from typing_extensions import TypedDict

from accounts.authentication import request_player_id
from games.play import history, queries
from games.play.shapes import SummaryJson
from games.ratings.models import Rating
from games.ratings.queries import bot_ladder, leaderboard, offset_of
from games.rules import get_variant

router = Router(tags=["players"])


class RatingJson(TypedDict):
    rating: float
    deviation: float
    games: int
    provisional: bool
    games_to_go: int


class ProfileJson(TypedDict):
    name: str
    kind: str
    bot: bool
    ratings: dict[str, RatingJson]


class LeaderJson(RatingJson):
    name: str


class OffsetJson(TypedDict):
    side: str
    points: float
    deviation: float


class HistoryJson(TypedDict):
    items: list[SummaryJson]
    next: str | None


def rating_json(row: Rating) -> RatingJson:
    skill = row.skill_at(timezone.now())
    return {
        "rating": round(skill.rating, 2),
        "deviation": round(skill.deviation, 2),
        "games": row.games,
        "provisional": skill.is_provisional,
        "games_to_go": row.games_to_go(timezone.now()),
    }


@router.get("players/{name}", response=ProfileJson)
def profile(request: HttpRequest, name: str) -> ProfileJson:
    player = history.find_player(name)
    ratings = {row.variant: rating_json(row) for row in player.ratings.all()}
    return {"name": player.name, "kind": player.kind, "bot": player.is_bot, "ratings": ratings}


@router.get("players/{name}/games", response=HistoryJson)
def games(request: HttpRequest, name: str, filters: Query[history.Filters]) -> HistoryJson:
    """Newest first. Pass `next` as `cursor` for the page after."""
    tables, cursor = history.page_of(history.find_player(name), filters, request_player_id(request))
    return {"items": [queries.summary_of(table) for table in tables], "next": cursor}


@router.get("leaderboards/{variant}", response=list[LeaderJson])
def leaders(request: HttpRequest, variant: str) -> list[LeaderJson]:
    return [{"name": row.player.name, **rating_json(row)} for row in leaderboard(get_variant(variant).key)]


@router.get("leaderboards/{variant}/bots", response=list[LeaderJson])
def leading_bots(request: HttpRequest, variant: str) -> list[LeaderJson]:
    return [{"name": row.player.name, **rating_json(row)} for row in bot_ladder(get_variant(variant).key)]


@router.get("leaderboards/{variant}/offset", response=OffsetJson)
def side_offset(request: HttpRequest, variant: str) -> OffsetJson:
    """How many rating points stronger the variant's second side counts."""
    side, offset = get_variant(variant).rules.sides[1], offset_of(variant)
    return {"side": side, "points": round(offset.points, 2), "deviation": round(offset.deviation, 2)}
