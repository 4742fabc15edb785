"""The lobby over HTTP, for programs and networks without sockets."""

from django.http import HttpRequest
from ninja import Body, Router

from accounts.authentication import PlayerAuth, PlayerRequest, request_player
from accounts.models import Player
from games.lobby import actions, queries, visits
from games.lobby.messages import LobbyAction, LobbyJson
from games.play.queries import player_json, summary_of
from games.play.table import Table

router = Router(tags=["lobby"])


def _lobby(player: Player | None) -> LobbyJson:
    if player:
        visits.keep_present([player.pk])
    overview = queries.overview()
    news = queries.news_for([player.pk] if player else [], overview.revision)[player.pk if player else None]
    return {
        **news,
        "seeks": [queries.seek_json(seek) for seek in overview.seeks_for(player)],
        "online": [player_json(other) for other in overview.online],
        "games": [summary_of(table) for table in Table.load_many(overview.game_versions)],
    }


@router.get("lobby", response=LobbyJson)
def read_lobby(request: HttpRequest) -> LobbyJson:
    """Asking keeps a live seek open, as the socket does."""
    return _lobby(request_player(request))


@router.post("lobby/actions", auth=PlayerAuth(), response=LobbyJson)
def act_in_lobby(request: PlayerRequest, action: Body[LobbyAction]) -> LobbyJson:
    actions.act(request.auth.pk, action)
    return _lobby(request.auth)
