"""The first lesson in morris."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from frontend.families.morris import set_out
from frontend.lesson.judging import Answer, Lesson, Played, Step, prevents, takes
from games.rules.morris.rules import NINE_MENS


def _closes_mill(played: Played) -> bool:
    return played.closes_mill


def _threatens_twice(played: Played) -> bool:
    return not any(map(prevents(_closes_mill), played.answers()))


_STEPS = (
    Step(
        key="morris-mill",
        title=_("Make a mill"),
        task=_("You are White. First the sides take turns to place nine men. Three on one line are a mill: make one."),
        rules=set_out(NINE_MENS, "a1 d1", "b4 f6", "7 7"),
        aim=_closes_mill,
        solution="g1",
        praise=_("A mill! Each one that you make takes an enemy man."),
        miss=_("That is no line of three. Tap the empty point in the bottom line."),
    ),
    Step(
        key="morris-remove",
        title=_("Take a man"),
        task=_("You have just made a mill, so tap a black man to remove him. Men who stand in a mill are safe."),
        rules=set_out(NINE_MENS, "a1 d1 g1 c5", "b2 b4 b6 f4", "5 5 remove"),
        aim=takes(1),
        solution="xf4",
        praise=_("Gone. A side that is down to two men has lost."),
        miss=_("Choose the man who is not in a mill."),
    ),
    Step(
        key="morris-block",
        title=pgettext_lazy("a line of men", "Block"),
        task=_("Black has two men on a line, and will make a mill next turn. Place your man in the way."),
        rules=set_out(NINE_MENS, "a1 e5", "b2 b4", "7 7"),
        aim=prevents(_closes_mill),
        solution="b6",
        praise=_("Blocked. Look for your opponent's twos before every move."),
        miss=_("Black's line is still open."),
        refutation=Answer(_closes_mill, _("Black makes the mill. Put your man on that point instead.")),
    ),
    Step(
        key="morris-fork",
        title=_("Two threats"),
        task=_("One threat can be blocked, but not two. Find a point that lines up with both of your men."),
        rules=set_out(NINE_MENS, "a1 g7", "d2 e4", "7 7"),
        aim=_threatens_twice,
        solution="a7",
        praise=_("Black can block only one line, so you get a mill in the other."),
        miss=_("Black can block that. Try an empty corner of the outer square."),
    ),
    Step(
        key="morris-step",
        title=_("Step"),
        task=_("Once all men are placed, a turn is one step along a line. Step into a mill."),
        rules=set_out(NINE_MENS, "a1 d1 g4 c5", "b2 b4 d6 f4"),
        aim=_closes_mill,
        solution="g4-g1",
        praise=_("You can step out and back in, to make it again. A side that cannot move loses. Now play!"),
        miss=_("That makes no mill. Move a man down to g1."),
    ),
)


LESSON = Lesson("morris", _("Learn morris"), _("Place, line up and take."), {"nine-mens-morris": _STEPS}, side="white")
