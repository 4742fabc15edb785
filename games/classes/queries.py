"""Reads a class, for its teacher and its pupils. To anybody else it does not exist."""

import re
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusal import Refusal
from games.classes import limits
from games.classes.models import GROUP_PREFIX, ID_PATTERN, Pupil, SchoolClass
from games.play.models import Game, Seat, Status


def unknown_class() -> Refusal:
    return Refusal("unknown_class", _("There is no such class."), 404)


def standing() -> QuerySet[SchoolClass]:
    return SchoolClass.objects.filter(is_deleted=False)


def taught_by(teacher: Player) -> QuerySet[SchoolClass]:
    return standing().filter(teacher=teacher).order_by("-created_at")


def find_class(class_id: str, viewer_id: int | None) -> SchoolClass:
    is_in_it = Q(teacher=viewer_id) | Q(pk__in=_active_pupils().filter(player=viewer_id).values("school_class"))
    if viewer_id and re.fullmatch(ID_PATTERN, class_id) and (found := standing().filter(is_in_it, pk=class_id).first()):
        return found
    raise unknown_class()


def find_own_class(class_id: str, teacher_id: int | None) -> SchoolClass:
    if (found := find_class(class_id, teacher_id)).teacher_id != teacher_id:
        raise Refusal("not_teacher", _("Only the teacher can do that."), 403)
    return found


def locked(class_id: str) -> SchoolClass:
    """Changes to a class take turns. Call it in a transaction."""
    if found := standing().select_for_update(no_key=True).filter(pk=class_id).first():
        return found
    raise unknown_class()


def class_of(pupil: Player) -> SchoolClass:
    return find_class(pupil.group.removeprefix(GROUP_PREFIX), pupil.pk)


def _active_pupils() -> QuerySet[Pupil]:
    return Pupil.objects.filter(player__is_active=True)


def pupils_of(school_class: SchoolClass) -> QuerySet[Pupil]:
    return _active_pupils().filter(school_class=school_class).select_related("player").order_by("pk")


def find_pupil(school_class: SchoolClass, pupil_id: int) -> Pupil:
    if pupil := pupils_of(school_class).filter(pk=pupil_id).first():
        return pupil
    raise Refusal("unknown_pupil", _("There is no such pupil in this class."), 404)


def groups_of(player_id: int, **kwargs: Any) -> list[str]:
    taught = SchoolClass.objects.filter(teacher=player_id).values_list("pk", flat=True)
    joined = Pupil.objects.filter(player=player_id).values_list("school_class", flat=True)
    return [f"{GROUP_PREFIX}{class_id}" for class_id in taught.union(joined)]


def seats_in(school_class: SchoolClass) -> QuerySet[Seat]:
    return Seat.objects.filter(player__pupil__school_class=school_class)


def games_in(school_class: SchoolClass) -> QuerySet[Game]:
    """Also those that pupils began by themselves."""
    return Game.objects.filter(pk__in=seats_in(school_class).values("game")).order_by("-created_at", "pk")


def seats_with_classmates(school_class: SchoolClass) -> QuerySet[Seat]:
    """In unfinished games that the teacher paired, or that are between two people."""
    is_practice = Q(opponent__kind=Player.Kind.COMPUTER, game__class_pairing=None) | Q(opponent=F("player"))
    return seats_in(school_class).filter(game__status=Status.PLAYING).exclude(is_practice)


def boards_of(school_class: SchoolClass) -> QuerySet[Game]:
    """What the wall shows: the latest round, and any other game between classmates that is being played."""
    latest = school_class.pairings.filter(round=school_class.round).values("game")
    running = seats_with_classmates(school_class).values("game")
    return Game.objects.filter(pk__in=latest.union(running)).order_by("created_at", "pk")


def note_seen(player_ids: list[int]) -> None:
    now = timezone.now()
    # Mostly there is nothing to write, and an update would wait for SQLite's write lock.
    due = Pupil.objects.filter(pk__in=player_ids, seen_at__lt=now - limits.SEEN_EVERY)
    if due_ids := list(due.values_list("pk", flat=True)):
        Pupil.objects.filter(pk__in=due_ids).update(seen_at=now)
