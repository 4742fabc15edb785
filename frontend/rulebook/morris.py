"""The rules of morris in words and diagrams."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from frontend.rulebook.sections import Diagram, Section
from games.rules import Rules, Side
from games.rules.morris.rules import Morris

NINE_SOURCES = gettext_lazy(
    "The game was also called merels, after a Latin word for a counter; what the Norse called it is unknown. Its board "
    "is on the back of the Gokstad ship's tafl board, and is found scratched on timbers and church pews. These are the "
    "modern rules. One account plays on to the last man, and guesses that a die once had a part. The two draws are a "
    "reconstruction."
)
THREE_SOURCES = gettext_lazy(
    "This may be the hræðtafl, or “quick tafl”, of the Norse sources. The rules are modern, and the loss for a blocked "
    "side and the draw by repetition are reconstructions. With the best play on both sides it is always a draw."
)


def goals(rules: Rules[Any, Any]) -> dict[Side, str]:
    assert isinstance(rules, Morris)
    goal = _("Make a line of three.") if rules.first_mill_wins else _("Make mills, until two enemies are left.")
    return dict.fromkeys(rules.sides, goal)


def sections(rules: Rules[Any, Any]) -> list[Section]:
    assert isinstance(rules, Morris)
    return _three_mens(rules) if rules.first_mill_wins else _nine_mens(rules)


def _board(rules: Morris, white: str, black: str, hands: str = "0 0") -> Morris:
    men = dict.fromkeys(white.split(), "W") | dict.fromkeys(black.split(), "B")
    return rules.customise(position="".join(men.get(name, ".") for name in rules.board.names) + f" {hands}")


def _nine_mens(rules: Morris) -> list[Section]:
    placing = _("White starts. Take turns to place your nine men, each on an empty point.")
    moving = _("Once all are placed, a turn is one man's step along a line to the next point, which must be empty.")
    mills = [
        _("Three of your men on one line are a mill. Each time you complete one, remove an enemy man."),
        _("A man in a mill is safe, unless all of that side's men are in mills. Two mills at once remove one man."),
        _("You may open a mill, and close it again on a later turn."),
    ]
    flying = _("A side that is down to three men may fly: move a man to any empty point.")
    endings = [
        _("A side loses when it has fewer than three men, counting those in hand, or when it cannot move."),
        _("It is a draw when a position comes up for the third time, or after 100 turns without a mill."),
    ]
    placed = Diagram(_board(rules, "b2 d6", "f4 d2", "7 7"), _("White places a man."), "b6")
    stepping = Diagram(_board(rules, "d2 a7 g7 c5", "d1 f4 b6 e5"), _("Where this man can go."), reach_of="d2")
    closing = Diagram(_board(rules, "a1 d1 g4 c5", "b2 b4 b6 f4"), _("White closes a mill."), "g4-g1")
    removing = _board(rules, "a1 d1 g1 c5", "b2 b4 b6 f4", "0 0 remove")
    flown = Diagram(_board(rules, "a1 d1 c5", "b2 b4 f6 f4"), _("White flies, and closes a mill."), "c5-g1")
    return [
        Section(_("Placing and moving"), [placing, moving], [placed, stepping]),
        Section(_("Mills"), mills, [closing, Diagram(removing, _("Only the man outside a mill can go."), "xf4")]),
        *([Section(_("Flying"), [flying], [flown])] if rules.flying else []),
        Section(_("The end"), endings),
    ]


def _three_mens(rules: Morris) -> list[Section]:
    aim = _("The first side to have its three men in a row or a column wins. Diagonals do not count.")
    playing = [
        _("White starts. Take turns to place your three men, each on an empty point."),
        _("After that, a turn is one man's step along a line to the next point, which must be empty. Nobody jumps."),
    ]
    endings = [_("A side that cannot move loses."), _("It is a draw when a position comes up for the third time.")]
    winning = Diagram(_board(rules, "a1 b1 c2", "a2 b2 b3"), _("White makes a line, and wins."), "c2-c1")
    stepping = Diagram(_board(rules, "b2 a1 c3", "a2 b3 c1"), _("Where this man can go."), reach_of="b2")
    return [
        Section(_("The aim"), [aim], [winning]),
        Section(_("Placing and moving"), playing, [stepping]),
        Section(_("Other endings"), endings),
    ]
