"""What a teacher sets for all: a lesson, puzzles or a study."""

from collections.abc import Mapping
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from accounts.models import Player
from accounts.refusal import Refusal
from games.classes.messages import TaskKind
from games.classes.models import Pupil, SchoolClass
from games.puzzles.wording import THEMES
from games.studies.models import Author, Study
from games.studies.queries import find_study, is_author, shown

LESSON_TITLES: dict[str, Any] = {}  # The lessons are the frontend's, which lists them here.


class TaskJson(TypedDict):
    kind: TaskKind
    key: str
    title: str
    link: str


def checked(kind: TaskKind, key: str, teacher_id: int) -> dict[str, str]:
    """As it is stored. Raises a Refusal."""
    if kind == "study":
        if not is_author(study := find_study(key, teacher_id), teacher_id):
            raise Refusal("bad_task", _("You can set only a study that you are an author of."), 400)
        return {"kind": kind, "key": study.pk}
    keys = list(LESSON_TITLES) if kind == "lesson" else ["", *THEMES]
    if (key := key or keys[0]) not in keys:
        message = _("The key must be one of: %(keys)s.") % {"keys": ", ".join(filter(None, keys))}
        raise Refusal("bad_task", message, 400)
    return {"kind": kind, "key": key}


def link_of(task: Mapping[str, str]) -> str:
    if task["kind"] == "puzzles":
        return reverse("next-puzzle", query={"theme": task["key"]} if task["key"] else None)
    return reverse(task["kind"], args=[task["key"]])


def task_json(school_class: SchoolClass) -> TaskJson | None:
    if not (task := school_class.task):
        return None
    if task["kind"] == "study":
        title = shown().filter(pk=task["key"]).values_list("name", flat=True).first()
    elif task["kind"] == "lesson":
        title = LESSON_TITLES.get(task["key"])
    else:
        title = THEMES[task["key"]].name if task["key"] in THEMES else _("Puzzles")
    return {"kind": task["kind"], "key": task["key"], "title": str(title), "link": link_of(task)} if title else None


def study_set_for(pupil: Player, **kwargs: Any) -> str | None:
    school_class = pupil.pupil.school_class
    key = (school_class.task or {}).get("key")
    return key if Author.objects.filter(study=key, player=school_class.teacher_id).exists() else None


def readers_of(study: Study, **kwargs: Any) -> list[int]:
    """A private study is open to the pupils of any author who has set it."""
    classes = SchoolClass.objects.filter(teacher__authorships__study=study, task__key=study.pk)
    return list(Pupil.objects.filter(school_class__in=classes).values_list("pk", flat=True))


def note_step(pupil: Pupil, key: str) -> None:
    if key not in pupil.steps:
        Pupil.objects.filter(pk=pupil.pk).update(steps=[*pupil.steps, key])
