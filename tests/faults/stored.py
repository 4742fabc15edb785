"""What a site's database holds, as plain values. `enrol` and `dump` run in the site's own shell."""

import json
from datetime import datetime


def new_members(site, count):
    """Their tokens, by name."""
    return json.loads(site.shell(f"from tests.faults.stored import enrol; enrol({count})"))


def read(site):
    return json.loads(site.shell("from tests.faults.stored import dump; dump()"))


def enrol(count):
    from accounts.models import Player
    from accounts.tokens import issue_token

    members = [Player.objects.create(name=f"Member{number}") for number in range(count)]
    print(json.dumps({member.name: issue_token(member) for member in members}))


def dump():
    from django.db import connection, transaction
    from django.db.models import F

    from games.play.models import Game, Move, Seat
    from games.ratings.models import Rating, Tally

    name = F("player__name")
    with transaction.atomic():
        if connection.vendor == "postgresql":
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        games = {game["id"]: game | {"moves": [], "seats": {}} for game in Game.objects.values()}
        for move in Move.objects.order_by("number").values():
            games[move["game_id"]]["moves"].append(move)
        for seat in Seat.objects.annotate(name=name, kind=F("player__kind")).values():
            games[seat["game_id"]]["seats"][seat["side"]] = seat
        ratings, tallies = (list(model.objects.annotate(name=name).values()) for model in (Rating, Tally))
    print(json.dumps({"games": games, "ratings": ratings, "tallies": tallies}, default=datetime.timestamp))
