"""The one conditional write that decides between actions that race."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

from django.db import OperationalError, transaction
from django.dispatch import Signal
from django.utils import timezone

from games.live.messages import with_action_id
from games.play import downtime, statements, timings
from games.play.models import Game, Move, Seat, Status
from games.play.signals import game_changed, game_finished
from games.play.table import Table


class Overtaken(Exception):
    """The game changed after it was read, so nothing was written."""


def until_stored(game_id: str, change: Callable[[Table], None], remembered: Table | None = None) -> Table:
    """Runs `change` on the game as it stands, and again if another change got there first.

    A `remembered` table saves the first read. If it is out of date, its write is overtaken like any other.
    """
    downtime.monitor.beat_if_overdue()
    table = remembered or Table.load(game_id)
    while True:
        try:
            change(table)
        except Overtaken:
            table = Table.load(game_id)
        except OperationalError:
            downtime.monitor.note_refusal()
            raise
        else:
            return table


@contextmanager
def once(table: Table, seat: Seat, action_id: str | None) -> Iterator[None]:
    """Stores an action's id in the block's transaction. Raises Overtaken if a copy of the action got there first."""
    if action_id is None:
        yield
        return
    with transaction.atomic():
        # Chat does not raise the version, so copies need a lock. Endings lock the game first, so we do too.
        Game.objects.select_for_update(no_key=True).values("pk").get(pk=table.game.pk)
        seat.refresh_from_db(fields=["action_ids"])
        if action_id in seat.action_ids:
            raise Overtaken
        Seat.objects.filter(pk=seat.pk).update(action_ids=with_action_id(seat.action_ids, action_id))
        yield


@contextmanager
def storing(table: Table, moves: Sequence[Move] = ()) -> Iterator[None]:
    """As `store`, and the block's writes share the transaction."""
    with transaction.atomic():
        _write(table, moves)
        yield
        if table.ends_now:
            table.ends_now = False
            game_finished.send(Table, table=table)
        announce(table)


def store(table: Table, moves: Sequence[Move] = ()) -> None:
    """Writes the game and its new moves, if nobody else has since it was read."""
    if table.ends_now:
        with storing(table, moves):
            return
    _write(table, moves)
    announce(table)


def _write(table: Table, moves: Sequence[Move]) -> None:
    game = table.game
    game.version += 1
    schedule(table)
    for move in moves:
        move.remaining_ms, move.reserves = game.remaining_ms, game.reserves
    before, table.as_stored = table.as_stored, statements.snapshot(game)
    if (changes := statements.write_game(game, before, table.as_stored, moves)) is None:
        raise Overtaken
    # Other actions may change the seats too.
    table.changed_by_move = changes if moves and not moves[0].forced and table.is_playing else None


def announce(table: Table, signal: Signal = game_changed) -> None:
    transaction.on_commit(lambda: signal.send_robust(Table, table=table))


def schedule(table: Table) -> None:
    """Sets the columns that the sweeps look at."""
    now = timezone.now()
    computers_turn = table.is_playing and table.is_computer(table.to_move) and not table.is_paused
    if not (computers_turn and table.game.computer_due_at):  # A move or a takeback has cleared the due time.
        table.game.computer_stall = ""
    table.game.deadline = _deadline(table, now)
    table.game.computer_due_at = (table.game.computer_due_at or now) if computers_turn else None


def _deadline(table: Table, now: datetime) -> datetime | None:
    game, clock = table.game, table.clock
    if game.status == Status.OVER:
        return None
    if game.status == Status.WAITING:
        return game.turn_started_at + timings.INVITATION_LIFE
    if game.paused_at:
        return timings.NEVER
    if game.computer_stall:  # The player must not lose the game because the computer cannot move.
        return now + timings.IDLE_LIFE
    if clock and table.running:
        return game.turn_started_at + clock.until_flag(table.running)
    if (wait := table.first_move_wait) is not None:
        return game.turn_started_at + wait
    if table.must_move:
        # From the turn's start, or the side to move could stall for ever by making offers.
        return game.turn_started_at + timings.IDLE_LIFE
    return now + timings.IDLE_LIFE
