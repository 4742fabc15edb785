"""Each variant's ladder of levels, and the ratings that their matches give them."""

import csv
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass, fields, replace
from functools import cache
from hashlib import sha256
from itertools import pairwise
from math import log10
from pathlib import Path
from random import Random
from tempfile import NamedTemporaryFile

from games.engine.engines import GeneralEngine
from games.engine.families import engine_for, has_morris_network
from games.engine.levels import LEVELS
from games.rules import get_variant
from games.rules.tafl import Tafl

MATCHES = Path(__file__).parent / "ladder_matches.csv"
LOWEST_RATING = 400
# A match of few games is pulled towards a usual result, as if it had these games too.
_USUAL_GAMES, _USUAL_SCORE = 8, 0.7
_LEAST_STEP = 10
_ENOUGH_GAMES = 20

_EVERY = tuple(LEVELS)
_UP_TO_JOURNEYMAN = _EVERY[: _EVERY.index("journeyman") + 1]
# More search gains least on a small board, so this ladder needs fewer steps.
_BRANDUBH = (
    *("apprentice", "little.tova", "hasty.knut", "careful.sigrid", "journeyman", "young.leif"),
    *("weaver.gudrun", "smith.ketil", "trader.unn", "huscarl.ulf", "jarl.hakon", "master"),
)
# In these variants, the levels between Journeyman and this one search too little to beat him clearly.
_AFTER_JOURNEYMAN = {
    **dict.fromkeys(("berserk", "lewis-cross", "saxon-7", "saxon-9", "sea-battle", "tawlbwrdd"), "weaver.gudrun"),
    "saxon-13": "skald.bersi",
    "saxon-15": "smith.ketil",
    "saxon-19": "huscarl.ulf",
}
_OTHER_FAMILIES = (*_UP_TO_JOURNEYMAN, "smith.ketil", "huntress.runa", "master")
_LARGE_MORRIS = (*_OTHER_FAMILIES[:-1], "huscarl.ulf", "jarl.hakon", "queen.aud", "norn.skuld", "master")


def ladder_of(variant: str) -> tuple[str, ...]:
    """The keys of its levels, weakest first."""
    if not isinstance(rules := get_variant(variant).rules, Tafl):
        return _LARGE_MORRIS if has_morris_network(rules) else _OTHER_FAMILIES
    if variant in _AFTER_JOURNEYMAN:
        return _UP_TO_JOURNEYMAN + _EVERY[_EVERY.index(_AFTER_JOURNEYMAN[variant]) :]
    return _BRANDUBH if variant == "brandubh" else _EVERY


@dataclass(frozen=True)
class Match:
    """Between a level and the one below it. The results are the upper level's."""

    variant: str
    upper: str
    lower: str
    settings: str  # A hash of both levels. Results are dropped when it changes.
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    @property
    def rating_step(self) -> int:
        score = (self.points + _USUAL_GAMES * _USUAL_SCORE) / (self.games + _USUAL_GAMES)
        return max(round(400 * log10(score / (1 - score))), _LEAST_STEP)

    def after_pair(self) -> "Match":
        """Plays a game with each side. The seeds follow from the count, so a match can be taken up again."""
        rules, winners = get_variant(self.variant).rules, []
        for number, (side, other) in enumerate((rules.sides, rules.sides[::-1]), start=self.games):
            levels = {side: LEVELS[self.upper], other: LEVELS[self.lower]}
            _moves, outcome = engine_for(rules).play_out(rules, levels, Random(f"{self.variant} {self.upper} {number}"))
            winners.append(outcome.winner and outcome.winner == side)
        wins, draws, losses = map(winners.count, (True, None, False))
        return replace(self, wins=self.wins + wins, draws=self.draws + draws, losses=self.losses + losses)


def matches_of(variant: str, path: Path = MATCHES) -> list[Match]:
    """One for each step of the ladder, with the results that are on record."""
    recorded = {astuple(match)[:4]: match for match in _read(path)}
    steps = [(variant, upper, lower, _settings(variant, upper, lower)) for lower, upper in pairwise(ladder_of(variant))]
    return [recorded.get(step) or Match(*step) for step in steps]


def _settings(variant: str, *keys: str) -> str:
    rules, levels = get_variant(variant).rules, [LEVELS[key] for key in keys]
    if isinstance(engine := engine_for(rules), GeneralEngine):
        used = [astuple(engine.effort(rules, level)) for level in levels]
    else:
        used = [astuple(level)[:-2] for level in levels]  # The last two fields are for the other games.
    return sha256(repr(used).encode()).hexdigest()[:6]


def _read(path: Path) -> Iterator[Match]:
    if path.exists():
        for variant, upper, lower, settings, *results in list(csv.reader(path.read_text().splitlines()))[1:]:
            yield Match(variant, upper, lower, settings, *map(int, results))


def record(match: Match, path: Path = MATCHES) -> None:
    others = [other for other in _read(path) if other.variant != match.variant]
    own = [match if other.upper == match.upper else other for other in matches_of(match.variant, path)]
    _write(sorted(others + own, key=lambda each: each.variant), path)


def _write(matches: Iterable[Match], path: Path) -> None:
    rows = [[field.name for field in fields(Match)], *map(astuple, matches)]
    with NamedTemporaryFile("w", dir=path.parent, delete=False, newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)
    Path(file.name).chmod(0o644)
    Path(file.name).replace(path)  # So that an interruption leaves the old file whole.


@cache
def ratings_of(variant: str, path: Path = MATCHES) -> dict[str, int]:
    """By key, weakest first."""
    ratings = {ladder_of(variant)[0]: LOWEST_RATING}
    for match in matches_of(variant, path):
        ratings[match.upper] = ratings[match.lower] + match.rating_step
    return ratings


@cache
def is_estimate(variant: str, key: str) -> bool:
    """Whether the rating rests on a step that has had too few games to tell."""
    below = matches_of(variant)[: ladder_of(variant).index(key)]
    return any(match.games < _ENOUGH_GAMES for match in below)
