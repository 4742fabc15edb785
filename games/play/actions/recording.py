"""Moves a game on in memory, and gives the rows that record it. The caller stores both together."""

import secrets
from typing import Any

from games.play import positions
from games.play.models import Move
from games.play.queries import played_json
from games.play.table import Table
from games.rules import Chance, Choice


def record_choice(table: Table, move: Any) -> list[Move]:
    """A player's move, and all that is forced after it."""
    chosen = _record(table, move, forced=False)
    table.game.last = played_json(chosen)
    return [chosen, *_record_forced(table)]


def record_opening(table: Table) -> list[Move]:
    """Whatever is forced before the first choice."""
    return _record_forced(table) if positions.is_forced(table.turn) else []


def _record_forced(table: Table) -> list[Move]:
    rows = []
    while isinstance(turn := table.turn, Chance) or (isinstance(turn, Choice) and turn.forced):
        [move] = secrets.SystemRandom().choices(turn.throws, turn.weights) if isinstance(turn, Chance) else turn.moves
        rows.append(_record(table, move, forced=True))
    table.game.forced = [played_json(row) for row in rows]
    table.game.turn_id += 1
    return rows


def _record(table: Table, move: Any, *, forced: bool) -> Move:
    game, rules = table.game, table.rules
    played = positions.as_json(rules, table.state, move, is_throw=isinstance(table.turn, Chance))
    table.set_state(rules.apply(table.state, move))
    game.ply += 1
    return Move(
        game_id=game.pk,
        number=game.ply,
        turn_id=game.turn_id,
        side=played["side"] or "",
        forced=forced,
        text=played["move"],
        captures=played["captures"],
        position=rules.format_position(table.state),
        played_at=game.turn_started_at,
    )


def save(table: Table, rows: list[Move]) -> None:
    for row in rows:
        row.remaining_ms = table.game.remaining_ms
    Move.objects.bulk_create(rows)
