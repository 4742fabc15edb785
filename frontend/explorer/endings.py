"""A short name for each way that a listed game can end."""

from django.utils.translation import gettext_lazy as _

ENDINGS = {
    "king_captured": _("King captured"),
    "king_escaped": _("King escaped"),
    "exit_fort": _("Exit fort"),
    "encircled": _("Encircled"),
    "no_moves": _("No move left"),
    "mill": _("A mill"),
    "too_few_men": _("Too few men"),
    "borne_off": _("All men borne off"),
    "deadlock": _("Deadlock"),
    "repetition": _("Repetition"),
    "quiet_limit": _("Too long without a capture"),
    "resignation": _("Resignation"),
    "timeout": _("Out of time"),
    "agreement": _("Draw agreed"),
    "abandonment": _("Abandoned"),
    "no_show": _("No first move"),
    "adjudication": _("An umpire's decision"),
    "forfeit": _("Forfeit"),
    "unknown": _("Not recorded"),
    "unfinished": _("Unfinished"),
}
