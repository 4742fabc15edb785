"""How well the computer plays."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType


@dataclass(frozen=True, slots=True, kw_only=True)
class Level:
    nodes: int  # Positions searched for one move. Unlike time, this is the same on every machine.
    depth: int  # Turns looked ahead, before captures and escapes are played out.
    noise: int  # The most that chance adds to a move's score. An attacker is worth 100.
    # The share of turns played with no look at the reply: by the side that hunts, and the side that flees.
    rash_attack: float = 0.0
    rash_defence: float = 0.0


LEVELS: Mapping[str, Level] = MappingProxyType(
    {
        "apprentice": Level(nodes=10_000, depth=1, noise=60, rash_attack=0.7, rash_defence=0.95),
        "journeyman": Level(nodes=60_000, depth=2, noise=40),
        "master": Level(nodes=2_000_000, depth=40, noise=6),
    }
)
