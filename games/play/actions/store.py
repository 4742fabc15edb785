"""The one conditional write that decides between actions that race."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from games.play import timings
from games.play.downtime import pulse
from games.play.models import Game, Status
from games.play.signals import game_changed, game_finished
from games.play.table import Table

_CHANGING = (
    "status",
    "version",
    "turn_id",
    "ply",
    "state",
    "turn",
    "last",
    "forced",
    "sides_begun",
    "remaining_ms",
    "lag_quota_ms",
    "turn_started_at",
    "deadline",
    "computer_due_at",
    "offer",
    "draw_offered_at_ply",
    "rematch_id",
    "winner",
    "reason",
    "ended_at",
)


class Overtaken(Exception):
    """The game changed after it was read, so nothing was written."""


def until_stored(game_id: str, change: Callable[[Table], None]) -> Table:
    """Runs `change` on the game as it stands, and again if another change got there first."""
    pulse.catch_up()
    while True:
        table = Table.load(game_id)
        try:
            change(table)
        except Overtaken:
            continue
        return table


@contextmanager
def storing(table: Table) -> Iterator[None]:
    """Writes the game if nobody else has since it was read. The block's writes share the transaction."""
    game = table.game
    read_version = game.version
    game.version += 1
    schedule(table)
    with transaction.atomic():
        values = {name: getattr(game, name) for name in _CHANGING}
        if not Game.objects.filter(pk=game.pk, version=read_version).update(**values):
            raise Overtaken
        yield
        if table.ends_now:
            table.ends_now = False
            game_finished.send(Table, table=table)
        announce(table)


def store(table: Table) -> None:
    with storing(table):
        pass


def announce(table: Table, signal: Signal = game_changed) -> None:
    def send() -> None:
        signal.send_robust(Table, table=table)

    transaction.on_commit(send)


def schedule(table: Table) -> None:
    """Sets the columns that the sweeps look at."""
    now = timezone.now()
    table.game.deadline = _deadline(table, now)
    computers_turn = table.is_playing and table.is_computer(table.to_move)
    table.game.computer_due_at = (table.game.computer_due_at or now) if computers_turn else None


def _deadline(table: Table, now: datetime) -> datetime | None:
    game, clock = table.game, table.clock
    if game.status == Status.OVER:
        return None
    if game.status == Status.WAITING:
        return game.turn_started_at + timings.INVITATION_LIFE
    if clock and table.running:
        return game.turn_started_at + clock.until_flag(table.running)
    if clock and not table.has_begun and game.paired and clock.control.is_real_time:
        return game.turn_started_at + timings.PAIRED_FIRST_MOVE_WAIT
    if clock and not table.has_begun:
        return game.turn_started_at + max(timings.FIRST_MOVE_WAIT, timedelta(days=clock.control.days))
    return now + timings.IDLE_LIFE
