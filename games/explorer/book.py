"""The engine's own choices in the opening, so that a new site's explorer has something to show."""

import json
from collections.abc import Iterator, Mapping
from functools import cache, reduce
from pathlib import Path
from typing import Any

from typing_extensions import TypedDict

from games.engine.advice import consider, win_chance
from games.explorer.keys import Keys, Place
from games.rules import AnyRules, Choice, get_variant

# For each variant: by the moves that lead to a position, the engine's best moves and their chances.
BOOK = Path(__file__).parent / "book.json"
VARIANTS = ("hnefatafl", "copenhagen", "fetlar", "brandubh", "tablut", "tawlbwrdd", "sea-battle")
_BRANCHES = (5, 3, 2, 2, 1, 1, 1, 1)  # By ply, how many of the best moves the book follows.
_LISTED = 3


class BookMoveJson(TypedDict):
    move: str
    win_chance: float  # For the first of the variant's sides.


def moves_at(variant: str, place: Place, legal: Mapping[str, str]) -> list[BookMoveJson]:
    """Best first. `legal` gives each move by what `place` turns it into."""
    known = _book(variant).get(place.key, {}) if variant in VARIANTS else {}
    return [{"move": legal[move], "win_chance": chance} for move, chance in known.items() if move in legal]


def has_move(variant: str, place: Place, move: str) -> bool:
    return bool(moves_at(variant, place, {place.move(move): move}))


@cache
def _book(variant: str) -> dict[int, dict[str, float]]:
    rules = get_variant(variant).rules
    keys, book = Keys(variant, rules), {}
    for line, best in json.loads(BOOK.read_text()).get(variant, {}).items():
        place = _place(keys, rules, _state_after(rules, line.split()))
        book[place.key] = {place.move(move): chance for move, chance in best.items()}
    return book


def _state_after(rules: AnyRules, moves: list[str]) -> Any:
    return reduce(lambda state, text: rules.apply(state, rules.parse_move(state, text)), moves, rules.start())


def _place(keys: Keys, rules: AnyRules, state: Any) -> Place:
    return keys.place(rules.format_position(state), rules.side_to_move(state))


def analyse(variant: str, effort: float) -> Iterator[tuple[str, dict[str, float]]]:
    """Each position of the book, by its moves. `effort` is a share of Master's nodes."""
    rules = get_variant(variant).rules
    keys, seen, waiting = Keys(variant, rules), set(), [list[str]()]
    for moves in waiting:
        state = _state_after(rules, moves)
        place = _place(keys, rules, state)
        if place.key in seen or not isinstance(turn := rules.turn(state), Choice):
            continue
        seen.add(place.key)
        # In a symmetrical position each move has mirror images, and the search must list them all to get past them.
        branches, mirrors = _BRANCHES[len(moves)], len(place.mirrors)
        wanted, firsts = (
            max(branches, _LISTED),
            {place.move(text): text for text in reversed(list(map(rules.format_move, turn.moves)))},
        )
        best: dict[str, float] = {}
        for line in consider(rules, moves, effort=effort * mirrors, lines=wanted * mirrors).lines:
            best.setdefault(firsts[place.move(line.moves[0])], round(win_chance(rules, turn.side, line), 2))
        yield " ".join(moves), dict(list(best.items())[:wanted])
        if len(moves) + 1 < len(_BRANCHES):
            waiting += ([*moves, move] for move in list(best)[:branches])
