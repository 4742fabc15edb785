"""The end of a class: the notice before it, and the deletion of all that it holds."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts import personal_data
from accounts.models import Player
from games.classes import limits, notices, queries
from games.classes.models import SchoolClass
from games.classes.room import rooms
from games.live.quarantine import Quarantine
from games.play.models import Game

_GAMES_AT_ONCE = 50  # So that moves can be stored in between: SQLite has one writer.
_SLACK = timedelta(hours=3)  # The clearing is hourly. With this, its notice is in time and the stated date holds.
_quarantine = Quarantine("expired classes", runs_every=timedelta(hours=1))


def keep(school_class: SchoolClass) -> None:
    school_class.expires_at, school_class.is_warned = timezone.now() + limits.LIFE, False
    notices.take_back_warning(school_class)


def warn_teachers(most: int) -> int:
    """After an outage, a class lasts until its teacher has had the whole notice."""
    earliest = timezone.now() + limits.NOTICE
    due = queries.standing().filter(is_warned=False, expires_at__lt=earliest + _SLACK)
    with transaction.atomic():
        classes = list(due.select_for_update(skip_locked=True, no_key=True)[:most])
        for school_class in classes:
            school_class.expires_at, school_class.is_warned = max(school_class.expires_at, earliest), True
            school_class.save()
            notices.warn(school_class)
    return len(classes)


def delete_expired(most: int) -> int:
    """Also finishes any deletion that was cut short."""
    SchoolClass.objects.filter(is_warned=True, expires_at__lte=timezone.now()).update(is_deleted=True)
    deleted = 0
    for school_class in SchoolClass.objects.filter(is_deleted=True)[:most]:
        with _quarantine.guard(school_class.pk):
            delete(school_class)
            deleted += 1
    return deleted


def delete(school_class: SchoolClass) -> None:
    pupils = Player.objects.filter(pupil__school_class=school_class)
    with transaction.atomic():
        SchoolClass.objects.filter(pk=school_class.pk).update(is_deleted=True)
        pupils.update(is_active=False, revoked_at=timezone.now())
        notices.take_back_warning(school_class)
    rooms.publish(school_class.pk, {})
    while game_ids := list(queries.games_in(school_class).values_list("pk", flat=True)[:_GAMES_AT_ONCE]):
        with transaction.atomic():
            games = Game.objects.filter(pk__in=game_ids)
            list(games.select_for_update().values_list("pk"))  # Or a move could be stored between the deletions.
            games.delete()
    for pupil in pupils:
        personal_data.erase(pupil)  # For what deleting the row would not reach, such as the admin's history.
    with transaction.atomic():
        pupils.delete()
        SchoolClass.objects.filter(pk=school_class.pk).delete()
