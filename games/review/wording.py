"""Puts reasons into words. Stored reviews hold the kinds, so none may be removed."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.review.shapes import ReasonJson

_SENTENCES = {
    "opens_way": _("This opens the king's way to %(points)s."),
    "leaves_way_open": _("This leaves the king's way to %(points)s open."),
    "lets_king_run": _("After %(move)s the king cannot be stopped."),
    "frees_king": _("After %(move)s the king has a way out, which must be blocked."),
    "allows_king_captured": _("This loses the king, to %(move)s."),
    "allows_exit_fort": _("After %(move)s the king's fort cannot be stopped."),
    "allows_encircled": _("After %(move)s the ring cannot be stopped from closing."),
    "allows_mill": _("After %(move)s three in a line cannot be stopped."),
    "allows_no_moves": _("After %(move)s the moves run out."),
    "repeats": _("This repeats the position into a loss."),
    "loses": _("After %(move)s the game cannot be saved."),
    "loses_at_once": _("The game cannot be saved after this."),
    "missed_escape": _("With %(move)s the king would have escaped, to %(points)s."),
    "missed_king_captured": _("With %(move)s the king would have been taken."),
    "missed_exit_fort": _("With %(move)s the king would have had his fort."),
    "missed_win": _("With %(move)s the game was won."),
    "missed_mill": _("%(move)s would have closed a mill."),
    "gives_mill": _("This allows a mill, with %(move)s."),
    "missed_capture": ngettext_lazy(
        "There was a man to take on %(points)s.", "There were men to take on %(points)s.", "count"
    ),
    "loses_men": ngettext_lazy(
        "This loses the man on %(points)s, to %(move)s.", "This loses the men on %(points)s, to %(move)s.", "count"
    ),
    "leaves_lone_men": ngettext_lazy(
        "This leaves a lone man on %(points)s, who can be taken.",
        "This leaves lone men on %(points)s, who can be taken.",
        "count",
    ),
}


def sentence(reason: ReasonJson) -> str:
    points = reason["points"]
    return str(_SENTENCES[reason["kind"]] % {"move": reason["move"], "points": ", ".join(points), "count": len(points)})
