"""Who plays whom, at what, and with which side. Pure."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from games.lobby import timings
from games.play.clock import TimeControl

NEW_RATING = 1500.0


@dataclass(frozen=True)
class Candidate:
    """A seek, with its owner's ratings."""

    id: int
    player_id: int
    variants: Sequence[str]
    clocks: Sequence[TimeControl | None]
    rated: bool | None = False
    waited_s: float = 0.0
    ratings: Mapping[str, float] = field(default_factory=dict)
    is_bot: bool = False
    takes_bots: bool = False

    @property
    def rating_range(self) -> float:
        return timings.RATING_RANGE_AT_FIRST + timings.RATING_RANGE_GAIN_A_SECOND * self.waited_s


@dataclass(frozen=True)
class Pair:
    first: Candidate
    second: Candidate
    variant: str
    clock: TimeControl | None
    rated: bool

    @property
    def gap(self) -> float:
        return abs(self.first.ratings.get(self.variant, NEW_RATING) - self.second.ratings.get(self.variant, NEW_RATING))


def agreements(first: Candidate, second: Candidate) -> list[Pair]:
    """The games that both would play, in the first's order of preference."""
    clocks = [clock for clock in first.clocks if clock in second.clocks]
    if first.player_id == second.player_id or not clocks or {first.rated, second.rated} == {True, False}:
        return []
    if (first.is_bot and not second.takes_bots) or (second.is_bot and not first.takes_bots):
        return []
    rated = False not in (first.rated, second.rated)
    return [Pair(first, second, variant, clocks[0], rated) for variant in first.variants if variant in second.variants]


def pair(seeks: Iterable[Candidate], may_meet: Callable[[frozenset[int]], bool] = lambda players: True) -> list[Pair]:
    """Whoever has waited longest chooses first, and gets the nearest rating that both have in range."""
    waiting = sorted(seeks, key=lambda seek: (-seek.waited_s, seek.id))
    pairs = []
    while waiting:
        first = waiting.pop(0)
        others = (other for other in waiting if may_meet(frozenset((first.player_id, other.player_id))))
        options = [option for other in others if (option := _first_in_range(first, other))]
        if options:
            pairs.append(min(options, key=lambda option: option.gap))
            waiting.remove(pairs[-1].second)
    return pairs


def _first_in_range(first: Candidate, second: Candidate) -> Pair | None:
    most = min(first.rating_range, second.rating_range)
    return next((option for option in agreements(first, second) if option.gap <= most), None)


@dataclass(frozen=True)
class PastSide:
    side_index: int
    aborted: bool = False


def choose_side(first: Sequence[PastSide], second: Sequence[PastSide], toss: int) -> int:
    """The first player's side, 0 or 1, from each player's earlier sides, the latest first."""
    lead = _side_due(first) - _side_due(second)
    return toss if lead == 0 else int(lead > 0)


def _side_due(history: Sequence[PastSide]) -> int:
    """How strongly a player is due side 1, or if negative side 0."""
    if not history:
        return 0
    latest = history[0]
    towards_latest = 1 if latest.side_index else -1
    if latest.aborted:
        # They get the same side again, whatever the other is due, so that nobody aborts to change sides.
        return towards_latest * 1000
    played = (past for past in history if not past.aborted)
    return -towards_latest * len(list(takewhile(lambda past: past.side_index == latest.side_index, played)))
