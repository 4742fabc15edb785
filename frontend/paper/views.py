"""What a teacher prints: a lesson plan, boards and pieces, a card of rules, and worksheets."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from frontend.lesson.course import STEPS
from frontend.lesson.judging import Step
from frontend.paper import sheets
from frontend.rulebook.pages import PAGES, Page
from games.play import positions
from games.rules import Choice

# The variants that have a card and a board, each with how its king is taken.
_KING_RULES = {
    "brandubh": gettext_lazy("It takes four attackers to catch the king on his throne. Anywhere else, two are enough."),
    "hnefatafl": gettext_lazy(
        "It takes four attackers to catch the king, or three and the throne. On the edge he is safe."
    ),
}
_WORKSHEET_STEPS = ("capture", "double", "throne", "corner", "two-ways", "block")


def _page(key: str) -> Page:
    if key not in _KING_RULES:
        raise Http404
    return PAGES[key]


@require_safe
def plan(request: HttpRequest) -> HttpResponse:
    return render(request, "paper/plan.html", {"pages": [PAGES[key] for key in _KING_RULES]})


@require_safe
def board(request: HttpRequest, key: str) -> HttpResponse:
    page = _page(key)
    pieces = sorted(sheets.starters_of(page.rules).values())
    return render(request, "paper/board.html", {"page": page, "sheets": sheets.sheets_of(page.rules), "pieces": pieces})


@require_safe
def rules_card(request: HttpRequest, key: str) -> HttpResponse:
    page = _page(key)
    aim, moving, capturing, king, *_rest = (section.diagrams for section in page.sections())
    rules = [
        (_("The light side wins if the king gets to a corner. The dark side wins if it catches him."), aim[0]),
        (_("Dark starts. Slide one piece in a straight line, as far as you like. No jumping!"), moving[0]),
        (_("Trap a piece between two of yours, and take it off the board."), capturing[0]),
        (_("You can safely step between two enemies."), capturing[1]),
        (_("Only the king may stop on a corner or the throne. When empty, they help to trap a piece."), capturing[3]),
        (_KING_RULES[key], king[0]),
    ]
    return render(request, "paper/rules_card.html", {"page": page, "rules": rules})


@require_safe
def worksheets(request: HttpRequest) -> HttpResponse:
    page = PAGES["brandubh"]
    rules, pieces = page.rules, list(sheets.starters_of(page.rules).values())
    first_turn, attackers = rules.turn(rules.start()), pieces.count("attacker")
    assert isinstance(first_turn, Choice)
    questions = [
        (_("How many squares does the board have? Can you tell without counting them all?"), len(rules.layout.points)),
        (_("How many attackers are there for each of the king's defenders?"), attackers // pieces.count("defender")),
        (_("Draw every line along which the board and its pieces are mirrored. How many are there?"), 4),
        (
            _("How many different first moves can the attackers make? Use the mirror lines to help."),
            len(first_turn.moves),
        ),
        (_("The king is alone on the throne. What is the smallest number of moves that takes him to a corner?"), 2),
    ]
    steps = [STEPS[key] for key in _WORKSHEET_STEPS]
    context = {"steps": steps, "solutions": map(_solutions, steps), "page": page, "questions": questions}
    return render(request, "paper/worksheets.html", context)


def _solutions(step: Step) -> list[str]:
    return [move for move in positions.after_moves(step.rules, [])["legal"] if step.judge(move)["solved"]]
