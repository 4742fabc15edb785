"""The sets of pieces and the boards that a visitor can choose. The first of each is the default."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from frontend.families.presentation import Text


class Look(NamedTuple):
    name: Text
    about: Text


# Each is drawn in templates/sets/KEY.svg.
SETS = {
    "whalebone": Look(_("Whalebone"), _("Turned domes, as in the ship graves of Salme")),
    "birka": Look(_("Birka glass"), _("After a set from a grave in Sweden")),
    "lewis": Look(_("Lewis ivory"), _("After the kings and warders of the Lewis hoard")),
    "pegs": Look(_("Ballinderry pegs"), _("For a board with holes, and a rolling ship")),
    "plain": Look(_("Plain"), _("Black and white, in high contrast")),
}
DEFAULT_SET = next(iter(SETS))

# Each has its colours in static/css/boards.css.
BOARDS = {
    "oak": Look(_("Oak"), _("Carved, with a plaited frame")),
    "ballinderry": Look(_("Ballinderry"), _("Yew, with a hole for each peg")),
    "gokstad": Look(_("Gokstad"), _("Chequered, as on the ship’s board")),
    "buckquoy": Look(_("Buckquoy"), _("Scratched on an Orkney stone")),
    "plain": Look(_("Plain"), _("Black on white, in high contrast")),
}
