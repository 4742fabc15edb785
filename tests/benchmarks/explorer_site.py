"""The part of the explorer's benchmark that runs inside its site."""

import json
from collections import Counter, defaultdict
from copy import copy
from datetime import date
from random import Random
from time import perf_counter

from django.db import connection, transaction
from django.db.models import Sum
from django.test import Client

from accounts.models import Player
from games.explorer.models import DAY_BITS, Listing, Occurrence, Tally, Unlisted
from games.play.models import Game, Seat

__all__ = ["grow_to", "print_bytes_a_game", "print_state", "print_times", "unlist_all"]

SHARED_PLIES = 12  # A made-up game begins as a real one, and all its later positions are its own.
LONGEST = 16  # Positions of a made-up game, or the larger site would take an hour to make.
GAMES_A_PLAYER = 100
OPENING = ["d1-d3", "e5-e2", "g1-g3", "f4-c4"]
_OF_THE_ARCHIVE = {"variant": "copenhagen", "source__isnull": False}


def unlist_all():
    for model in (Occurrence, Tally, Listing, Unlisted):
        model.objects.all()._raw_delete("default")
    Unlisted.objects.bulk_create(Unlisted(game=game) for game in Game.objects.filter(variant="copenhagen"))


def print_state():
    listed, tallied = Listing.objects.filter(**_OF_THE_ARCHIVE).count(), Tally.objects.aggregate(all=Sum("games"))
    print(json.dumps({"listed": listed, "queued": Unlisted.objects.count(), "tallied": tallied["all"]}))


def print_bytes_a_game():
    statement = {
        "sqlite": "SELECT sum(pgsize) FROM dbstat JOIN sqlite_master USING (name) WHERE tbl_name LIKE 'explorer_%'",
        "postgresql": "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables WHERE relname ~ '^explorer_'",
    }[connection.vendor]
    with connection.cursor() as cursor:
        cursor.execute(statement)
        print(int(cursor.fetchone()[0]) // Listing.objects.count())


def _insert(model, columns, rows, ending=""):
    with connection.cursor() as cursor:
        for start in range(0, len(rows), 2_000):
            part = rows[start : start + 2_000]
            values = ",".join([f"({','.join(['%s'] * len(part[0]))})"] * len(part))
            statement = f"INSERT INTO {model._meta.db_table} ({columns}) VALUES {values} {ending}"
            cursor.execute(statement, [value for row in part for value in row])


def _copy_rows(model, key, originals, ids):
    """Copies the rows of some games in the database itself, under new ids."""
    columns = [field.column for field in model._meta.concrete_fields if field.column not in ("id", key)]
    table, listed = model._meta.db_table, ", ".join(map(connection.ops.quote_name, columns))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {table} ({key}, {listed}) SELECT %s, {listed} FROM {table} WHERE {key} = %s",
            list(zip(ids, originals, strict=True)),
        )


@transaction.atomic
def grow_to(size):
    """Adds games with random days, ratings, clocks and players. Their rows are written directly, for speed."""
    rng, real = Random(size), list(Listing.objects.filter(**_OF_THE_ARCHIVE, pk__lt=1 << DAY_BITS))
    lines, numbers = defaultdict(list), range(Listing.objects.count(), size)
    for listing_id, *cell in (
        Occurrence.objects.filter(listing__in=real).order_by("pk").values_list("listing", "position", "move")
    ):
        lines[listing_id].append(cell)
    listings, occurrences, tallies, originals = [], [], Counter(), []
    for number in numbers:
        new, day = copy(original := rng.choice(real)), date(2010, 1, 1).toordinal() + rng.randrange(6_000)
        new.pk, new.game_id, new.fingerprint = (day << DAY_BITS) + 2**20 + number, f"x{number:07}", number
        new.year, new.rating, new.speed = (
            date.fromordinal(day).year,
            rng.choice(range(1200, 2200, 200)),
            rng.choice(["fast", "slow"]),
        )
        new.first_name, new.second_name = (f"player {number // GAMES_A_PLAYER + seat}" for seat in (0, 1))
        new.event = f"cup {number // GAMES_A_PLAYER}"
        listings.append(new)
        originals.append(original.game_id)
        for ply, (key, move) in enumerate(lines[original.pk][:LONGEST]):
            key = key if ply < SHARED_PLIES else rng.getrandbits(62) * 2 + key % 2
            occurrences.append((key, new.pk, move))
            tallies[key, move, new.result, new.rating, new.speed, new.year] += 1 - key % 2
    for model, key in ((Game, "id"), (Seat, "game_id")):
        _copy_rows(model, key, originals, [listing.game_id for listing in listings])
    for number in numbers[::GAMES_A_PLAYER]:
        player = Player.objects.create(name=f"member{number // GAMES_A_PLAYER}")
        games = f"x{number:07}", f"x{number + GAMES_A_PLAYER - 1:07}"
        Seat.objects.filter(game__id__range=games, game__id__startswith="x0", side="attackers").update(player=player)
    Listing.objects.bulk_create(listings, 2_000)
    _insert(Occurrence, "position, listing_id, move", occurrences)
    cell, table = "position, move, result, rating, speed, year", Tally._meta.db_table
    merged = f"ON CONFLICT ({cell}) DO UPDATE SET games = {table}.games + excluded.games"
    _insert(Tally, f"{cell}, games", sorted((*each, games) for each, games in tallies.items() if games), merged)


def print_times():
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # Or its own daemon would, in the middle of the timings.
    client, game = Client(headers={"host": "localhost"}), {"variant": "copenhagen"}

    def post(route, **body):
        return client.post(f"/api/v1/{route}", game | body, content_type="application/json")

    def search(**filters):
        return lambda: client.get("/api/v1/search", filters)

    position = post("position", moves=OPENING[:2]).json()["position"]
    questions = {
        "explorer, the start": lambda: post("explorer"),
        "explorer, after one move": lambda: post("explorer", moves=OPENING[:1]),
        "explorer, after four moves": lambda: post("explorer", moves=OPENING),
        "explorer, with filters": lambda: post("explorer", rating_from=1600, year_from=2020, speed="fast"),
        "explorer, one player": lambda: post("explorer", source="player", player="player 50"),
        "explorer, one member": lambda: post("explorer", source="player", player="member50"),
        "search, member and result": search(player="member50", result="win"),
        "search, all": search(),
        "search, player and result": search(player="player 50", result="win"),
        "search, event": search(event="cup 50"),
        "search, ending and length": search(ending="exit_fort", moves_from=60),
        "search, result and dates": search(result="draw", since="2012-01-01", until="2020-01-01"),
        "search, position": search(**game, position=position, turn="attackers"),
        "search, no match": search(moves_from=4_000),
    }

    def ms(question):
        started = perf_counter()
        assert (response := question()).status_code == 200, response.text
        return 1000 * (perf_counter() - started)

    print(json.dumps({name: min(ms(question) for _ in range(31)) for name, question in questions.items()}))
