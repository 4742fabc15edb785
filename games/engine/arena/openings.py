"""A game's first moves: read from a file, or drawn at random."""

import re
from collections.abc import Mapping
from pathlib import Path
from random import Random

from games.engine.arena.game import format_move
from games.engine.arena.terms import MatchError, Opening, tafl_rules
from games.rules import Choice, IllegalMove, Outcome
from games.rules.reading import DASH
from games.rules.tafl import Tafl
from games.rules.tafl.enclosures import ways_out

_SQUARE = "[a-s][0-9]+"
_TOKEN = re.compile(
    rf"k?(?P<move>{_SQUARE}{DASH}{_SQUARE}|stop\b)(?P<taken>(?:\s*[x\u00d7/]\s*k?{_SQUARE})*)[+-]*"
    r"|[0-9]+\."  # A turn's number.
    r"""|(?P<other>[^\s,;"]+)""",
    re.IGNORECASE,
)
_MAX_MISSES = 1000


def read_openings(path: Path, variant: str, switches: Mapping[str, object] | None = None) -> list[Opening]:
    rules = tafl_rules(variant, switches)
    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise MatchError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise MatchError(f"Cannot read {path}: save it as UTF-8 text.") from error
    lines: dict[Opening, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        try:
            opening = _parse(rules, line.partition("#")[0])
        except MatchError as error:
            raise MatchError(f"{path}, line {number}: {error}") from error
        if opening and lines.setdefault(opening, number) != number:
            raise MatchError(f"{path}, line {number}: this repeats line {lines[opening]}.")
    if not lines:
        raise MatchError(f"{path} holds no openings.")
    return list(lines)


def _parse(rules: Tafl, line: str) -> Opening:
    state, moves = rules.start(), []
    for token in _TOKEN.finditer(line):
        if token["other"]:
            raise MatchError(f"“{token[0][:40]}” is not a move. Write one as d1-d3, and start a comment with #.")
        if not token["move"]:
            continue
        try:
            move = rules.parse_move(state, token["move"])
        except IllegalMove as error:
            raise MatchError(f"{token[0]}: {error}") from error
        marked, taken = set(re.findall(_SQUARE, token["taken"].lower())), rules.captures(state, move)
        if marked and marked != set(taken):
            raise MatchError(f"{token[0]} takes {', '.join(taken) or 'nothing'} under these rules. Check the variant.")
        state = rules.apply(state, move)
        if isinstance(rules.turn(state), Outcome):
            raise MatchError(f"{token[0]} ends the game.")
        moves.append(format_move(move))
    return tuple(moves)


def random_openings(
    variant: str, count: int, moves: int, seed: int = 0, switches: Mapping[str, object] | None = None
) -> list[Opening]:
    """Each reaches a position of its own. A larger count adds to the same list, so a match can be lengthened."""
    rules, rng = tafl_rules(variant, switches), Random(seed)
    openings: dict[str, Opening] = {}
    misses = 0
    while len(openings) < count:
        if (drawn := _draw(rules, moves, rng)) and drawn[0] not in openings:
            openings[drawn[0]], misses = drawn[1], 0
        elif (misses := misses + 1) > _MAX_MISSES:
            raise MatchError(f"Found only {len(openings)} of {count} openings of {moves} moves. Change their length.")
    return list(openings.values())


def _draw(rules: Tafl, length: int, rng: Random) -> tuple[str, Opening] | None:
    """A position and the moves to it, unless the game is over or the king has a way out."""
    state, moves = rules.start(), list[str]()
    while isinstance(turn := rules.turn(state), Choice):
        if len(moves) >= length:
            return None if ways_out(rules.board, state.position) else (state.written, tuple(moves))
        move = rng.choice(turn.moves)
        state = rules.apply(state, move)
        moves.append(format_move(move))
    return None
