"""The routes for following players, their scores against each other, and games to watch."""

from django.http import HttpRequest
from ninja import Query, Router
from typing_extensions import TypedDict

from accounts.authentication import PlayerAuth, PlayerRequest, request_player, request_player_id
from games.company import following, queries, watching
from games.company.queries import ScoreJson
from games.play.history import find_player
from games.play.queries import player_json, summary_of
from games.play.shapes import PlayerJson
from games.ratings.api import HistoryJson

router = Router(tags=["players"])


class FollowedJson(PlayerJson):
    online: bool
    game: str | None


class FollowingJson(TypedDict):
    following: bool


@router.get("following", auth=PlayerAuth(), response=list[FollowedJson])
def followed(request: PlayerRequest) -> list[FollowedJson]:
    """The players that you follow, with those who are online first."""
    return [
        {**player_json(player), "online": is_online, "game": game_id}
        for player, is_online, game_id in queries.followed_by(request.auth)
    ]


@router.post("players/{name}/follow", auth=PlayerAuth(), response=FollowingJson)
def follow(request: PlayerRequest, name: str) -> FollowingJson:
    following.follow(request.auth, find_player(name))
    return {"following": True}


@router.post("players/{name}/unfollow", auth=PlayerAuth(), response=FollowingJson)
def unfollow(request: PlayerRequest, name: str) -> FollowingJson:
    following.unfollow(request.auth, find_player(name))
    return {"following": False}


@router.get("players/{name}/score/{opponent}", response=ScoreJson)
def score(request: HttpRequest, name: str, opponent: str) -> ScoreJson:
    """The first player's results against the second."""
    return queries.score_between(find_player(name), find_player(opponent), request_player_id(request))


@router.get("watch", response=HistoryJson, tags=["games"])
def watch(request: HttpRequest, filters: Query[watching.Filters]) -> HistoryJson:
    """Games in progress, newest first. Pass `next` as `cursor` for the page after."""
    tables, cursor = watching.page_of(filters, request_player(request))
    return {"items": [summary_of(table) for table in tables], "next": cursor}
