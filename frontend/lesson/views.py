"""The lessons' pages, and the judge of their moves."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import Player
from frontend.lesson.course import CHAPTERS, FIRST_LESSONS, LESSONS, STEPS
from frontend.lesson.judging import Lesson, Step
from games.classes.models import Pupil
from games.classes.tasks import note_step
from games.play import positions


@require_safe
def course(request: HttpRequest) -> HttpResponse:
    first, *others = FIRST_LESSONS.values()
    groups = [(_("The rules"), [first]), (_("Strategy"), list(CHAPTERS.values())), (_("The other games"), others)]
    return render(request, "lesson/course.html", {"groups": groups, "known": _known_steps(request)})


@require_safe
def show(request: HttpRequest, key: str = "tafl") -> HttpResponse:
    if (lesson := LESSONS.get(key)) is None:
        raise Http404
    variant, *extras = lesson.parts
    context = {
        "lesson": lesson,
        "variant": variant,
        "steps": [_as_json(lesson, step, each) for each, part in lesson.parts.items() for step in part],
        "extras": [step.key for extra in extras for step in lesson.parts[extra]],
        "rules": lesson.steps[0].rules,
        "known": _known_steps(request),
    }
    if lesson.theme:
        query = {"theme": lesson.theme, "variant": variant, "chapter": lesson.key}
        context["puzzles_url"] = reverse("next-puzzle", query=query)
    return render(request, "lesson/lesson.html", context)


@require_safe
def judge(request: HttpRequest) -> HttpResponse:
    if (step := STEPS.get(request.GET.get("step", ""))) is None:
        raise Http404
    judgement = step.judge(request.GET.get("move", ""))
    if judgement["solved"] and (pupil := _pupil(request)):
        note_step(pupil, step.key)
    return JsonResponse(judgement)


def _pupil(request: HttpRequest) -> Pupil | None:
    return request.user.pupil if isinstance(request.user, Player) and request.user.is_pupil else None


def _known_steps(request: HttpRequest) -> list[str] | None:
    """Anybody but a pupil has theirs in the browser."""
    return pupil.steps if (pupil := _pupil(request)) else None


def _as_json(lesson: Lesson, step: Step, variant: str) -> dict[str, object]:
    part = lesson.parts[variant]
    count = _("Step %(number)d of %(steps)d") if part[0] is lesson.steps[0] else _("Extra %(number)d of %(steps)d")
    return {
        "key": step.key,
        "count": count % {"number": part.index(step) + 1, "steps": len(part)},
        "title": step.title,
        "task": step.task,
        "start": positions.after_moves(step.rules, []),
        "marked": step.marked.split(),
        "solution": step.solution,
        "game": variant if step is part[-1] else None,
    }
