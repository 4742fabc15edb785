"""The rules that the general network is trained on: the variants, and random changes to them."""

from random import Random

from games.rules import VARIANTS
from games.rules.tafl import Escape, KingCapture, Tafl

TAFL = [variant.rules for variant in VARIANTS.values() if isinstance(variant.rules, Tafl)]
_HOUSE_SHARE = 0.45
_CHANGE = 0.2  # The chance that a common switch is drawn anew. A rare one has a quarter of it.
_RANK_LISTS = ("", "king", "defenders king", "attackers", "attackers defenders king")
_COMMON: dict[str, tuple[object, ...]] = {
    "king_capture": tuple(each.value for each in KingCapture),
    "repetition_loser": (None, "attackers", "defenders", "mover"),
    **dict.fromkeys(("throne", "corners", "king_armed", "encirclement", "shieldwall", "exit_fort"), (True, False)),
    "escape": tuple(each.value for each in Escape),
}
_RARE: dict[str, tuple[object, ...]] = {
    **dict.fromkeys(("linnaean", "shieldwall_front", "berserk", "king_jumps"), (True,)),
    **dict.fromkeys(("throne_stop", "throne_cross", "throne_hostile"), _RANK_LISTS),
    **dict.fromkeys(("attacker_range", "defender_range", "king_range"), (1, 2, 3)),
    "size": (5, 7, 9, 11, 13, 17),
}


def draw_rules(rng: Random) -> Tafl:
    """Its special squares are symmetrical, as training turns each position at random."""
    rules = rng.choice(TAFL)
    if rng.random() > _HOUSE_SHARE:
        return rules
    changes = {name: rng.choice(values) for name, values in _COMMON.items() if rng.random() < _CHANGE}
    changes |= {name: rng.choice(values) for name, values in _RARE.items() if rng.random() < _CHANGE / 4}
    return rules.customise(changes)
