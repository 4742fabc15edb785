"""A match so far, from the first program's point of view."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from games.engine.arena.game import Conduct, Game
from games.engine.arena.statistics import Pentanomial, Sprt
from games.engine.arena.terms import Terms


@dataclass
class Result:
    terms: Terms
    sprt: Sprt | None = None
    scored: list[Sequence[Game]] = field(default_factory=list)
    void: list[Sequence[Game]] = field(default_factory=list)  # The last game of each is the one that failed.

    def add(self, pair: Sequence[Game]) -> None:
        (self.void if pair[-1].failed else self.scored).append(pair)

    @property
    def games(self) -> list[Game]:
        """Those that count."""
        return [game for pair in self.scored for game in pair]

    @property
    def pentanomial(self) -> Pentanomial:
        return Pentanomial.of(one.half_points + other.half_points for one, other in self.scored)

    @property
    def verdict(self) -> Literal["H0", "H1"] | None:
        return self.sprt.verdict(self.pentanomial) if self.sprt else None

    def conduct(self, seat: str) -> Conduct:
        """Over every game, the void ones too."""
        total = Conduct()
        for pair in self.scored + self.void:
            for game in pair:
                for name, entries in vars(game.conduct[seat]).items():
                    getattr(total, name).extend(entries)
        return total
