"""How well the computer plays."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType


@dataclass(frozen=True, slots=True, kw_only=True)
class Effort:
    """A level in the general search, whose nodes take far longer than the compiled ones of tafl."""

    nodes: int
    depth: int  # Whole turns looked ahead, its own included.
    noise: int  # The largest random amount added to a turn's score. A man is worth about 100.
    opening_noise: int = 0  # The same in a game's first turns, if it is more, so that games do not all begin alike.
    haste: float = 0.0  # The share of its turns in which it looks out only for the man that it moves.
    perfect: bool = False  # Whether it may use a game's solution, compiled search or network.


@dataclass(frozen=True, slots=True, kw_only=True)
class Glance:
    """How a level looks at a tafl board when it does not search."""

    attention: float  # The chance that a move is still noticed, for each square that it goes beyond the first.
    insight: float  # How far it judges by the evaluation, rather than by a beginner's liking for contact.
    share: float = 1.0  # Of its turns.


@dataclass(frozen=True, slots=True, kw_only=True)
class Level:
    nodes: int  # Positions searched for one move. Unlike time, this is the same on every machine.
    depth: int  # Turns looked ahead, before captures and escapes are played out.
    noise: int  # The largest random amount added to a move's score. An attacker is worth 100.
    glance: Glance | None = None
    is_expert: bool = False  # It has the networks and the selective search.
    general: Effort = Effort(nodes=1_000, depth=1, noise=1)  # For every game but tafl.
    morris: Effort | None = None  # In its place, where morris has a network.


def _beginner(attention: float, insight: float, haste: float, noise: int = 60) -> Level:
    general = Effort(nodes=1_000, depth=1, noise=80, haste=haste)
    return Level(
        nodes=10_000, depth=1, noise=noise, glance=Glance(attention=attention, insight=insight), general=general
    )


def _learner(depth: int, noise: int, glances: float, haste: float) -> Level:
    general = Effort(nodes=4_000, depth=depth, noise=70, haste=haste)
    glance = Glance(attention=1, insight=1, share=glances)
    return Level(nodes=60_000, depth=depth, noise=noise, glance=glance, general=general)


def _expert(nodes: int, noise: int, general: Effort, morris: Effort | None = None) -> Level:
    return Level(nodes=nodes, depth=40, noise=noise, is_expert=True, general=general, morris=morris)


_FAIR = Effort(nodes=4_000, depth=2, noise=60, haste=0.03)
_GOOD = Effort(nodes=4_000, depth=3, noise=35)
_STRONG = Effort(nodes=6_000, depth=4, noise=15, opening_noise=30)
# Morris's network is so much stronger than _STRONG that it takes four steps to climb to Master's use of it.
_MORRIS_1, _MORRIS_2, _MORRIS_3, _MORRIS_4 = (
    Effort(nodes=200, depth=depth, noise=noise, opening_noise=30, perfect=True)
    for depth, noise in ((1, 80), (2, 15), (4, 15), (30, 4))
)

# Weakest first. A key with a dot stands for a name with a space. No member's name has either, so none can clash.
LEVELS: Mapping[str, Level] = MappingProxyType(
    {
        "apprentice": _beginner(0.25, 0, haste=0.75, noise=95),
        "little.tova": _beginner(0.78, 0.25, haste=0.58),
        "hasty.knut": _beginner(0.91, 0.5, haste=0.42),
        "sleepy.orm": _beginner(0.98, 0.8, haste=0.28),
        "careful.sigrid": _learner(1, 50, glances=0.85, haste=0.15),
        "fisher.egil": _learner(2, 40, glances=0.58, haste=0.12),
        "journeyman": Level(nodes=60_000, depth=2, noise=40, general=_FAIR),
        "young.leif": _expert(15, 75, _FAIR),
        "weaver.gudrun": _expert(200, 50, _FAIR),
        "smith.ketil": _expert(500, 25, _GOOD),
        "skald.bersi": _expert(900, 21, _GOOD),
        "trader.unn": _expert(1_800, 17, _GOOD),
        "helmsman.hrafn": _expert(3_500, 14, _GOOD),
        "huntress.runa": _expert(5_600, 11, _STRONG),
        "huscarl.ulf": _expert(8_800, 9, _STRONG, _MORRIS_1),
        "lawspeaker.njal": _expert(14_000, 8, _STRONG, _MORRIS_1),
        "shieldmaiden.hervor": _expert(23_000, 7, _STRONG, _MORRIS_1),
        "jarl.hakon": _expert(39_000, 6, _STRONG, _MORRIS_2),
        "seeress.groa": _expert(66_000, 6, _STRONG, _MORRIS_2),
        "queen.aud": _expert(155_000, 6, _STRONG, _MORRIS_3),
        "wanderer.gest": _expert(365_000, 6, _STRONG, _MORRIS_3),
        "norn.skuld": _expert(850_000, 6, _STRONG, _MORRIS_4),
        "master": _expert(2_000_000, 6, Effort(nodes=20_000, depth=30, noise=4, opening_noise=30, perfect=True)),
    }
)


def name_of(key: str) -> str:
    """
    >>> name_of("little.tova"), key_of("Little Tova")
    ('Little Tova', 'little.tova')
    """
    return key.replace(".", " ").title()


def key_of(name: str) -> str:
    return name.lower().replace(" ", ".")
