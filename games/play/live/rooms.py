"""The games that have a socket open on this server."""

import time
from collections import defaultdict
from collections.abc import Mapping, Set
from dataclasses import dataclass
from typing import Any

from django.utils import timezone

from games.play import chat, presence, queries, timings
from games.play.live.database import in_database
from games.play.live.pushes import pushes
from games.play.live.socket import Socket
from games.play.models import ChatLine, Seat
from games.play.shapes import PresenceJson, StateJson
from games.play.table import Table
from games.rules import Side


def game_topic(game_id: str) -> str:
    return f"game.{game_id}"


def push_state(table: Table, **kwargs: Any) -> None:
    pushes.publish(game_topic(table.game.id), queries.state_of(table))


def push_line(line: ChatLine, readers: list[int], **kwargs: Any) -> None:
    pushes.publish(game_topic(line.seat.game_id), {"type": "chat", "line": chat.line_json(line), "readers": readers})


class Room:
    """Holds a game's newest state, so that a ping is answered from memory."""

    def __init__(self) -> None:
        self.sockets: dict[Socket, int] = {}  # The version that each was last sent.
        self.present: dict[Side, bool] = {}
        self.presence_version = -1
        self._state: StateJson | None = None
        self._state_at = 0.0

    @property
    def version(self) -> int:
        return self._state["version"] if self._state else -1

    def state_now(self) -> StateJson:
        assert self._state is not None
        remaining_ms, running = self._state["remaining_ms"], self._state["running"]
        if remaining_ms is None or running is None:
            return self._state
        left_ms = max(remaining_ms[running] - round((time.monotonic() - self._state_at) * 1000), 0)
        return {**self._state, "remaining_ms": remaining_ms | {running: left_ms}}

    def receive(self, push: Any) -> None:
        if push["type"] == "state":
            self.show(push)
        elif push["type"] == "chat":
            for socket in self.sockets:
                if socket.player_id in push["readers"]:
                    socket.post(push["line"])

    def show(self, state: StateJson) -> None:
        """Sends the newest state to every socket that lacks it. One that was overtaken goes to nobody."""
        if state["version"] >= self.version:
            self._state, self._state_at = state, time.monotonic()
        for socket, version in self.sockets.items():
            if version < self.version:
                self.send_state(socket)

    def send_state(self, socket: Socket) -> None:
        self.sockets[socket] = self.version
        socket.post(self.state_now())

    def show_presence(self, message: PresenceJson, newcomer: Socket | None = None) -> None:
        is_news = newcomer is None or message["present"] != self.present
        self.present, self.presence_version = message["present"], self.version
        for socket in self.sockets:
            if is_news or socket is newcomer:
                socket.post(message)

    def lacks_presence(self, present: Mapping[Side, bool]) -> bool:
        # While somebody is away, each change of the game can move the time for a claim.
        return present != self.present or (not all(present.values()) and self.presence_version != self.version)


@dataclass(frozen=True)
class Sighting:
    version: int
    present: dict[Side, bool]


class Rooms:
    def __init__(self) -> None:
        self._rooms: dict[str, Room] = {}

    def enter(self, game_id: str, socket: Socket) -> Room:
        if game_id not in self._rooms:
            self._rooms[game_id] = Room()
            pushes.listen(game_topic(game_id), self._rooms[game_id].receive)
        self._rooms[game_id].sockets[socket] = -1
        return self._rooms[game_id]

    def leave(self, game_id: str, socket: Socket) -> None:
        sockets = self._rooms[game_id].sockets
        del sockets[socket]
        if not sockets:
            del self._rooms[game_id]
            pushes.stop_listening(game_topic(game_id))

    async def catch_up(self) -> None:
        """Renews the presence of this server's players, and repairs any push that was lost."""
        rooms = {game_id: room for game_id, room in self._rooms.items() if room.version >= 0}
        if not rooms:
            return
        visitors = {game_id: {socket.player_id for socket in room.sockets} for game_id, room in rooms.items()}
        sightings = await in_database(_look_round, visitors)
        behind = [
            game_id
            for game_id, seen in sightings.items()
            if seen.version > rooms[game_id].version or rooms[game_id].lacks_presence(seen.present)
        ]
        for state, attendance in await in_database(_read, behind) if behind else ():
            room = rooms[state["id"]]
            room.show(state)
            if room.lacks_presence(attendance["present"]):
                room.show_presence(attendance)


def _look_round(visitors: Mapping[str, Set[int | None]]) -> dict[str, Sighting]:
    now = timezone.now()
    versions, renewals = {}, []
    present: dict[str, dict[Side, bool]] = defaultdict(dict)
    seats = Seat.objects.filter(game_id__in=visitors)
    columns = ("pk", "game_id", "game__version", "side", "player_id", "player__kind", "seen_at")
    for pk, game_id, version, side, player_id, kind, seen_at in seats.values_list(*columns):
        is_here = player_id is not None and player_id in visitors[game_id]
        if is_here and (seen_at is None or now - seen_at >= timings.PRESENCE_RENEWAL):
            renewals.append(pk)
        versions[game_id] = version
        present[game_id][Side(side)] = is_here or kind == "computer" or presence.is_fresh(seen_at, now)
    if renewals:
        Seat.objects.filter(pk__in=renewals).update(seen_at=now)
    return {game_id: Sighting(version, present[game_id]) for game_id, version in versions.items()}


def _read(game_ids: list[str]) -> list[tuple[StateJson, PresenceJson]]:
    return [(queries.state_of(t), presence.message(t, timezone.now())) for t in Table.load_many(game_ids)]


rooms = Rooms()
