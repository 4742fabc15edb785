"""A room is this server's sockets that watch one thing, such as a game or the lobby.

The database is the truth, and a push is only a hint. So a room is also read from the database once a second. A kind
whose every change has a push is read only when one may have been lost, and is checked twice a minute.

For a new kind of room, subclass `Room`, make one `Rooms` of it, and declare that object's `run` as a service.
"""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Generic, Self, TypeVar

from games.live.database import in_database
from games.live.loops import forever
from games.live.pushes import pushes
from games.live.servers import roll
from games.live.sleep import while_awake
from games.live.socket import Socket

Sent = TypeVar("Sent")
Update = TypeVar("Update")
RoomT = TypeVar("RoomT", bound="Room[Any, Any]")

# Reading all rooms at once would hold up the moves that arrive meanwhile, so batches are spread over the second.
_BATCH = 250
_SPREAD_S = 0.7
_REST_S = 0.1  # Between reads that were asked for, so that a burst of pushes costs only a few.
_CHECK_EVERY_S = 30
_SUBSCRIBED_WITHIN_S = 1.5  # Until then, a new room may miss other servers' pushes.


class Room(ABC, Generic[Sent, Update]):
    trusts_pushes = False  # If so, the room is read only while `is_due`.
    holds_presence = False  # If so, it is read after a member leaves, even if that was the last.

    def __init__(self, key: str) -> None:
        self.key = key
        self.opened_at = time.monotonic()
        self.is_due = True  # To be read within a second.
        self.sockets: dict[Socket, Sent] = {}  # The members, and what each has been sent so far.
        self.holders = 0  # The members, and the sockets that are not admitted yet.

    @classmethod
    @abstractmethod
    def read(cls, rooms: Mapping[Self, Sequence[Socket]]) -> Mapping[Self, Update]:
        """Returns an update for each of the rooms that needs one.

        It runs in a database thread, so each room comes with a copy of its members to use in place of `sockets`.
        """

    @abstractmethod
    def show(self, update: Update) -> None:
        """Sends each member what it lacks. Members may have come or gone since the update was read."""

    def apply(self, push: Any) -> bool:
        """Shows a push that carries its own news, and returns True. Otherwise the room is read from the database."""
        return False

    @classmethod
    def suspects(cls, rooms: Sequence[Self]) -> Sequence[Self]:
        """Those that may be out of date, if there is a cheap way to tell. It runs in a database thread."""
        return rooms

    def doubt(self) -> None:
        """It may have missed a push."""
        self.is_due = True


class Rooms(Generic[RoomT]):
    """All the open rooms of one kind. Their topics begin with `name`, which has no dot."""

    def __init__(self, name: str, kind: type[RoomT]) -> None:
        self._name, self._kind = name, kind
        self._rooms: dict[str, RoomT] = {}
        self._closed: set[RoomT] = set()  # They await their last read.
        self._doubts_settled = -1
        self._stale: set[RoomT] = set()
        self._has_stale = asyncio.Event()
        self._reading = asyncio.Lock()  # Or an older read could be shown after a newer one.

    def __len__(self) -> int:
        return len(self._rooms)

    def publish(self, key: str, push: Mapping[str, Any], *, is_stored: bool = False) -> None:
        """To that room on every server. Call it after the commit, from any thread."""
        pushes.publish(self._topic(key), push, is_stored=is_stored)

    def open(self, key: str, socket: Socket) -> RoomT:
        """Keeps the room open until the socket closes.

        The socket is sent nothing until the caller adds it to the room's `sockets`. So the caller can open the room,
        then read from the database whether the socket may watch, and miss no push in between.
        """
        if (room := self._rooms.get(key)) is None:
            room = self._rooms[key] = self._kind(key)
            pushes.listen(self._topic(key), self._receive)
        room.holders += 1
        socket.on_close.callback(self._release, room, socket)
        return room

    def _release(self, room: RoomT, socket: Socket) -> None:
        room.sockets.pop(socket, None)
        room.holders -= 1
        room.is_due |= room.holds_presence
        if not room.holders:
            if room.holds_presence:
                self._closed.add(room)
            del self._rooms[room.key]
            pushes.stop_listening(self._topic(room.key), self._receive)

    def _topic(self, key: str) -> str:
        return f"{self._name}.{key}" if key else self._name

    def _receive(self, topic: str, push: Any) -> None:
        room = self._rooms[topic.partition(".")[2]]
        if not room.apply(push):
            self.catch_up_soon(room)

    def catch_up_soon(self, room: RoomT) -> None:
        self._stale.add(room)
        self._has_stale.set()

    async def run(self) -> None:
        regular = while_awake(1, self.catch_up_due), while_awake(_CHECK_EVERY_S, self.check_all)
        await asyncio.gather(*regular, forever(self.catch_up_stale))

    async def check_all(self) -> None:
        """For a change that raised no doubt, such as one made by hand in the database."""
        if self._rooms:
            for room in await in_database(self._kind.suspects, list(self._rooms.values())):
                room.doubt()

    async def catch_up_due(self) -> None:
        now = time.monotonic()
        is_all, self._doubts_settled = roll.is_cut_off or pushes.doubts != self._doubts_settled, pushes.doubts
        for room in self._rooms.values():
            if is_all or now - room.opened_at < _SUBSCRIBED_WITHIN_S:
                room.doubt()
        await self._catch_up([*self._closed, *(room for room in self._rooms.values() if room.is_due)], _SPREAD_S)

    async def catch_up_stale(self) -> None:
        await self._has_stale.wait()
        self._has_stale.clear()
        stale, self._stale = self._stale, set()
        await self._catch_up(stale, _REST_S)

    async def _catch_up(self, which: Collection[RoomT], pauses_s: float) -> None:
        rooms = list(which)
        batches = [rooms[start : start + _BATCH] for start in range(0, len(rooms), _BATCH)]
        for batch in batches:
            try:
                async with self._reading:
                    await self._read(batch)
            except Exception:
                self._doubts_settled = -1
                raise
            await asyncio.sleep(pauses_s / len(batches))

    async def _read(self, batch: Sequence[RoomT]) -> None:
        closed = self._closed.intersection(batch)
        # If a room has been opened again, the new one does the old one's last read.
        last = {room.key: room for room in closed if room.key not in self._rooms}
        members = {room: list(room.sockets) for room in (*last.values(), *(room for room in batch if room.sockets))}
        for room in members:
            room.is_due = not room.trusts_pushes
        if members:
            for room, update in (await in_database(self._kind.read, members)).items():
                room.show(update)
        self._closed -= closed
