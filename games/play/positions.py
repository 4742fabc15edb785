"""Positions, lines and trees of moves as the rules see them, with no game behind them."""

import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any, cast

from django.utils.translation import gettext as _

from accounts import rates
from accounts.refusal import Refusal
from games.play.refusals import game_over, refusal_for
from games.play.shapes import MoveJson, PositionJson, RecordedMoveJson, SceneJson
from games.rules import AnyRules, Chance, Choice, CommonEnding, IllegalMove, Outcome, Rules, Side
from games.rules.protocol import Move, State

LONGEST_MOVE = 100

_EMPTY_POINTS = re.compile(r"\.+")
REPLAY_MS = rates.Rate("position_ms", "50000/minute")  # Processor time, as one move may cost a hundred times another.


def describe(
    rules: Rules[State, Move], state: State, turn: Choice[Move] | Chance[Move] | Outcome, last: MoveJson | None
) -> PositionJson:
    legal = turn.moves if isinstance(turn, Choice) else turn.throws if isinstance(turn, Chance) else ()
    position, side = rules.format_position(state), rules.side_to_move(state)
    return {
        "position": position,
        "scene": scene_json(rules, position, side),
        "turn": "chance" if isinstance(turn, Chance) else side,
        "to_move": side,
        "legal": list(map(rules.format_move, legal)),
        "last": last,
        "repetitions": rules.repetitions(state),
        "marks": {kind: list(points) for kind, points in rules.marks(state).items()},
        "outcome": {"winner": turn.winner, "reason": turn.reason} if isinstance(turn, Outcome) else None,
    }


def scene_json(rules: AnyRules, position: str, side: Side) -> SceneJson:
    """As short as it can be, because a whole game has one for each move."""
    scene = rules.scene(position, side)
    fields = {
        "counts": {point: count for point, count in scene.counts.items() if count > 1},
        "dice": list(scene.dice),
        "held": scene.held,
        "removing": scene.removing,
        "prompt": scene.prompt,
        "button": scene.button,
    }
    pieces = _EMPTY_POINTS.sub(lambda run: str(len(run[0])), scene.pieces)
    return cast(SceneJson, {"pieces": pieces} | {name: value for name, value in fields.items() if value})


def start_json(rules: AnyRules) -> dict[str, object]:
    position, turn = rules.format_position(rules.start()), rules.side_to_move(rules.start())
    return {"position": position, "turn": turn, "scene": scene_json(rules, position, turn)}


def is_forced(turn: Choice[Any] | Chance[Any] | Outcome) -> bool:
    """A throw or a pass, which no player chooses."""
    return isinstance(turn, Chance) or (isinstance(turn, Choice) and turn.forced)


def is_final(turn: Choice[Any] | Chance[Any] | Outcome) -> bool:
    """Sites count repetitions and quiet turns differently, so a game from elsewhere may go on past those."""
    return isinstance(turn, Outcome) and turn.reason not in (CommonEnding.REPETITION, CommonEnding.QUIET_LIMIT)


def parse_move(rules: Rules[State, Move], state: State, text: str) -> Move:
    """Raises a Refusal that says why the move is illegal."""
    if len(text) > LONGEST_MOVE:
        raise Refusal("illegal_move", _("A move has at most %(most)d characters.") % {"most": LONGEST_MOVE}, 400)
    try:
        return rules.parse_move(state, text)
    except IllegalMove as error:
        raise refusal_for(error) from error


def as_json(rules: Rules[State, Move], state: State, move: Move, *, is_throw: bool = False) -> MoveJson:
    side = None if is_throw else rules.side_to_move(state)
    return {"side": side, "move": rules.format_move(move), "captures": list(rules.captures(state, move))}


def replay(
    rules: AnyRules, texts: Sequence[str], before_each: Callable[[], None]
) -> Iterator[tuple[str, Any, MoveJson | None]]:
    """Each move as the rules write it, the state after it, and the last move that a player chose."""
    state, last = rules.start(), None
    for number, text in enumerate(texts, start=1):
        before_each()
        try:
            if isinstance(turn := rules.turn(state), Outcome):
                raise game_over()
            move = parse_move(rules, state, text)
        except Refusal as refusal:
            raise Refusal(refusal.code, refusal.message, 400, move_number=number) from refusal
        state, last = rules.apply(state, move), last if is_forced(turn) else as_json(rules, state, move)
        yield rules.format_move(move), state, last


def after_moves(rules: AnyRules, texts: Sequence[str], before_each: Callable[[], None] = lambda: None) -> PositionJson:
    _text, state, last = deque(chain([("", rules.start(), None)], replay(rules, texts, before_each)), maxlen=1)[0]
    return describe(rules, state, rules.turn(state), last)


class NodeJson(RecordedMoveJson):
    scene: SceneJson
    parent: int
    turn: Side  # After the move.
    restarts: bool  # An imported game went on from here, past a limit at which ours would have ended.


class Tree:
    """An analysis board's moves and variations. Nodes are numbered from 1 as they are added. The start is 0."""

    def __init__(self, rules: AnyRules) -> None:
        self.nodes: list[NodeJson] = []
        self._rules = rules
        self._states = [rules.start()]

    def add_recorded(self, parent: int, text: str) -> None:
        """For a move that was played somewhere, which may be past one of our limits."""
        self._add(parent, text, is_recorded=True)

    def add_written(self, written: str, before_each: Callable[[], None]) -> None:
        """Each move follows the one before it, or node N if it comes after `@N`. A Refusal keeps the earlier moves."""
        parent = 0
        for word in written.split():
            before_each()
            if not word.startswith("@"):
                self._add(parent, word, is_recorded=False)
                parent = len(self.nodes)
            elif (parent := self.find(word[1:], -1)) < 0:
                raise Refusal("bad_request", _("The moves in this link cannot be read. Is it whole?"), 400)

    def find(self, number: str, default: int) -> int:
        is_node = number.isascii() and number.isdecimal() and len(number) < 9 and int(number) <= len(self.nodes)
        return int(number) if is_node else default

    def _add(self, parent: int, text: str, *, is_recorded: bool) -> None:
        rules, state = self._rules, self._states[parent]
        if isinstance(turn := rules.turn(state), Outcome):
            if is_final(turn) or not (parent and (is_recorded or self.nodes[parent - 1]["restarts"])):
                raise game_over()
            node = self.nodes[parent - 1]
            node["restarts"], state = True, rules.customise(None, node["position"], node["turn"]).start()
        move = parse_move(rules, state, text)
        played = as_json(rules, state, move, is_throw=isinstance(turn, Chance))
        self._states.append(after := rules.apply(state, move))
        position, side = rules.format_position(after), rules.side_to_move(after)
        scene = scene_json(rules, position, side)
        self.nodes.append(
            {**played, "position": position, "scene": scene, "parent": parent, "turn": side, "restarts": False}
        )
