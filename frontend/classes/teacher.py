"""A teacher's pages: their classes, one class, its wall of boards, and one pupil."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import visitor
from accounts.models import Player
from frontend.classes.forms import ClassForm, action_of
from frontend.game.cards import Card
from frontend.game.clocks import LIVE_CLOCKS, clock_choices
from frontend.lesson.course import LESSONS
from frontend.lesson.judging import Lesson
from frontend.links import Link, public_link, shareable_link
from frontend.refusals import or_404, refusals_shown
from frontend.rulebook.pages import PAGES
from games.classes import actions, codes, expiry, limits, queries, tasks, writing
from games.classes.messages import Pair
from games.classes.models import SchoolClass
from games.play.queries import name_of
from games.play.table import Table
from games.puzzles.wording import THEMES
from games.rules import Side
from games.studies.queries import listed as studies_of

tasks.LESSON_TITLES.update({key: lesson.title for key, lesson in LESSONS.items()})


@dataclass(frozen=True)
class Door:
    """What pupils need in order to come in."""

    code: str
    link: Link
    address: str

    @classmethod
    def of(cls, request: HttpRequest, code: str, **query: object) -> "Door":
        link = shareable_link(request, reverse("join-class", query={"class": code, **query}))
        return cls(codes.as_shown(code), link, public_link(request, reverse("join-class")).url.partition("://")[2])


class ClassCard(Card):
    """Children look for their names, and not for their sides."""

    @property
    def seats(self) -> list[tuple[str, str]]:
        """Each side's kind of piece, and its player's name."""
        pieces = self.table.rules.family.pieces
        return [
            (next(each.kind for each in pieces if each.side == side), name_of(self.table, side))
            for side in self.table.seats
        ]

    @property
    def standing(self) -> str:
        if winner := self.table.game.winner:
            return _("%(name)s wins") % {"name": name_of(self.table, Side(winner))}
        return super().standing


def _own_class(request: HttpRequest, class_id: str) -> tuple[Player, SchoolClass]:
    if (teacher := visitor(request)) is None:
        raise Http404
    return teacher, or_404(queries.find_own_class, class_id, teacher.pk)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    teacher, form = visitor(request), ClassForm(request.POST or None)
    if teacher and form.is_valid():
        with refusals_shown(request):
            return redirect(actions.create(teacher, form.cleaned_data["name"]))
    context = {"form": form, "classes": queries.taught_by(teacher) if teacher else [], "days": limits.LIFE.days}
    return render(request, "classes/index.html", context, status=400 if form.is_bound else 200)


@require_safe
@never_cache
def show(request: HttpRequest, class_id: str) -> HttpResponse:
    if getattr(request.user, "is_pupil", False):
        or_404(queries.find_class, class_id, request.user.pk)
        return redirect("own-class")
    teacher, school_class = _own_class(request, class_id)
    context = _live_parts(request, school_class)
    lesson = _lesson_followed(school_class)
    keys = {step.key for step in next(iter(lesson.parts.values()))}
    clock = next((key for key, each in LIVE_CLOCKS.items() if each.as_json() == school_class.time_control), "")
    context |= {
        "pupils": [
            {**pupil, "done": len(keys.intersection(pupil["steps"]))}
            for pupil in sorted(writing.pupils_json(school_class), key=lambda pupil: pupil["name"].casefold())
        ],
        "lesson": lesson,
        "steps": len(keys),
        "task": tasks.task_json(school_class),
        "chosen_task": "{kind}:{key}".format(**school_class.task) if school_class.task else "",
        "tasks": _task_choices(teacher),
        "pages": PAGES.values(),
        "clocks": clock_choices(LIVE_CLOCKS),
        "clock": clock,
        "days": limits.LIFE.days,
    }
    return render(request, "classes/class.html", context)


@require_safe
@never_cache
def wall(request: HttpRequest, class_id: str) -> HttpResponse:
    _teacher, school_class = _own_class(request, class_id)
    names = queries.pupils_of(school_class).values_list("player__name", flat=True)
    context = {"names": names, "shows_door": "door" in request.GET}
    return render(request, "classes/wall.html", _live_parts(request, school_class) | context)


def _live_parts(request: HttpRequest, school_class: SchoolClass) -> dict[str, object]:
    news = writing.news_of(school_class, school_class.teacher_id)  # First, so that it is never newer than the rest.
    tables = Table.load_many(queries.boards_of(school_class).values_list("pk", flat=True))
    return {
        "class": school_class,
        "news": news,
        "door": Door.of(request, school_class.code),
        "cards": list(map(ClassCard, tables)),
        "running": sum(table.is_playing for table in tables),
        "tournament": writing.tournament_json(school_class),
    }


def _lesson_followed(school_class: SchoolClass) -> Lesson:
    task = school_class.task or {}
    return LESSONS.get(task["key"] if task.get("kind") == "lesson" else "") or next(iter(LESSONS.values()))


def _task_choices(teacher: Player) -> list[tuple[str, list[tuple[str, object]]]]:
    themes = [(f"puzzles:{key}", said.name) for key, said in THEMES.items()]
    studies = studies_of(teacher).filter(chapter_count__gt=0)
    return [
        (_("Lessons"), [(f"lesson:{key}", lesson.title) for key, lesson in LESSONS.items()]),
        (_("Puzzles"), [("puzzles:", _("Puzzles of every kind")), *themes]),
        (_("Your studies"), [(f"study:{study.pk}", study.name) for study in studies]),
    ]


@require_safe
@never_cache
def show_pupil(request: HttpRequest, class_id: str, pupil_id: int) -> HttpResponse:
    _teacher, school_class = _own_class(request, class_id)
    if not (pupil := next((each for each in writing.pupils_json(school_class) if each["id"] == pupil_id), None)):
        raise Http404
    game_ids = queries.games_in(school_class).filter(seats__player=pupil_id).values_list("pk", flat=True).distinct()
    context = {
        "class": school_class,
        "pupil": pupil,
        "door": pupil["return_code"] and Door.of(request, pupil["return_code"], back=1),
        "cards": list(map(ClassCard, Table.load_many(game_ids[:24]))),
        "longest": limits.LONGEST_FIRST_NAME,
    }
    return render(request, "classes/pupil.html", context)


@require_POST
def act(request: HttpRequest, class_id: str) -> HttpResponse:
    teacher, before = _own_class(request, class_id)
    with refusals_shown(request):
        after = actions.act(class_id, teacher, action := action_of(request.POST))
        if isinstance(action, Pair) and after.round == before.round:
            messages.info(request, _("There is nobody to pair: all who are here have a game."))
    if (pupil := request.POST.get("pupil", "")).isdecimal() and request.POST.get("type") != "remove":
        return redirect("pupil", class_id, int(pupil[:18]))
    # A message is at the top. Otherwise the page opens where the button was, which may be screens down.
    panel = "" if len(messages.get_messages(request)) else request.POST.get("panel")
    return redirect(reverse("class", args=[class_id], fragment=panel if panel in ("games", "tasks") else None))


@require_POST
def delete(request: HttpRequest, class_id: str) -> HttpResponse:
    expiry.delete(_own_class(request, class_id)[1])
    messages.info(request, _("The class is deleted, with its pupils and their games."))
    return redirect("classes")
