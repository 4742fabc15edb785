"""The lobby's room: each player's own news, and the revision that all share."""

import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, Self

from django.db.models import Q
from django.utils import timezone, translation

from games.live.rooms import Room, Rooms
from games.live.socket import Socket
from games.lobby import queries, sharing, visits
from games.lobby.messages import NewsJson
from games.lobby.models import Placement
from games.notices import outbox
from games.notices.outbox import NEWS_TOPIC

_ANNOUNCE_WITHIN = timedelta(seconds=30)
_FRESH_FOR_S = 0.9

LobbyUpdate = Mapping[Socket, tuple[NewsJson, Sequence[Placement]]]


@dataclass
class Sent:
    since: datetime = field(default_factory=timezone.now)
    news: NewsJson | None = None
    games: set[str] = field(default_factory=set)


class LobbyRoom(Room[Sent, LobbyUpdate]):
    """Each player's news is their own. It is read when a push names them, and every second while they have any.

    So a player who only waits costs no query.
    """

    holds_presence = True

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self._known: set[Socket] = set()
        self._named: set[int] = set()
        self._with_news: set[int] = set()
        self._is_doubted = self._have_seeks_changed = False
        self._news_due_at = 0.0

    def apply(self, push: Any) -> bool:
        if "value" in push:
            sharing.revision.hear(NEWS_TOPIC, push)
            self._show_revision(push["value"])
            return True
        self._have_seeks_changed |= "seeks" in push
        self._named.update(push.get("players", ()))
        return False

    def doubt(self) -> None:
        self._is_doubted = True

    @classmethod
    def read(cls, rooms: Mapping[Self, Sequence[Socket]]) -> dict[Self, LobbyUpdate]:
        [(room, everybody)] = rooms.items()
        visits.release_all_but(_players_of(everybody))
        have_seeks_changed, room._have_seeks_changed = room._have_seeks_changed, False
        sockets = room._unsure_of(everybody)
        visits.hold(_players_of(sockets))
        if have_seeks_changed or time.monotonic() >= room._news_due_at:
            room._news_due_at = time.monotonic() + _FRESH_FOR_S
            sockets |= {socket for socket in everybody if socket.player_id in room._with_news}
        return {room: room._read_news(sockets, _revision(have_seeks_changed))} if everybody else {}

    def _unsure_of(self, everybody: Sequence[Socket]) -> set[Socket]:
        known, self._known = set() if self._is_doubted else self._known, set(everybody)
        self._is_doubted = False
        named = set(self._named)
        self._named -= named
        return {socket for socket in everybody if socket not in known or socket.player_id in named}

    def _read_news(self, sockets: Collection[Socket], revision: str) -> LobbyUpdate:
        if not sockets:
            return {}
        player_ids = _players_of(sockets)
        visits.renew_seeks(player_ids)
        placements, news = _placements_to_announce(player_ids), queries.news_for(player_ids, revision)
        self._with_news = (self._with_news - player_ids) & _players_of(self._known)
        self._with_news.update(filter(None, news))  # Until it is looked into, it lists only those who have any.
        worded = _in_own_languages(sockets, news)
        return {socket: (worded[socket], placements[socket.player_id]) for socket in sockets}

    def _show_revision(self, revision: str) -> None:
        for socket, sent in self.sockets.items():
            if sent.news and sent.news["revision"] != revision:
                sent.news = sent.news | {"revision": revision}
                socket.post(sent.news)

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


def _players_of(sockets: Iterable[Socket]) -> set[int]:
    return {socket.player_id for socket in sockets if socket.player_id}


def _revision(have_seeks_changed: bool) -> str:
    shared = sharing.revision
    if not (shared.is_stale or (have_seeks_changed and shared.is_ours)):
        return str(shared.value)
    shared.share(revision := queries.overview().revision)
    return revision


def _in_own_languages(sockets: Collection[Socket], news: Mapping[int | None, NewsJson]) -> dict[Socket, NewsJson]:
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


rooms = Rooms(NEWS_TOPIC, LobbyRoom)
