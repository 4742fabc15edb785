"""Undoing a side's last turn, and whatever followed it."""

from dataclasses import replace
from itertools import groupby

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.refusal import Refusal
from games.play import positions
from games.play.actions.store import storing
from games.play.clock import Clock
from games.play.models import Move
from games.play.table import Table
from games.rules import Side


def moves_kept(table: Table, side: Side) -> list[Move]:
    """The moves that stand once `side` has its last turn back. On one screen, that is anyone's last turn."""
    if table.game.rated:
        raise Refusal("cannot_take_back", _("There are no takebacks in a rated game."))
    turns = [list(steps) for _side, steps in groupby(table.game.moves.all(), key=lambda move: move.side)]
    while turns:
        if turns.pop()[0].side == side or table.is_one_screen:
            return [move for steps in turns for move in steps]
    raise Refusal("cannot_take_back", _("You have no move to take back."))


def take_back(table: Table, side: Side) -> None:
    game, rules = table.game, table.rules
    kept = moves_kept(table, side)
    state, last = rules.start(), None
    for move in kept:
        state, last = positions.step(rules, state, move.text)
    table.set_state(state)
    game.last, game.ply, game.turn_id = last, len(kept), game.turn_id + 1
    game.sides_begun = list(dict.fromkeys(move.side for move in kept))
    game.draw_offered_at_ply = {by: min(ply, game.ply) for by, ply in game.draw_offered_at_ply.items()}
    game.turn_started_at, game.offer, game.computer_due_at = timezone.now(), None, None
    if clock := table.clock:
        earlier = kept[-1].remaining_ms if kept else Clock.full(clock.control, rules.sides).remaining_ms
        table.set_clock(replace(clock, remaining_ms=earlier))
    with storing(table):
        game.moves.filter(number__gt=game.ply).delete()
