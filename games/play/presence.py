"""Who is at the board. A socket's server holds the seat. A request leases it for some seconds."""

from collections.abc import Mapping, Sequence, Set
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from games.live.pushes import SERVER_ID, pushes
from games.play import attendance, statements, timings
from games.play.clock import milliseconds
from games.play.models import Seat
from games.play.shapes import PresenceJson
from games.play.signals import game_opened
from games.play.table import Table
from games.rules import Side

TOPIC = "game"


class Attendance(NamedTuple):
    version: int
    present: dict[Side, bool]
    lapsing: set[Side]  # Present for now, but no server holds their seat.


def visit(table: Table, player_id: int | None, *, by_socket: bool = False) -> None:
    """For somebody who opens the game, by its page, its route or its socket."""
    if sides := table.sides_of(player_id):
        if by_socket:
            # The seat's holder may be the server that this player has just lost. Its room will hold it afresh.
            _note_seen(table, [table.seats[side] for side in sides])
        else:
            renew(table, player_id)
        game_opened.send(Table, table=table, sides=sides)


def renew(table: Table, player_id: int | None) -> None:
    """Notes that the player is here, unless that is known."""
    since = timezone.now() - timings.PRESENCE_RENEWAL
    seats = [table.seats[side] for side in table.sides_of(player_id)]
    if stale := [seat for seat in seats if (seat.seen_at or since) <= since]:
        _note_seen(table, stale)


def _note_seen(table: Table, seats: Sequence[Seat]) -> None:
    now = timezone.now()
    Seat.objects.filter(pk__in=[seat.pk for seat in seats]).update(seen_at=now, held_by=None)
    for seat in seats:
        seat.seen_at, seat.held_by = now, None
    _announce(table.game.id)


def _announce(game_id: str) -> None:
    transaction.on_commit(lambda: pushes.publish(f"{TOPIC}.{game_id}", {"type": "presence"}))


def take_attendance(visitors: Mapping[str, Set[int | None]]) -> dict[str, Attendance]:
    """Holds the seats of the players who have a socket here, by game, and releases those of players who have left."""
    now, games = timezone.now(), dict[str, Attendance]()
    arrived, left = [], {}
    for seat in statements.read_presence(visitors, now - timings.PRESENCE_LEASE, timings.HELD):
        game = games.setdefault(seat.game_id, Attendance(seat.version, {}, set()))
        is_here = seat.player_id is not None and seat.player_id in visitors[seat.game_id]
        if is_here and not seat.is_held:
            arrived.append(seat.id)
        elif not is_here and seat.held_by == SERVER_ID:
            left[seat.id] = seat.game_id
        game.present[seat.side] = bool(is_here or seat.is_present or seat.is_computer)
        if seat.id in left or (game.present[seat.side] and not (seat.is_held or seat.is_computer)):
            game.lapsing.add(seat.side)
    if arrived:
        statements.hold_seats(arrived, SERVER_ID, timings.HELD)
    for seat_id, game_id in left.items():  # One at a time, or it could deadlock with a game that is being rated.
        attendance.release(Seat.objects.filter(pk=seat_id, held_by=SERVER_ID), now)
        _announce(game_id)
    return games


def claim_opens_at(table: Table) -> datetime | None:
    """When the side to move will have been away for too long, if nothing more is heard from them."""
    side, clock = table.running, table.clock
    if side is None or clock is None or not clock.control.is_real_time or table.is_one_screen:
        return None
    started_at = table.game.turn_started_at
    away_since = max(table.seats[side].seen_at or started_at, started_at)
    remaining = timedelta(milliseconds=clock.read(side, table.elapsed_ms(away_since))[side])
    return away_since + max(timings.CLAIM_AFTER, remaining * timings.CLAIM_AFTER_SHARE)


def message(table: Table, now: datetime) -> PresenceJson:
    since = now - timings.PRESENCE_LEASE
    present = {side: table.is_computer(side) or (seat.seen_at or since) > since for side, seat in table.seats.items()}
    opens_at = None if present[table.to_move] else claim_opens_at(table)
    claim_in_ms = max(milliseconds(opens_at - now), 0) if opens_at else None
    return {"type": "presence", "present": present, "claim_in_ms": claim_in_ms}
