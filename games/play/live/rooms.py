"""The games that have a socket open on this server."""

import asyncio
from collections import defaultdict
from collections.abc import Mapping, Set
from typing import Any

from django.utils import timezone

from games.play import chat, presence, statements, timings
from games.play.live import metrics
from games.play.live.database import in_database
from games.play.live.pushes import pushes
from games.play.live.room import Room, Snapshot, snapshot_of
from games.play.live.socket import Socket
from games.play.models import ChatLine
from games.play.shapes import PresenceJson
from games.play.table import Table
from games.rules import Side

# Looking at all rooms in one go would hold up the moves that arrive meanwhile.
_ROOMS_A_LOOK = 100
_ALL_LOOKS_S = 0.5


def game_topic(game_id: str) -> str:
    return f"game.{game_id}"


def push_state(table: Table, **kwargs: Any) -> None:
    pushes.publish(game_topic(table.game.id), snapshot_of(table))


def push_line(line: ChatLine, readers: list[int], **kwargs: Any) -> None:
    pushes.publish(game_topic(line.seat.game_id), {"type": "chat", "line": chat.line_json(line), "readers": readers})


def read_room(table: Table) -> tuple[Snapshot, PresenceJson]:
    return snapshot_of(table), presence.message(table, timezone.now())


class Rooms:
    def __init__(self) -> None:
        self._rooms: dict[str, Room] = {}

    def __len__(self) -> int:
        return len(self._rooms)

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
        game_ids = list(self._rooms)
        starts = range(0, len(game_ids), _ROOMS_A_LOOK)
        for start in starts:
            rooms = {game_id: self._rooms.get(game_id) for game_id in game_ids[start : start + _ROOMS_A_LOOK]}
            await _catch_up({game_id: room for game_id, room in rooms.items() if room and room.version >= 0})
            await asyncio.sleep(_ALL_LOOKS_S / len(starts))


async def _catch_up(rooms: Mapping[str, Room]) -> None:
    visitors = {game_id: {socket.player_id for socket in room.sockets} for game_id, room in rooms.items()}
    versions, present = await in_database(_look_round, visitors)
    behind = [
        game_id
        for game_id, version in versions.items()
        if version > rooms[game_id].version or rooms[game_id].lacks_presence(present[game_id])
    ]
    for game_id, (snapshot, attendance) in (await in_database(_read, behind) if behind else {}).items():
        room = rooms[game_id]
        room.show(snapshot)
        if room.lacks_presence(attendance["present"]):
            room.show_presence(attendance)


def _look_round(visitors: Mapping[str, Set[int | None]]) -> tuple[dict[str, int], dict[str, dict[Side, bool]]]:
    now = timezone.now()
    versions, renewals = {}, []
    present: dict[str, dict[Side, bool]] = defaultdict(dict)
    for seat in statements.glance_at_seats(visitors, now - timings.PRESENCE_LEASE, now - timings.PRESENCE_RENEWAL):
        is_here = seat.player_id is not None and seat.player_id in visitors[seat.game_id]
        if is_here and not seat.is_renewed:
            renewals.append(seat.id)
        versions[seat.game_id] = seat.version
        present[seat.game_id][Side(seat.side)] = is_here or bool(seat.is_present)
    if renewals:
        statements.renew_seats(renewals, now)
    return versions, present


def _read(game_ids: list[str]) -> dict[str, tuple[Snapshot, PresenceJson]]:
    return {table.game.id: read_room(table) for table in Table.load_many(game_ids)}


rooms = Rooms()
metrics.rooms.set_function(lambda: len(rooms))
