"""Making a class, and all that its teacher does."""

from collections.abc import Callable

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import rates
from accounts.models import Player
from accounts.refusal import Refusal
from games.classes import codes, expiry, limits, places, queries, rounds, tasks
from games.classes.messages import AboutPupil, Action, Pair, Plain, Rename, SetTask
from games.classes.models import Pupil, SchoolClass
from games.classes.room import rooms
from games.live.messages import one_line, with_action_id

_NEW_CLASSES = rates.Rate("class", "30/hour")
_ACTIONS = rates.Rate("class_action", "240/minute")
_PAIRINGS = rates.Rate("class_pairing", "120/hour")


def create(teacher: Player, name: str) -> SchoolClass:
    if not teacher.is_member:
        raise Refusal("members_only", _("Only a member can make a class. Sign up first."), 403)
    if queries.taught_by(teacher).count() >= limits.MOST_CLASSES:
        message = _("You have %(most)d classes. Delete one to make room.") % {"most": limits.MOST_CLASSES}
        raise Refusal("too_many_classes", message)
    name, now = _checked_name(name), timezone.now()
    _NEW_CLASSES.spend(teacher.pk)
    return SchoolClass.objects.create(teacher=teacher, name=name, created_at=now, expires_at=now + limits.LIFE)


def _checked_name(typed: str) -> str:
    if not 0 < len(name := one_line(typed)) <= limits.LONGEST_NAME:
        raise Refusal(
            "bad_name", _("A class's name has 1 to %(most)d characters.") % {"most": limits.LONGEST_NAME}, 400
        )
    return name


def act(class_id: str, teacher: Player, action: Action) -> SchoolClass:
    queries.find_own_class(class_id, teacher.pk)
    (_PAIRINGS if isinstance(action, Pair) else _ACTIONS).spend(teacher.pk)
    with transaction.atomic():
        school_class = queries.locked(class_id)
        if action.action_id in school_class.action_ids:
            return school_class
        if action.action_id:
            school_class.action_ids = with_action_id(school_class.action_ids, action.action_id)
        _carry_out(school_class, action)
        school_class.save()
        transaction.on_commit(lambda: rooms.publish(class_id, {}))
    return school_class


def _carry_out(school_class: SchoolClass, action: Action) -> None:
    match action:
        case Pair():
            rounds.pair(school_class, action)
        case SetTask():
            school_class.task = tasks.checked(action.kind, action.key, school_class.teacher_id)
            school_class.task_set_at = timezone.now()
        case Rename(pupil=int(pupil_id)):
            places.rename(queries.find_pupil(school_class, pupil_id), action.name)
        case Rename():
            school_class.name = _checked_name(action.name)
        case AboutPupil():
            _ABOUT_PUPIL[action.type](queries.find_pupil(school_class, action.pupil))
        case Plain(type="open_door" | "close_door"):
            school_class.is_open = action.type == "open_door"
        case Plain(type="new_code"):
            school_class.code = codes.new_code()
        case Plain(type="clear_task"):
            school_class.task = school_class.task_set_at = None
        case Plain():
            _ABOUT_CLASS[action.type](school_class)


_ABOUT_CLASS: dict[str, Callable[[SchoolClass], None]] = {
    "pause": rounds.pause,
    "resume": rounds.resume,
    "stop_games": rounds.stop_games,
    "end_tournament": rounds.end_tournament,
    "keep": expiry.keep,
}
_ABOUT_PUPIL: dict[str, Callable[[Pupil], object]] = {
    "remove": places.remove,
    "hand_back": places.hand_back,
    "sit_out": lambda pupil: Pupil.objects.filter(pk=pupil.pk).update(sits_out=True),
    "bring_in": lambda pupil: Pupil.objects.filter(pk=pupil.pk).update(sits_out=False, seen_at=timezone.now()),
}
