"""Which side has the better of each tafl variant. docs/strength.md has the method."""

from typing import NamedTuple

from django.utils.translation import gettext as _


class Tally(NamedTuple):
    attackers: int
    defenders: int
    drawn: int


SELF_PLAY = {
    "hnefatafl": Tally(19, 43, 38),
    "fetlar": Tally(19, 43, 38),
    "copenhagen": Tally(19, 59, 22),
    "brandubh": Tally(13, 87, 0),
    "tablut": Tally(65, 34, 1),
    "tawlbwrdd": Tally(56, 42, 2),
    "sea-battle": Tally(49, 51, 0),
    "saxon-7": Tally(8, 92, 0),
    "saxon-9": Tally(7, 89, 4),
    "saxon-11": Tally(31, 47, 22),
    "saxon-13": Tally(5, 94, 1),
    "saxon-15": Tally(1, 99, 0),
    "saxon-19": Tally(1, 87, 12),
}


def balance_of(variant: str) -> str:
    if (tally := SELF_PLAY.get(variant)) is None:
        return ""
    return _(
        "When the computer played %(games)d quick games against itself, the attackers won %(attackers)d, the "
        "defenders %(defenders)d, and %(drawn)d were drawn. Between people it may well differ."
    ) % {"games": sum(tally), **tally._asdict()}
