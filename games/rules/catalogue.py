"""Every variant that the site offers."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from games.rules.errors import UnknownVariant, gettext_noop
from games.rules.fox_and_geese.rules import FOX_AND_GEESE
from games.rules.halatafl.rules import HALATAFL
from games.rules.morris.rules import NINE_MENS, NINE_MENS_FLYING, THREE_MENS
from games.rules.protocol import AnyRules, Side
from games.rules.tabula.rules import TABULA
from games.rules.tafl import variants as tafl


@dataclass(frozen=True, slots=True)
class Variant:
    key: str
    name: str
    rules: AnyRules
    # What playing the second of the rules' sides is thought to be worth, in rating points, and how uncertain that is.
    # A site's own rated games refine both.
    second_side_offset: float = 0.0
    offset_deviation: float = 100.0

    def offset(self, side: Side) -> float:
        return self.second_side_offset if side == self.rules.sides[1] else -self.second_side_offset


# How uncertain the offsets below are. In real games on aagenielsen.dk the defenders score 56% in Copenhagen, 62% in
# Brandubh, 46% in Tablut, 45% in Tawlbwrdd, 49% in Saami tablut and 52% in Lewis cross. In far fewer games they score
# 51% in Magpie, and 53 to 62% in Ard Ri. The computer's games against itself overstate the lead in the first four,
# so an offset that rests on them alone is halved.
_FROM_REAL_GAMES, _FROM_FEW_GAMES, _FROM_SELF_PLAY = 20, 60, 200

VARIANTS: Mapping[str, Variant] = MappingProxyType(
    {
        variant.key: variant
        for variant in (
            Variant("hnefatafl", gettext_noop("Hnefatafl"), tafl.HNEFATAFL, 60, _FROM_SELF_PLAY),
            Variant("fetlar", gettext_noop("Fetlar"), tafl.FETLAR, 35, _FROM_SELF_PLAY),
            Variant("copenhagen", gettext_noop("Copenhagen"), tafl.COPENHAGEN, 40, _FROM_REAL_GAMES),
            Variant("brandubh", gettext_noop("Brandubh"), tafl.BRANDUBH, 85, _FROM_REAL_GAMES),
            Variant("tablut", gettext_noop("Tablut"), tafl.TABLUT, -30, _FROM_REAL_GAMES),
            Variant("tawlbwrdd", gettext_noop("Tawlbwrdd"), tafl.TAWLBWRDD, -35, _FROM_REAL_GAMES),
            Variant("sea-battle", gettext_noop("Sea battle"), tafl.SEA_BATTLE, 160, _FROM_SELF_PLAY),
            Variant("berserk", gettext_noop("Berserk"), tafl.BERSERK, 40, _FROM_SELF_PLAY),
            Variant("saami-tablut", gettext_noop("Saami tablut"), tafl.SAAMI_TABLUT, -5, _FROM_REAL_GAMES),
            Variant("lewis-cross", gettext_noop("Lewis cross"), tafl.LEWIS_CROSS, 15, _FROM_REAL_GAMES),
            Variant("ard-ri", gettext_noop("Ard Ri"), tafl.ARD_RI, 50, _FROM_FEW_GAMES),
            Variant("magpie", gettext_noop("Magpie"), tafl.MAGPIE, 5, _FROM_FEW_GAMES),
            Variant("saxon-7", gettext_noop("Saxon 7"), tafl.SAXON_7, 135, _FROM_SELF_PLAY),
            Variant("saxon-9", gettext_noop("Saxon 9"), tafl.SAXON_9, 255, _FROM_SELF_PLAY),
            Variant("saxon-11", gettext_noop("Saxon 11"), tafl.SAXON_11, 15, _FROM_SELF_PLAY),
            Variant("saxon-13", gettext_noop("Saxon 13"), tafl.SAXON_13, 205, _FROM_SELF_PLAY),
            Variant("saxon-15", gettext_noop("Saxon 15"), tafl.SAXON_15, 300, _FROM_SELF_PLAY),
            Variant("saxon-19", gettext_noop("Saxon 19"), tafl.SAXON_19, 340, _FROM_SELF_PLAY),
            Variant("nine-mens-morris", gettext_noop("Nine men's morris"), NINE_MENS, 25, _FROM_SELF_PLAY),
            Variant("nine-mens-morris-flying", gettext_noop("Flying morris"), NINE_MENS_FLYING, 0, _FROM_SELF_PLAY),
            Variant("three-mens-morris", gettext_noop("Three men's morris"), THREE_MENS, 0, _FROM_SELF_PLAY),
            Variant("halatafl", gettext_noop("Halatafl"), HALATAFL, 15, _FROM_SELF_PLAY),
            Variant("fox-and-geese", gettext_noop("Fox and geese"), FOX_AND_GEESE, 0, _FROM_SELF_PLAY),
            Variant("tabula", gettext_noop("Tabula"), TABULA, 10, _FROM_SELF_PLAY),
        )
    }
)


def get_variant(key: str) -> Variant:
    if key not in VARIANTS:
        raise UnknownVariant(
            gettext_noop("There is no variant “%(key)s”. Choose one of: %(keys)s."),
            key=key[:40],
            keys=", ".join(VARIANTS),
        )
    return VARIANTS[key]
