"""The room of a game: its state, who is present, and its chat."""

import time
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, Self, TypedDict

from django.utils import timezone
from prometheus_client import Gauge
from pydantic_core import to_json

from games.live.quarantine import Quarantine
from games.live.rooms import Room, Rooms
from games.live.socket import Socket
from games.play import chat, presence, queries, statements
from games.play.models import ChatLine
from games.play.shapes import PresenceJson
from games.play.table import Table
from games.rules import Side

_quarantine = Quarantine("open games")


class Snapshot(TypedDict):
    """A state, written as JSON once for all its readers. Only the clocks change while it is kept."""

    type: Literal["snapshot"]
    version: int
    remaining_ms: dict[Side, int] | None
    running: Side | None
    rest: str
    changes: str | None  # For `Table.follow`.


class GameUpdate(NamedTuple):
    snapshot: Snapshot
    presence: PresenceJson


def snapshot_of(table: Table) -> Snapshot:
    state: dict[str, Any] = dict(queries.state_of(table))
    return Snapshot(
        type="snapshot",
        version=state["version"],
        remaining_ms=state.pop("remaining_ms"),
        running=state["running"],
        rest=to_json(state).decode(),
        changes=table.changed_by_move,
    )


def update_of(table: Table) -> GameUpdate:
    return GameUpdate(snapshot_of(table), presence.message(table, timezone.now()))


class GameRoom(Room[int, GameUpdate]):
    """Knows the version that each socket was last sent. It keeps the newest state, to answer pings from memory."""

    trusts_pushes = holds_presence = True

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self.version = -1
        self.table: Table | None = None  # As the last action on this server left it, and the moves pushed since.
        self._snapshot: Snapshot
        self._snapshot_at = 0.0
        self._present: dict[Side, bool] = {}
        self._presence_version = -1

    @classmethod
    def read(cls, rooms: Mapping[Self, Sequence[Socket]]) -> dict[Self, GameUpdate]:
        """Also takes attendance. Only a game that has changed is loaded."""
        by_id, behind = {room.key: room for room in rooms}, set()
        visitors = {room.key: {socket.player_id for socket in sockets} for room, sockets in rooms.items()}
        for game_id, (version, present, lapsing) in presence.take_attendance(visitors).items():
            room = by_id[game_id]
            if rooms[room] and (version > room.version or room._lacks_presence(present)):
                behind.add(game_id)
            if lapsing or game_id in behind:  # A lease lapses with no push, and a game may fail to load.
                room.is_due = True
        updates = {}
        for table in Table.load_many(key for key in behind if not _quarantine.holds(key)) if behind else ():
            with _quarantine.guard(table.game.id):
                updates[by_id[table.game.id]] = update_of(table)
        return updates

    @classmethod
    def suspects(cls, rooms: Sequence[Self]) -> list[Self]:
        versions = dict(statements.read_versions([room.key for room in rooms]))
        return [room for room in rooms if versions.get(room.key, -1) > room.version]

    def admit(self, socket: Socket, update: GameUpdate) -> None:
        self.is_due = True
        self.answer(socket, update.snapshot)
        is_news = update.presence["present"] != self._present
        self._send_presence(update.presence, *(self.sockets if is_news else [socket]))

    def show(self, update: GameUpdate) -> None:
        self._show_state(update.snapshot)
        if self._lacks_presence(update.presence["present"]):
            self._send_presence(update.presence, *self.sockets)

    def apply(self, push: Any) -> bool:
        if push["type"] == "snapshot":
            if push["version"] > self.version:  # One that Redis held up would set the clocks back.
                self._show_state(push)
            if self.table and push["changes"] and self.table.game.version == push["version"] - 1:
                self.table.follow(push["changes"])
            self.is_due |= not all(self._present.values())
        elif push["type"] == "presence":
            self.is_due = True
        elif push["type"] == "chat":
            for socket in self.sockets:
                if socket.player_id in push["readers"]:
                    socket.post(push["line"])
        return True

    def answer(self, socket: Socket, snapshot: Snapshot) -> None:
        """Shows a state, and sends it to this socket even if it has that version already."""
        self.sockets[socket] = -1
        self._show_state(snapshot)

    def _show_state(self, snapshot: Snapshot) -> None:
        """Sends the newest state to every socket that lacks it. An older snapshot than the room's is dropped."""
        if snapshot["version"] >= self.version:
            self._snapshot, self._snapshot_at, self.version = snapshot, time.monotonic(), snapshot["version"]
        self.send_state(*(socket for socket, version in self.sockets.items() if version < self.version))

    def send_state(self, *sockets: Socket) -> None:
        text = f'{self._snapshot["rest"][:-1]},"remaining_ms":{to_json(self.remaining_ms()).decode()}}}'
        for socket in sockets:
            self.sockets[socket] = self.version
            socket.post(text)

    def remaining_ms(self) -> dict[Side, int] | None:
        remaining_ms, running = self._snapshot["remaining_ms"], self._snapshot["running"]
        if remaining_ms is None or running is None:
            return remaining_ms
        left_ms = max(remaining_ms[running] - round((time.monotonic() - self._snapshot_at) * 1000), 0)
        return remaining_ms | {running: left_ms}

    def take_table(self) -> Table | None:
        """An action changes the table in another thread, so only one action at a time may have it."""
        table, self.table = self.table, None
        return table if table and table.game.version == self.version else None

    def _send_presence(self, message: PresenceJson, *sockets: Socket) -> None:
        self._present, self._presence_version = message["present"], self.version
        for socket in sockets:
            socket.post(message)

    def _lacks_presence(self, present: Mapping[Side, bool]) -> bool:
        # While somebody is away, each change of the game can move the time for a claim.
        return present != self._present or (not all(present.values()) and self._presence_version != self.version)


rooms = Rooms(presence.TOPIC, GameRoom)
Gauge("hnefatafl_rooms", "Games with a socket open").set_function(rooms.__len__)


def push_state(table: Table, **kwargs: Any) -> None:
    rooms.publish(table.game.id, snapshot_of(table), is_stored=True)


def push_line(line: ChatLine, readers: list[int], **kwargs: Any) -> None:
    rooms.publish(line.seat.game_id, {"type": "chat", "line": chat.line_json(line), "readers": readers})
