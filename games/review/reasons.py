"""Finds why one line is worse than another, in terms that a player can see on the board."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from games.engine.advice import Line
from games.review.shapes import ReasonJson
from games.rules import Chance, Outcome, Rules, Side
from games.rules.tabula.state import BAR, OFF, point_name
from games.rules.tabula.state import State as TabulaState

_TURNS_COUNTED = 3  # The move, the reply, and the chance to take back.


@dataclass(frozen=True)
class _Step:
    side: Side
    turn: int  # From 1.
    move: str
    captures: list[str]
    after: Any

    @property
    def target(self) -> str:
        return self.move.rpartition("-")[2]


def find_reason(rules: Rules[Any, Any], state: Any, best: Line, tried: Line) -> ReasonJson | None:
    good, bad = list(_follow(rules, state, best)), list(_follow(rules, state, tried))
    if tried.ends_in and tried.score < 0:
        return _lost(rules, state, bad)
    if best.ends_in and best.score > 0:
        return _missed(rules, good)
    return _by_men(rules, good, bad) or _by_threat(rules, good, bad) or _by_lone_men(good, bad)


def _follow(rules: Rules[Any, Any], state: Any, line: Line) -> Iterator[_Step]:
    turn, mover = 0, None
    for text in line.moves:
        if isinstance(rules.turn(state), Chance | Outcome):
            return
        side, move = rules.side_to_move(state), rules.parse_move(state, text)
        turn, mover, captures = turn + (side != mover), side, list(rules.captures(state, move))
        state = rules.apply(state, move)
        yield _Step(side, turn, text, captures, state)


def _reason(kind: str, move: str = "", points: list[str] | None = None) -> ReasonJson:
    return {"kind": kind, "move": move, "points": points or []}


def _ending(rules: Rules[Any, Any], steps: list[_Step]) -> str:
    turn = rules.turn(steps[-1].after)
    return turn.reason if isinstance(turn, Outcome) else ""


def _lost(rules: Rules[Any, Any], state: Any, steps: list[_Step]) -> ReasonJson:
    ending, reply = _ending(rules, steps), next((step.move for step in steps if step.turn == 2), "")
    if ending == "king_escaped":
        exit_square = steps[-1].target
        was_open = exit_square in rules.marks(state).get("way_out", ())
        kind = "lets_king_run" if len(steps) > 2 else "leaves_way_open" if was_open else "opens_way"
        return _reason(kind, reply, [exit_square])
    if ending == "repetition":
        return _reason("repeats")
    if ending in ("king_captured", "exit_fort", "encircled", "mill", "no_moves") and reply:
        return _reason(f"allows_{ending}", reply)
    return _reason("loses", reply) if reply else _reason("loses_at_once")


def _missed(rules: Rules[Any, Any], steps: list[_Step]) -> ReasonJson:
    ending = _ending(rules, steps)
    if ending == "king_escaped":
        return _reason("missed_escape", steps[0].move, [steps[-1].target])
    return _reason(f"missed_{ending}" if ending in ("king_captured", "exit_fort") else "missed_win", steps[0].move)


def _gain(steps: list[_Step], turns: int) -> int:
    return sum(len(step.captures) * (1 if step.turn % 2 else -1) for step in steps if step.turn <= turns)


def _taken(steps: list[_Step], turn: int) -> list[str]:
    return [point for step in steps if step.turn == turn for point in step.captures]


def _by_men(rules: Rules[Any, Any], good: list[_Step], bad: list[_Step]) -> ReasonJson | None:
    turns = min(good[-1].turn, bad[-1].turn, _TURNS_COUNTED)
    if _gain(good, turns) <= _gain(bad, turns):
        return None
    if len(_taken(good, 1)) > len(_taken(bad, 1)):
        kind = "missed_mill" if "mill" in rules.marks(good[0].after) else "missed_capture"
        return _reason(kind, good[0].move, _taken(good, 1))
    if lost := _taken(bad, 2):
        reply = next(step for step in bad if step.turn == 2)
        return _reason("gives_mill" if "mill" in rules.marks(reply.after) else "loses_men", reply.move, lost)
    return None


def _by_threat(rules: Rules[Any, Any], good: list[_Step], bad: list[_Step]) -> ReasonJson | None:
    def has_way_out(steps: list[_Step]) -> bool:
        return len(steps) > 1 and "way_out" in rules.marks(steps[1].after)

    is_hunting = bad[0].side == rules.sides[0]
    return _reason("frees_king", bad[1].move) if is_hunting and has_way_out(bad) and not has_way_out(good) else None


def _by_lone_men(good: list[_Step], bad: list[_Step]) -> ReasonJson | None:
    if not isinstance(bad[-1].after, TabulaState):
        return None
    lone, lone_at_best = (_lone_men(steps[-1].after, steps[0].side) for steps in (bad, good))
    if len(lone) <= len(lone_at_best):
        return None
    return _reason("leaves_lone_men", points=[point for point in lone if point not in lone_at_best])


def _lone_men(state: TabulaState, side: Side) -> list[str]:
    """Those that an enemy has yet to pass."""
    view = state if state.side == side else state.handed_over()
    hindmost = max((point for point, count in enumerate(view.enemy) if count), default=OFF)
    return [point_name(side, point) for point in range(BAR - hindmost + 1, BAR) if view.own[point] == 1]
