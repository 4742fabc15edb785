"""The lobby's socket and its room. Anyone may listen; players seek."""

import time
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, Self

from django.db.models import Q
from django.utils import timezone, translation

from games.live.database import in_database
from games.live.messages import Ping, parse_frame
from games.live.rooms import Room, Rooms
from games.live.socket import Socket
from games.lobby import actions, queries
from games.lobby.messages import LOBBY_ACTION, NewsJson
from games.lobby.models import TOPIC, Placement
from games.notices import outbox

_ANNOUNCE_WITHIN = timedelta(seconds=30)
_FRESH_FOR_S = 0.9

LobbyUpdate = Mapping[Socket, tuple[NewsJson, Sequence[Placement]]]


@dataclass
class Sent:
    since: datetime = field(default_factory=timezone.now)
    news: NewsJson | None = None
    games: set[str] = field(default_factory=set)


class LobbyRoom(Room[Sent, LobbyUpdate]):
    """Each player's news is their own, so a push carries none, and only makes the room read the database."""

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self._revision = ""
        self._fresh_until = 0.0
        self._known: set[Socket] = set()

    def apply(self, push: Any) -> bool:
        self._fresh_until = 0.0
        return False

    @classmethod
    def read(cls, rooms: Mapping[Self, Sequence[Socket]]) -> dict[Self, LobbyUpdate]:
        """Between its regular reads, a socket that arrives costs only its own news. In an arena, many do."""
        [(room, everybody)] = rooms.items()
        arrived = [socket for socket in everybody if socket not in room._known]
        is_fresh = bool(arrived) and time.monotonic() < room._fresh_until
        sockets, room._known = arrived if is_fresh else everybody, set(everybody)
        player_ids = {socket.player_id for socket in sockets if socket.player_id}
        actions.keep_present(player_ids)
        if not is_fresh:
            room._fresh_until = time.monotonic() + _FRESH_FOR_S
            room._revision = queries.overview().revision
        revision = room._revision
        placements, news = _placements_to_announce(player_ids), queries.news_for(player_ids, revision)
        worded = _in_own_languages(sockets, news)
        return {room: {socket: (worded[socket], placements[socket.player_id]) for socket in sockets}}

    def show(self, update: LobbyUpdate) -> None:
        for socket, (news, placements) in update.items():
            if (sent := self.sockets.get(socket)) is None:
                continue
            if news != sent.news:
                socket.post(news)
            if news["found"] and not (sent.news and sent.news["found"]):
                socket.post({"type": "found"})
            sent.news = news
            for placement in placements:
                # Every socket that was open is told of a game. A later socket is told only if none was.
                is_news = placement.created_at >= sent.since or not placement.announced
                if is_news and placement.game_id not in sent.games:
                    sent.games.add(placement.game_id)
                    socket.post({"type": "paired", "game": placement.game_id})


def _in_own_languages(sockets: Sequence[Socket], news: Mapping[int | None, NewsJson]) -> dict[Socket, NewsJson]:
    """Only notices have words, and few players have one."""
    worded, readers = {socket: news[socket.player_id] for socket in sockets}, defaultdict(list)
    for socket in sockets:
        if worded[socket]["notices"] and socket.language != translation.get_language():
            readers[socket.language].append(socket)
    for language, some in readers.items():
        with translation.override(language):
            notices = outbox.standing_for([socket.player_id or 0 for socket in some])
        worded |= {socket: worded[socket] | {"notices": notices[socket.player_id or 0]} for socket in some}
    return worded


def _placements_to_announce(player_ids: Collection[int]) -> dict[int | None, list[Placement]]:
    """By player, as they were before this marked them as announced."""
    recent = Q(announced=False) | Q(created_at__gt=timezone.now() - _ANNOUNCE_WITHIN)
    placements = list(Placement.objects.filter(recent, player__in=player_ids, game__deadline__isnull=False))
    if fresh := [placement.pk for placement in placements if not placement.announced]:
        Placement.objects.filter(pk__in=fresh).update(announced=True)
    by_player: dict[int | None, list[Placement]] = defaultdict(list)
    for placement in placements:
        by_player[placement.player_id].append(placement)
    return by_player


rooms = Rooms(TOPIC, LobbyRoom)


class LobbyConsumer(Socket):
    async def enter(self) -> None:
        room = rooms.open("", self)
        room.sockets[self] = Sent()
        rooms.catch_up_soon(room)

    async def handle(self, frame: str) -> None:
        action = parse_frame(LOBBY_ACTION, frame)
        if isinstance(action, Ping):
            self.post({"type": "pong"})
        else:
            await in_database(actions.act, self.player_id, action)
            self.confirm(action)
