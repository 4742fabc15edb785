"""Draws, takebacks and rematches: one side offers, and the other answers."""

from datetime import datetime
from itertools import groupby

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import rates
from accounts.refusal import Refusal
from games.play import allowances, timings
from games.play.actions import takebacks
from games.play.actions.creating import Terms, open_game
from games.play.actions.endings import end
from games.play.actions.store import store
from games.play.messages import OfferKind
from games.play.table import Table
from games.rules import Outcome, Side


def offer(table: Table, side: Side, kind: OfferKind, now: datetime) -> None:
    game, other = table.game, table.other(side)
    if game.offer == {"kind": kind, "by": side} or (kind == "rematch" and game.rematch_id):
        return
    if kind == "rematch":
        _allow_rematch(table, side)
    if game.offer == {"kind": kind, "by": other}:
        _grant(table, other, kind, now)
    elif table.is_one_screen or (table.is_computer(other) and kind != "draw"):
        _grant(table, side, kind, now)
    else:
        if kind == "draw":
            _count_draw_offer(table, side)
        elif kind == "takeback":
            takebacks.moves_kept(table, side)  # Refuses what could not be granted.
        if game.offer == {"kind": "draw", "by": other}:
            # It is pushed aside rather than declined, so its maker may offer it again.
            game.draw_offered_at_ply = {by: ply for by, ply in game.draw_offered_at_ply.items() if by != other}
        # The computer declines a draw at once.
        game.offer = None if table.is_computer(other) else {"kind": kind, "by": side}
        store(table)


def accept(table: Table, side: Side, kind: OfferKind, now: datetime) -> None:
    if kind == "rematch" and table.game.rematch_id:
        return
    if table.game.offer != {"kind": kind, "by": table.other(side)}:
        raise _no_offer()
    if kind == "rematch":
        _allow_rematch(table, side)
    _grant(table, table.other(side), kind, now)


def decline(table: Table, kind: OfferKind) -> None:
    """From the side that made the offer, this withdraws it."""
    if not table.game.offer or table.game.offer["kind"] != kind:
        raise _no_offer()
    table.game.offer = None
    store(table)


def _no_offer() -> Refusal:
    return Refusal("no_offer", _("There is no such offer to answer."))


def _allow_rematch(table: Table, side: Side) -> None:
    """Asked again on accepting, as any number of offers may stand at once."""
    player, opponent = table.player(side), table.player(table.other(side))
    assert player is not None
    assert opponent is not None
    allowances.check_room(player)
    allowances.check_opponents_room(opponent)
    rates.spend("game", player.pk)


def _count_draw_offer(table: Table, side: Side) -> None:
    game, between = table.game, timings.TURNS_BETWEEN_DRAW_OFFERS
    if side in game.draw_offered_at_ply:
        since = game.moves.filter(number__gt=game.draw_offered_at_ply[side]).values_list("side", flat=True)
        if sum(1 for mover, _steps in groupby(since) if mover) < between:
            raise Refusal("too_soon", _("You can offer a draw once in %(turns)d turns.") % {"turns": between})
    game.draw_offered_at_ply = game.draw_offered_at_ply | {side: game.ply}


def _grant(table: Table, asker: Side, kind: OfferKind, now: datetime) -> None:
    if kind == "draw":
        end(table, Outcome(None, "agreement"), now)
    elif kind == "takeback":
        takebacks.take_back(table, asker)
    else:
        _rematch(table)


@transaction.atomic
def _rematch(table: Table) -> None:
    # If the old game's write is overtaken, the new game is rolled back with it.
    game = table.game
    terms = Terms(game.variant, table.rules, table.control, game.rated)
    game.rematch = open_game(terms, {side: table.player(table.other(side)) for side in table.seats}).game
    game.offer = None
    store(table)
