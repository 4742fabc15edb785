"""How tabula's moves are spelled, and why one is bad: the men that it leaves alone."""

from django.utils.translation import ngettext_lazy

from games.families.base import Notation, Reason, Reasons, Step
from games.rules import AnyRules, Side
from games.rules.tabula.state import BAR, OFF, State, point_name


class TabulaNotation(Notation):
    numbered_line = r"(?:\d\d?|in)-|pass\b|[1-6],[1-6],[1-6]\b"
    bare_line = r"[1-6],[1-6],[1-6]\b"


class TabulaReasons(Reasons):
    sentences = {
        "leaves_lone_men": ngettext_lazy(
            "This leaves a lone man on %(points)s, who can be taken.",
            "This leaves lone men on %(points)s, who can be taken.",
            "count",
        ),
    }

    def for_position(self, rules: AnyRules, good: list[Step], bad: list[Step]) -> Reason | None:
        lone, lone_at_best = (_lone_men(line[-1].after, line[0].side) for line in (bad, good))
        if len(lone) <= len(lone_at_best):
            return None
        return Reason("leaves_lone_men", points=[point for point in lone if point not in lone_at_best])


def _lone_men(state: State, side: Side) -> list[str]:
    """Those that an enemy has yet to pass."""
    view = state if state.side == side else state.handed_over()
    hindmost = max((point for point, count in enumerate(view.enemy) if count), default=OFF)
    return [point_name(side, point) for point in range(BAR - hindmost + 1, BAR) if view.own[point] == 1]
