"""The site's words for what the interface knows by keys."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.play.clock import TimeControl
from games.play.timings import DAY_S
from games.ratings.glicko import Skill

SIDES = {
    "attackers": gettext_lazy("Attackers"),
    "defenders": gettext_lazy("Defenders"),
    "white": gettext_lazy("White"),
    "black": gettext_lazy("Black"),
    "red": gettext_lazy("Red"),
}
TURNS = {
    "attackers": gettext_lazy("Attackers to move"),
    "defenders": gettext_lazy("Defenders to move"),
    "white": gettext_lazy("White to move"),
    "black": gettext_lazy("Black to move"),
    "red": gettext_lazy("Red to move"),
}
WINS = {
    "attackers": gettext_lazy("The attackers win"),
    "defenders": gettext_lazy("The defenders win"),
    "white": gettext_lazy("White wins"),
    "black": gettext_lazy("Black wins"),
    "red": gettext_lazy("Red wins"),
}
PIECES = {
    "attacker": gettext_lazy("attacker"),
    "defender": gettext_lazy("defender"),
    "king": gettext_lazy("king"),
    "white": gettext_lazy("white"),
    "black": gettext_lazy("black"),
    "red": gettext_lazy("red"),
}
# Kinds of point that a screen reader should mention, and places that have no coordinate.
POINTS = {
    "throne": gettext_lazy("throne"),
    "corner": gettext_lazy("corner"),
    "crossing": gettext_lazy("corner"),
    "exit": gettext_lazy("way out"),
}
PLACES = {
    "white_hand": gettext_lazy("White's hand"),
    "black_hand": gettext_lazy("Black's hand"),
    "white_in": gettext_lazy("White's bar"),
    "black_in": gettext_lazy("Black's bar"),
    "white_off": gettext_lazy("White's tray"),
    "black_off": gettext_lazy("Black's tray"),
}
REASONS = {
    "king_escaped": gettext_lazy("The king escaped."),
    "king_captured": gettext_lazy("The king was taken."),
    "exit_fort": gettext_lazy("The king built a fort that cannot be broken."),
    "encircled": gettext_lazy("The defenders were encircled."),
    "no_moves": gettext_lazy("The losing side had no move left."),
    "repetition": gettext_lazy("The same position came up too often."),
    "quiet_limit": gettext_lazy("Too many turns passed without a capture."),
    "mill": gettext_lazy("Three men stand in a line."),
    "too_few_men": gettext_lazy("The losing side has too few men left."),
    "borne_off": gettext_lazy("All fifteen men are borne off."),
    "deadlock": gettext_lazy("No throw would let either side move."),
    "resignation": gettext_lazy("The game was resigned."),
    "timeout": gettext_lazy("Time ran out."),
    "agreement": gettext_lazy("The players agreed to a draw."),
    "abandonment": gettext_lazy("The game was abandoned."),
    "aborted": gettext_lazy("It was called off before it began."),
    "unknown": gettext_lazy("The record does not say how."),
    "unfinished": gettext_lazy("The record stops here."),
}


def for_scripts() -> dict[str, object]:
    return {
        "sides": SIDES,
        "turns": TURNS,
        "wins": WINS,
        "pieces": PIECES,
        "points": POINTS,
        "places": PLACES,
        "reasons": REASONS,
    }


def clock_name(control: TimeControl | None) -> str:
    if control is None:
        return _("No clock")
    if control.days:
        return ngettext("%(days)d day a move", "%(days)d days a move", control.days) % {"days": control.days}
    if not control.increment_s:
        return _span(control.initial_s)
    return f"{_span(control.initial_s)} + {_span(control.increment_s)}"


def _span(seconds: int) -> str:
    if seconds >= DAY_S and seconds % (DAY_S // 2) == 0:
        return ngettext("%(n)g day", "%(n)g days", -(-seconds // DAY_S)) % {"n": seconds / DAY_S}
    if seconds % 3600 == 0:
        return _("%(n)d h") % {"n": seconds // 3600}
    if seconds % 60 == 0:
        return _("%(n)d min") % {"n": seconds // 60}
    return _("%(n)d s") % {"n": seconds}


def rating_text(skill: Skill) -> str:
    return f"{skill.rating:.0f}{'?' if skill.is_provisional else ''}"
