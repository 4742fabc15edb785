"""What a site's database holds, as plain values."""

import json
from datetime import datetime

from django.apps import apps
from django.db import connection, transaction
from django.db.models import F, Sum
from django.utils import timezone

_NAME = F("player__name")
# A notice is deleted once it has been seen, so a trigger keeps a copy. It is committed with the notice, or not at all.
_COPIES = "posted_notices"
_COPY = f"INSERT INTO {_COPIES} VALUES (NEW.kind, NEW.player_id, NEW.seat_id, NEW.turn_id, NEW.params);"
_TRIGGER = "CREATE TRIGGER copy_notice AFTER INSERT ON reminders_reminder FOR EACH ROW"
_COPYING = {
    "sqlite": [f"{_TRIGGER} BEGIN {_COPY} END"],
    "postgresql": [
        f"CREATE FUNCTION copy_notice() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {_COPY} RETURN NULL; END $$",
        f"{_TRIGGER} EXECUTE FUNCTION copy_notice()",
    ],
}


def keep_copies_of_notices(site):
    def create():
        with connection.cursor() as cursor:
            cursor.execute(f"CREATE TABLE {_COPIES} (kind text, player int, seat int, turn_id int, params text)")
            for statement in _COPYING[connection.vendor]:
                cursor.execute(statement)

    site.on_database(create)


def read(site):
    return json.loads(site.on_database(_dump))


def _dump():
    with transaction.atomic():
        if connection.vendor == "postgresql":
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        held = {
            "read_at": timezone.now(),
            **_games(),
            "ratings": list(_rows("ratings.Rating").annotate(name=_NAME).values()),
            "tallies": list(_rows("ratings.Tally").annotate(name=_NAME).values()),
            "events": _events(),
            "studies": _studies(),
            "classes": _classes(),
            "notices": _notices(),
            "reviews": _reviews(),
            "jobs": list(_rows("jobs.Job").values()),
            **_index(),
        }
    return json.dumps(held, default=datetime.timestamp)


def _rows(model):
    """By its label, as a benchmark imports this module before Django is set up."""
    return apps.get_model(model).objects.all()


def _games():
    rows = _rows("play.Game").annotate(import_id=F("record__source")).values()
    games = {game["id"]: game | {"moves": [], "seats": {}} for game in rows}
    for move in _rows("play.Move").order_by("number").values():
        games[move["game_id"]]["moves"].append(move)
    for seat in _rows("play.Seat").annotate(name=_NAME, kind=F("player__kind")).values():
        games[seat["game_id"]]["seats"][seat["side"]] = seat
    imported = {key: games.pop(key) for key in list(games) if games[key]["imported"]}
    return {"games": games, "imported": imported}


def _events():
    events = {event["id"]: event | {"entries": [], "pairings": []} for event in _rows("events.Event").values()}
    for event in _rows("events.Event"):
        events[event.pk]["is_correspondence"] = event.is_correspondence
    for entry in _rows("events.Entry").annotate(name=_NAME).values():
        events[entry["event_id"]]["entries"].append(entry)
    pairings = {each["id"]: each | {"games": []} for each in _rows("events.Pairing").order_by("pk").values()}
    for pairing_id, game_id in _rows("events.Leg").order_by("number").values_list("pairing", "game"):
        pairings[pairing_id]["games"].append(game_id)
    for pairing in pairings.values():
        events[pairing["event_id"]]["pairings"].append(pairing)
    return events


def _studies():
    rows = _rows("studies.Study").annotate(owner_name=F("owner__name")).values()
    studies = {study["id"]: study | {"authors": [], "chapters": []} for study in rows}
    for study_id, name in _rows("studies.Author").values_list("study", _NAME):
        studies[study_id]["authors"].append(name)
    for chapter in _rows("studies.Chapter").values():
        studies[chapter["study_id"]]["chapters"].append(chapter)
    return studies


def _classes():
    classes = {each["id"]: each | {"pupils": [], "pairings": []} for each in _rows("classes.SchoolClass").values()}
    for class_id, name in _rows("classes.Pupil").filter(player__is_active=True).values_list("school_class", _NAME):
        classes[class_id]["pupils"].append(name)
    for pairing in _rows("classes.Pairing").values():
        classes[pairing["school_class_id"]]["pairings"].append(pairing)
    return classes


def _notices():
    """None if no copies were kept."""
    if _COPIES not in connection.introspection.table_names():
        return None
    names = dict(_rows("accounts.Player").values_list("pk", "name"))
    games = dict(_rows("play.Seat").values_list("pk", "game"))
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {_COPIES}")
        return [
            {"kind": kind, "name": names[player], "game_id": games.get(seat), "turn_id": turn_id}
            | {"params": json.loads(params)}
            for kind, player, seat, turn_id, params in cursor.fetchall()
        ]


def _reviews():
    return {
        game_id: {"done": done, "judged": [opinion and opinion["tried"]["moves"][0] for opinion in opinions]}
        for game_id, done, opinions in _rows("review.Review").values_list("game", "done", "opinions")
    }


def _index():
    rows = _rows("explorer.Listing").values("id", "game_id", "is_counted")
    listings = {listing["id"]: listing | {"occurrences": []} for listing in rows}
    for listing_id, *occurrence in _rows("explorer.Occurrence").values_list("listing", "position", "move"):
        listings[listing_id]["occurrences"].append(occurrence)
    tallies = _rows("explorer.Tally").values_list("position", "move").annotate(Sum("games"))
    return {"listings": list(listings.values()), "index_tallies": list(tallies)}
