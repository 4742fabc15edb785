"""Who plays what, and for how long a move."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from games.rules import RulesError, get_variant
from games.rules.tafl import Tafl

Opening = tuple[str, ...]  # Moves as the protocol writes them: d1d3.
SEATS = ("first", "second")


class MatchError(Exception):
    """The match cannot be played as asked."""


@dataclass(frozen=True)
class Program:
    command: str  # Split as a shell would, but run without one.
    options: Mapping[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        return " ".join([self.command, *(f"[{name}={value}]" for name, value in self.options.items())])


@dataclass(frozen=True)
class Limit:
    kind: Literal["movetime", "nodes", "depth"]
    amount: int

    def __str__(self) -> str:
        return f"{self.kind} {self.amount}"

    @property
    def seconds(self) -> float:
        return self.amount / 1000 if self.kind == "movetime" else 0


@dataclass(frozen=True)
class Terms:
    first: Program
    second: Program
    variant: str
    limit: Limit
    switches: Mapping[str, object] = field(default_factory=dict)

    @property
    def programs(self) -> dict[str, Program]:
        return dict(zip(SEATS, (self.first, self.second), strict=True))


def tafl_rules(variant: str, switches: Mapping[str, object] | None = None) -> Tafl:
    try:
        rules = get_variant(variant).rules.customise(switches)
    except RulesError as error:
        raise MatchError(str(error)) from error
    if not isinstance(rules, Tafl):
        raise MatchError(f"Engines play only the tafl variants, and {variant} is not one.")
    return rules
