"""What a teacher does to the boards. The caller holds the class's lock, and saves the class."""

from dataclasses import replace
from random import SystemRandom
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusal import Refusal
from games.classes import limits, pairing, queries, results
from games.classes.messages import Pair
from games.classes.models import GROUP_PREFIX, SOURCE, Pairing, SchoolClass
from games.play.actions import Terms, open_game, rulings
from games.play.actions.creating import find_opponent
from games.play.clock import TimeControl
from games.play.models import Pause, Seat, Status
from games.play.policy import Policy
from games.play.table import Table
from games.rules import get_variant

COMPUTER = "apprentice"


def pair(school_class: SchoolClass, asked: Pair) -> None:
    """Those who are here and have no game with a classmate. If there are none, nothing happens."""
    _choose_terms(school_class, asked)
    since, running = timezone.now() - limits.LESSON, queries.seats_with_classmates(school_class)
    # A game that was left at the end of an earlier lesson must not keep its players out of this one.
    _stop(school_class, running.filter(game__turn_started_at__lt=since))
    if running.exists() and (school_class.is_in_tournament or asked.type == "start_tournament"):
        raise Refusal("games_running", _("Some games are not over. Wait for them, or stop all games."))
    here = queries.pupils_of(school_class).filter(seen_at__gt=since, sits_out=False)
    if not (free := {pupil.pk: pupil.player for pupil in here.exclude(pk__in=running.values("player"))}):
        return
    resume(school_class)
    school_class.round += 1
    if asked.type == "start_tournament":
        school_class.tournament_from, school_class.tournament_until = school_class.round, None
    terms, computer = _terms(school_class), find_opponent(COMPUTER)
    for ends in pairing.pair(_records(school_class, free), SystemRandom()):
        players = [computer if end is None else free[end] for end in ends]
        table = open_game(terms, dict(zip(terms.rules.sides, players, strict=True)))
        Pairing.objects.create(game=table.game, school_class=school_class, round=school_class.round)


def _choose_terms(school_class: SchoolClass, asked: Pair) -> None:
    control = asked.clock.build_control() if asked.clock else None
    if control and not control.is_real_time:
        raise Refusal("bad_clock", _("A class plays with no clock, or with one of minutes."), 400)
    if asked.variant is not None or control:
        school_class.variant = get_variant(asked.variant or school_class.variant).key
        school_class.time_control = control.as_json() if control else None


def _terms(school_class: SchoolClass) -> Terms:
    forbidden: Any = ("abort", "chat", "rematch", "takeback") if school_class.is_in_tournament else ("chat",)
    control = TimeControl(**school_class.time_control) if school_class.time_control else None
    # The wait for a first move is long, as a pupil may still be looking for their tablet.
    wait_s = round(limits.LESSON.total_seconds())
    policy = Policy(first_move_s=wait_s, forbidden=forbidden, watchers=school_class.group, guarded=True)
    return Terms(SOURCE, school_class.variant, get_variant(school_class.variant).rules, control, policy=policy)


def _records(school_class: SchoolClass, free: dict[int, Player]) -> list[pairing.Record]:
    counts = school_class.is_in_tournament
    known = results.records_of(school_class, school_class.tournament_rounds if counts else range(school_class.round))
    records = [known.get(pupil, pairing.Record(pupil)) for pupil in free]
    return records if counts else [replace(record, half_points=0) for record in records]


def stop_games(school_class: SchoolClass) -> None:
    _stop(school_class, queries.seats_with_classmates(school_class))


def _stop(school_class: SchoolClass, seats: QuerySet[Seat]) -> None:
    """In a tournament, a game that is stopped is drawn."""
    for game_id in _game_ids(seats):
        if school_class.is_in_tournament:
            rulings.adjudicate(game_id, None, only_if_playing=True)
        else:
            rulings.annul(game_id, only_if_playing=True)


def end_tournament(school_class: SchoolClass) -> None:
    if school_class.is_in_tournament:
        stop_games(school_class)
        school_class.tournament_until = school_class.round


def pause(school_class: SchoolClass) -> None:
    school_class.is_paused = True
    for game_id in _game_ids(queries.seats_in(school_class).filter(game__status=Status.PLAYING)):
        rulings.pause(game_id, Pause.TEACHER)


def resume(school_class: SchoolClass) -> None:
    school_class.is_paused = False
    for game_id in _game_ids(queries.seats_in(school_class).filter(game__pause=Pause.TEACHER)):
        rulings.resume(game_id, Pause.TEACHER)


def pause_new_game(table: Table, **kwargs: Any) -> None:
    """For one that a pupil begins during a pause."""
    if (group := table.policy.watchers).startswith(GROUP_PREFIX) and table.game.source != SOURCE:
        with transaction.atomic():
            school_class = queries.locked(group.removeprefix(GROUP_PREFIX))
            if school_class.is_paused:
                rulings.pause(table.game.id, Pause.TEACHER)


def _game_ids(seats: QuerySet[Seat]) -> list[str]:
    return sorted(set(seats.values_list("game_id", flat=True)))
