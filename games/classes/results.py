"""What pupils have done in the games that their teacher paired."""

from typing_extensions import TypedDict

from accounts.models import Player
from games.classes import queries
from games.classes.models import SchoolClass
from games.classes.pairing import Record
from games.play.models import Reason, Seat, Status
from games.rules import get_variant


class StandingJson(TypedDict):
    rank: int
    name: str
    points: float


def records_of(school_class: SchoolClass, rounds: range) -> dict[int, Record]:
    """By pupil, for all who had a game in those rounds."""
    records: dict[int, Record] = {}
    seats = Seat.objects.filter(
        game__class_pairing__school_class=school_class,
        game__class_pairing__round__range=(rounds.start, rounds.stop - 1),
        player__kind=Player.Kind.PUPIL,
    )
    for seat in seats.values(
        "player", "side", "opponent", "opponent__kind", "game__status", "game__winner", "game__reason", "game__variant"
    ):
        record = records.setdefault(seat["player"], Record(seat["player"]))
        record.met[seat["opponent"]] += 1
        record.computer_games += seat["opponent__kind"] == Player.Kind.COMPUTER
        record.first_side_surplus += 1 if seat["side"] == get_variant(seat["game__variant"]).rules.sides[0] else -1
        if seat["game__status"] == Status.OVER and seat["game__reason"] not in (Reason.ABORTED, Reason.ANNULLED):
            record.half_points += {seat["side"]: 2, "": 1}.get(seat["game__winner"], 0)
    return records


def standings(school_class: SchoolClass) -> list[StandingJson]:
    """Of the latest tournament. Pupils with equal points share a rank."""
    records = records_of(school_class, school_class.tournament_rounds)
    names = dict(queries.pupils_of(school_class).filter(pk__in=records).values_list("pk", "player__name"))
    rows = [(-records[pupil].half_points / 2, name) for pupil, name in names.items()]
    rows.sort(key=lambda row: (row[0], row[1].casefold()))
    order = [points for points, _name in rows]
    return [{"rank": order.index(points) + 1, "name": name, "points": abs(points)} for points, name in rows]
