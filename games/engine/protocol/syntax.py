"""Parses commands and formats answers. Bad input raises ValueError, whose message says what to write."""

import json
import re
from collections.abc import Collection, Sequence
from typing import cast

from games.engine.tafl.game import Game
from games.engine.tafl.searcher import Line
from games.rules.errors import UnplayablePosition
from games.rules.tafl import Tafl

_MOVE = re.compile(r"^([a-z][0-9]{1,2})-?([a-z][0-9]{1,2})$")
_RANGES = {"movetime": range(10**9), "nodes": range(1, 2**62), "depth": range(1, 10**9), "perft": range(1, 7)}
_RANGES |= dict.fromkeys(("wtime", "btime", "winc", "binc"), range(10**12)) | {"movestogo": range(1, 10**9)}


def read_number(name: str, text: str, allowed: range) -> int:
    if not (re.fullmatch("[0-9]{1,19}", text) and int(text) in allowed):
        raise ValueError(f"{name} takes a whole number from {allowed[0]} to {allowed[-1]}.")
    return int(text)


def read_choice(name: str, text: str, choices: Collection[str]) -> str:
    if text.lower() not in choices:
        raise ValueError(f"{name} takes one of: {', '.join(choices)}.")
    return text.lower()


def read_option(words: list[str]) -> tuple[str, str]:
    if len(words) < 4 or (words[0].lower(), words[2].lower()) != ("name", "value"):
        raise ValueError("Write: setoption name NAME value VALUE")
    return words[1].lower(), " ".join(words[3:])


def read_switches(variant: Tafl, text: str) -> Tafl:
    try:
        switches = json.loads(text)
    except (RecursionError, ValueError):
        switches = None
    if not isinstance(switches, dict):
        raise ValueError('Switches takes a JSON object, like {"king_armed": false}.')
    try:
        return variant.customise(switches)
    except UnplayablePosition as error:  # A `position fen` may follow that suits these switches.
        return cast(Tafl, error.rules)


def read_position(variant: Tafl, words: list[str]) -> Game:
    end = words.index("moves") if "moves" in words else len(words)
    match words[:end]:
        case ["startpos"]:
            rules = variant
        case ["fen", *position, turn] if len(position) in (1, 2):  # In a berserk run, the runner's square follows.
            rules = variant.customise(position=" ".join(position), turn=turn)
        case _:
            raise ValueError("Write: position (startpos | fen POSITION (attackers | defenders)) [moves d1d3 ...]")
    return Game(rules, (_MOVE.sub(r"\1-\2", move.lower()) for move in words[end + 1 :]))


def read_go(words: list[str]) -> dict[str, int]:
    """The arguments of `go`. With none, a search has no limit."""
    words = [word.lower() for word in words if word.lower() != "infinite"]
    if len(words) % 2 or not set(words[::2]) <= set(_RANGES):
        raise ValueError(
            "Write: go (wtime MS btime MS [winc MS binc MS] | movetime MS | nodes N | depth D | infinite | perft D)"
        )
    return {name: read_number(name, text, _RANGES[name]) for name, text in zip(words[::2], words[1::2], strict=True)}


def format_score(line: Line) -> str:
    """A mate is counted in the winner's moves."""
    if line.turns_to_end is None:
        return f"cp {line.score}"
    return f"mate {(line.turns_to_end + 1) // 2 * (1 if line.score > 0 else -1)}"


def format_moves(moves: Sequence[str]) -> str:
    return " ".join(moves).replace("-", "")


def format_speed(nodes: int, seconds: float) -> str:
    return f"nodes {nodes} nps {round(nodes / max(seconds, 1e-6))} time {round(1000 * seconds)}"
