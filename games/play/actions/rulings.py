"""What an umpire can do to one game. The caller decides who may, and can do so inside its own transaction."""

from collections.abc import Callable
from copy import copy
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.refusal import Refusal
from games.play import timings
from games.play.actions.endings import end, expire_if_due
from games.play.actions.moving import store_gift
from games.play.actions.store import store, storing, until_stored
from games.play.models import Pause, Reason
from games.play.refusals import game_over, no_clock, not_started
from games.play.signals import result_changed
from games.play.table import Table
from games.rules import Outcome, Side


def adjudicate(game_id: str, winner: Side | None, *, only_if_playing: bool = False) -> Table:
    """With no winner it is a draw. A finished game's result is changed."""

    def change(table: Table, now: datetime) -> None:
        if winner is not None:
            _check_side(table, winner)
        if table.is_playing or not only_if_playing:
            _decide(table, Outcome(winner, Reason.ADJUDICATION), now)

    return _rule(game_id, change)


def forfeit(game_id: str, loser: Side, *, only_if_playing: bool = False) -> Table:
    def change(table: Table, now: datetime) -> None:
        _check_side(table, loser)
        if table.is_playing or not only_if_playing:
            _decide(table, Outcome(table.other(loser), Reason.FORFEIT), now)

    return _rule(game_id, change)


def annul(game_id: str, *, only_if_playing: bool = False) -> Table:
    def change(table: Table, now: datetime) -> None:
        if table.is_playing or not only_if_playing:
            _decide(table, Outcome(None, Reason.ANNULLED), now)

    return _rule(game_id, change)


def pause(game_id: str, cause: Pause = Pause.UMPIRE) -> Table:
    return _rule(game_id, lambda table, now: hold(table, cause, now))


def hold(table: Table, cause: Pause, now: datetime) -> None:
    """A game that is paused already stays so, for the new cause."""
    game = table.game
    if table.is_playing and game.pause != cause:
        game.paused_at, game.pause = game.paused_at or now, cause
        store(table)


def resume(game_id: str, cause: Pause = Pause.UMPIRE) -> Table:
    def change(table: Table, now: datetime) -> None:
        game = table.game
        if game.paused_at is None or game.pause != cause:
            return
        game.turn_started_at += now - game.paused_at
        game.paused_at, game.pause = None, ""
        with storing(table):
            # Or victory could be claimed at once over a player who had stepped away during the pause.
            just_left = now - timings.PRESENCE_LEASE
            game.seats.exclude(seen_at__gt=just_left).update(seen_at=just_left)

    return _rule(game_id, change)


def add_time(game_id: str, side: Side, seconds: int) -> Table:
    """Adds to the side's clock, and to the wait for its first move."""

    def change(table: Table, now: datetime) -> None:
        _check_side(table, side)
        _lengthen(table, side, seconds * 1000)

    return _rule(game_id, change)


def _lengthen(table: Table, side: Side, ms: int) -> None:
    game, clock = table.game, table.clock
    if ms <= 0:
        raise Refusal("bad_time", _("Give at least one second."), 400)
    if table.is_over:
        raise game_over()
    if table.first_move_wait is not None and side not in game.sides_begun:
        extra_ms = game.extra_wait_ms or {}
        game.extra_wait_ms = extra_ms | {side: min(extra_ms.get(side, 0) + ms, timings.MOST_REMAINING_MS)}
    elif clock is None:
        raise no_clock()
    if clock:
        store_gift(table, side, clock.plus(side, ms))
    else:
        store(table)


def _rule(game_id: str, change: Callable[[Table, datetime], None]) -> Table:
    def checked(table: Table) -> None:
        if not all(map(table.player, table.seats)):
            raise not_started()
        # A flag that has fallen stands, whether or not a sweep has come to it yet.
        expire_if_due(table, now := timezone.now())
        change(table, now)

    return until_stored(game_id, checked)


def _check_side(table: Table, side: Side) -> None:
    if side not in table.seats:
        raise Refusal("bad_side", _("The side must be one of: %(sides)s.") % {"sides": ", ".join(table.seats)}, 400)


def _decide(table: Table, outcome: Outcome, now: datetime) -> None:
    game, result = table.game, (outcome.winner or "", outcome.reason)
    if not table.is_over:
        end(table, outcome, now)
    elif result != (game.winner, game.reason):
        before = Table(copy(game), map(copy, table.seats.values()))
        game.winner, game.reason = result
        with storing(table):
            result_changed.send(Table, table=table, before=before)
