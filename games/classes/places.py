"""Joining a class, and what a teacher does to a pupil's place in it."""

import re
import unicodedata
from itertools import chain, count

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import members, names, rates
from accounts.models import Player
from accounts.refusal import Refusal
from games.classes import codes, limits, queries
from games.classes.models import Pupil, SchoolClass
from games.live.messages import one_line
from games.play.actions.players import show_new_name

# Room for 35 children at one address who each mistype eight times.
_WRONG_CODES = rates.Rate("class_code", "300/10minutes")


def find_by_code(typed: str, network: str) -> SchoolClass | Pupil:
    """A class whose door is open, or a place that is being handed back. Raises a Refusal."""
    _WRONG_CODES.spend(network, cost=0)
    if code := codes.as_stored(typed):
        classes = queries.standing().filter(teacher__is_active=True)
        places = Pupil.objects.filter(school_class__in=classes, player__is_active=True)
        if pupil := places.filter(return_code=code, return_until__gt=timezone.now()).first():
            return pupil
        if school_class := classes.filter(code=code).first():
            if not school_class.is_open:
                raise Refusal("door_closed", _("This class is closed to new pupils. Ask your teacher."), 403)
            return school_class
    _WRONG_CODES.spend(network)
    raise _unknown_code()


def _unknown_code() -> Refusal:
    return Refusal("unknown_code", _("No class has that code. Look at it again."), 404)


def is_in_already(player: Player | None, code: str, name: str) -> bool:
    """A child who scans the code again, and gives the same name, must not become a second pupil."""
    if not (player and player.is_pupil and codes.as_stored(code) == player.pupil.school_class.code):
        return False
    return re.fullmatch(rf"{re.escape(names.key_of(name))}( \d+)?", names.key_of(player.name)) is not None


def join(code: str, name: str, network: str) -> Player:
    found = find_by_code(code, network)
    return _take_back(found) if isinstance(found, Pupil) else _enrol(found.pk, name)


@transaction.atomic
def _enrol(class_id: str, typed: str) -> Player:
    school_class = queries.locked(class_id)
    if queries.pupils_of(school_class).count() >= limits.MOST_PUPILS or (
        school_class.pupils.count() >= limits.MOST_PLACES
    ):
        raise Refusal("class_full", _("This class is full. Ask your teacher."))
    player = Player.objects.create(
        name=_free_name(school_class, typed),
        kind=Player.Kind.PUPIL,
        group=school_class.group,
        password=make_password(None),
        language=school_class.teacher.language,  # A school's tablets are often left in English.
    )
    Pupil.objects.create(player=player, school_class=school_class, seen_at=timezone.now())
    return player


@transaction.atomic
def _take_back(pupil: Pupil) -> Player:
    """The code works once, and signs out the tablet that had the place."""
    unused = Pupil.objects.filter(pk=pupil.pk, return_code=pupil.return_code)
    if not unused.update(return_code=None, return_until=None, seen_at=timezone.now()):
        raise _unknown_code()
    player = pupil.player
    player.set_unusable_password()  # A new one each time, and sessions are tied to it.
    player.save(update_fields=["password"])
    player.tokens.all().delete()
    player.note_revocation()
    return player


def _free_name(school_class: SchoolClass, typed: str, but: int | None = None) -> str:
    """The second Emma is Emma 2."""
    name = one_line(names.normalized(typed))
    is_plain = all(
        unicodedata.category(each)[0] in "LMN" or each in " -.'\N{RIGHT SINGLE QUOTATION MARK}" for each in name
    )
    if not (0 < len(name) <= limits.LONGEST_FIRST_NAME and name[0].isalpha() and is_plain):
        message = _("Type a first name of up to %(most)d letters.") % {"most": limits.LONGEST_FIRST_NAME}
        raise Refusal("bad_name", message, 400)
    others = queries.pupils_of(school_class).exclude(pk=but).values_list("player__name", flat=True)
    taken = {form(other) for other in others for form in (names.key_of, names.skeleton_of)}
    numbered = chain([name], (f"{name} {number}" for number in count(2)))
    return next(each for each in numbered if taken.isdisjoint([names.key_of(each), names.skeleton_of(each)]))


def rename(pupil: Pupil, typed: str) -> None:
    pupil.player.name = _free_name(pupil.school_class, typed, but=pupil.pk)
    pupil.player.save(update_fields=["name"])
    show_new_name(pupil.player)


def hand_back(pupil: Pupil) -> None:
    pupil.return_code, pupil.return_until = codes.new_code(), timezone.now() + limits.RETURN_CODE_LIFE
    pupil.save(update_fields=["return_code", "return_until"])


def remove(pupil: Pupil) -> None:
    """Classmates keep their games, against a player with no name."""
    members.delete_account(pupil.player)
    Pupil.objects.filter(pk=pupil.pk).update(steps=[], return_code=None)


def note_leaving(pupil: Player) -> None:
    """Their tablet has gone to somebody else, so they are not paired until they are back."""
    Pupil.objects.filter(pk=pupil.pk).update(seen_at=timezone.now() - limits.LESSON)
