"""A class as JSON. A pupil is told less than the teacher."""

from datetime import datetime
from hashlib import blake2b
from typing import Literal, NotRequired

from django.db.models import Count, Q
from django.urls import reverse
from django.utils import timezone
from typing_extensions import TypedDict

from games.classes import limits, queries, results, tasks
from games.classes.models import SchoolClass
from games.play.models import Seat, Status
from games.play.queries import summary_of
from games.play.shapes import SummaryJson
from games.play.table import Table


class CallJson(TypedDict):
    """Where the teacher last sent a pupil. A page goes there if `at` is later than the last call's."""

    at: str
    link: str


class NewsJson(TypedDict):
    type: Literal["class"]
    revision: str  # Changes whenever the class looks different to the reader.
    paused: bool
    call: CallJson | None


class PupilJson(TypedDict):
    id: int
    name: str
    here: NotRequired[bool]
    sits_out: NotRequired[bool]
    steps: NotRequired[list[str]]
    puzzles: NotRequired[int]
    return_code: NotRequired[str | None]


class TournamentJson(TypedDict):
    rounds: int
    over: bool
    standings: list[results.StandingJson]


class ClassSummaryJson(TypedDict):
    id: str
    name: str
    expires_at: str
    code: NotRequired[str]
    open: NotRequired[bool]


class ClassJson(ClassSummaryJson, NewsJson):
    task: tasks.TaskJson | None
    tournament: TournamentJson | None
    pupils: list[PupilJson]
    games: list[SummaryJson]


def class_summary(school_class: SchoolClass, viewer_id: int) -> ClassSummaryJson:
    expires_at = school_class.expires_at.isoformat(timespec="seconds")
    summary: ClassSummaryJson = {"id": school_class.pk, "name": school_class.name, "expires_at": expires_at}
    if viewer_id == school_class.teacher_id:
        summary["code"], summary["open"] = school_class.code, school_class.is_open
    return summary


def whole_class(school_class: SchoolClass, viewer_id: int) -> ClassJson:
    pupils, is_teacher = pupils_json(school_class), viewer_id == school_class.teacher_id
    game_ids = queries.games_in(school_class).values_list("pk", flat=True)[: limits.MOST_GAMES_LISTED]
    return {
        **class_summary(school_class, viewer_id),
        **news_of(school_class, viewer_id),
        "task": tasks.task_json(school_class),
        "tournament": tournament_json(school_class),
        "pupils": pupils if is_teacher else [{"id": each["id"], "name": each["name"]} for each in pupils],
        "games": list(map(summary_of, Table.load_many(game_ids))),
    }


def tournament_json(school_class: SchoolClass) -> TournamentJson | None:
    if not (rounds := len(school_class.tournament_rounds)):
        return None
    return {"rounds": rounds, "over": not school_class.is_in_tournament, "standings": results.standings(school_class)}


def pupils_json(school_class: SchoolClass) -> list[PupilJson]:
    now, solved = timezone.now(), Count("player__attempts", filter=Q(player__attempts__solved_at__isnull=False))
    return [
        {
            "id": pupil.pk,
            "name": pupil.player.name,
            "here": pupil.seen_at > now - limits.HERE_FOR,
            "sits_out": pupil.sits_out,
            "steps": pupil.steps,
            "puzzles": pupil.puzzles,
            "return_code": pupil.return_code if pupil.return_until and pupil.return_until > now else None,
        }
        for pupil in queries.pupils_of(school_class).annotate(puzzles=solved)
    ]


def news_of(school_class: SchoolClass, reader_id: int) -> NewsJson:
    if news := news_for(school_class, {reader_id}).get(reader_id):
        return news
    raise queries.unknown_class()


def news_for(school_class: SchoolClass, reader_ids: set[int]) -> dict[int, NewsJson]:
    """By reader. One who is no longer in the class is left out."""
    names = dict(queries.pupils_of(school_class).values_list("pk", "player__name"))
    boards = list(queries.boards_of(school_class).values_list("pk", "status", "version"))
    row = [getattr(school_class, field.attname) for field in SchoolClass._meta.fields]
    calls, shared = _calls(school_class), _digest(row, names, [board[:2] for board in boards])
    news = {
        reader: NewsJson(type="class", revision=shared, paused=school_class.is_paused, call=calls.get(reader, calls[0]))
        for reader in reader_ids & names.keys()
    }
    if school_class.teacher_id in reader_ids:
        revision = _digest(row, pupils_json(school_class), boards)
        news[school_class.teacher_id] = NewsJson(
            type="class", revision=revision, paused=school_class.is_paused, call=None
        )
    return news


def _calls(school_class: SchoolClass) -> dict[int, CallJson | None]:
    """By pupil, with 0 for all the others. It is to a paired game or to the task, whichever is newer."""
    calls: dict[int, CallJson | None] = {0: None}
    seats = Seat.objects.filter(game__class_pairing__school_class=school_class, game__status=Status.PLAYING)
    if school_class.task and school_class.task_set_at:
        calls[0] = {"at": _instant(school_class.task_set_at), "link": tasks.link_of(school_class.task)}
        seats = seats.filter(game__created_at__gte=school_class.task_set_at)
    for pupil_id, game_id, at in seats.order_by("pk").values_list("player", "game", "game__created_at"):
        calls[pupil_id] = {"at": _instant(at), "link": reverse("game", args=[game_id])}
    return calls


def _instant(at: datetime) -> str:
    return at.isoformat(timespec="milliseconds")


def _digest(*seen: object) -> str:
    return blake2b(repr(seen).encode(), digest_size=6).hexdigest()
