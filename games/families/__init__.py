"""What shared code needs to know of each family of games. It names no game itself, and asks here."""

from dataclasses import dataclass

from games.families.base import Notation, Reasons
from games.families.fox_and_geese import FoxAndGeeseReasons
from games.families.morris import MorrisNotation, MorrisReasons
from games.families.tabula import TabulaNotation, TabulaReasons
from games.families.tafl import TaflNotation, TaflReasons, approximations, rulestrings
from games.rules import AnyRules

__all__ = ["FAMILIES", "Family", "approximations", "family_of", "rulestrings"]


@dataclass(frozen=True)
class Family:
    notation: Notation
    reasons: Reasons
    has_an_up: bool = False  # Its pieces move differently forwards, so its only mirror image is left to right.


FAMILIES: dict[str, Family] = {
    "tafl": Family(TaflNotation(), TaflReasons()),
    "morris": Family(MorrisNotation(), MorrisReasons()),
    "halatafl": Family(Notation(), Reasons(), has_an_up=True),
    "fox-and-geese": Family(Notation(), FoxAndGeeseReasons()),
    "tabula": Family(TabulaNotation(), TabulaReasons()),
}


def family_of(rules: AnyRules) -> Family:
    return FAMILIES[rules.family.key]
