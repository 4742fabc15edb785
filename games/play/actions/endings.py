"""The ways in which a player or a deadline ends a game. Every ending goes through `finish`."""

from contextlib import suppress
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.refusal import Refusal
from games.live.quarantine import Quarantine
from games.play import presence
from games.play.actions.store import Overtaken, store, storing
from games.play.models import Game, Reason, Status
from games.play.signals import challenge_declined
from games.play.table import Table
from games.rules import Outcome, Side

ABORTED = Outcome(None, Reason.ABORTED)

_MOST_A_SWEEP = 200
_quarantine = Quarantine("deadlines")


def finish(table: Table, outcome: Outcome, now: datetime) -> None:
    """The caller stores the game, with whatever else belongs to the same change."""
    game = table.game
    game.remaining_ms = table.remaining_ms(now)
    game.status, game.paused_at, game.pause = Status.OVER, None, ""
    game.winner, game.reason = outcome.winner or "", outcome.reason
    table.offer = None
    game.ended_at = timezone.now()
    table.ends_now = True


def end(table: Table, outcome: Outcome, now: datetime) -> None:
    finish(table, outcome, now)
    store(table)


def resign(table: Table, side: Side, now: datetime) -> None:
    # Somebody who has not played loses no rating, unless the game is one that they had to play.
    if table.game.rated and table.allows("abort") and not _has_moved(table, side):
        abort(table, side, now)
    else:
        end(table, Outcome(table.other(side), Reason.RESIGNATION), now)


def abort(table: Table, side: Side, now: datetime) -> None:
    if table.is_playing:  # An invitation can always be withdrawn.
        table.check_allows("abort")
    if _has_moved(table, side):
        raise Refusal("cannot_abort", _("You have made a move, so it is too late to abort. You can resign."))
    end(table, ABORTED, now)


def _has_moved(table: Table, side: Side) -> bool:
    return table.game.moves.filter(side=side, forced=False).exists()


def decline_challenge(table: Table, now: datetime) -> None:
    """Declining one that has ended changes nothing."""
    if table.is_over:
        return
    finish(table, ABORTED, now)
    with storing(table):
        challenge_declined.send(Table, table=table, asker=next(filter(table.player, table.seats)))


def claim(table: Table, side: Side, *, win: bool, now: datetime) -> None:
    if not win:
        table.check_allows("draw")
    opens_at = presence.claim_opens_at(table)
    if side == table.to_move or opens_at is None:
        message = _("A claim needs a real-time game, with the clock of an absent opponent running.")
        raise Refusal("cannot_claim", message)
    if now < opens_at:
        raise Refusal("cannot_claim", _("Your opponent has not been away for long enough."))
    end(table, Outcome(side if win else None, Reason.ABANDONMENT), now)


def expire_if_due(table: Table, now: datetime) -> None:
    if table.game.deadline is not None and table.game.deadline <= now:
        end(table, _outcome_at_deadline(table), now)


def _outcome_at_deadline(table: Table) -> Outcome:
    if table.running:
        return Outcome(table.other(table.running), Reason.TIMEOUT)
    if table.must_move:
        return Outcome(table.other(table.must_move), Reason.ABANDONMENT if table.has_begun else Reason.NO_SHOW)
    if table.game.status == Status.WAITING or table.first_move_wait is not None:
        return ABORTED
    return Outcome(None, Reason.ABANDONMENT)


def sweep(now: datetime) -> None:
    """Ends the games whose deadline has passed. If two servers do, the conditional write lets only one win."""
    due = Game.objects.filter(deadline__lte=now).order_by("deadline")
    for game_id in _quarantine.batch(due, _MOST_A_SWEEP):
        with _quarantine.guard(game_id), suppress(Overtaken):
            expire_if_due(Table.load(game_id), now)
