"""Keeps the index in step with the games. A game is queued with its change, and listed soon after by a job."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import connection, transaction
from django.db.models import Max

from games.explorer.keys import hashed
from games.explorer.listing import SHORT_PLIES, Entry, Played, entry_of, is_listed
from games.explorer.models import DAY_BITS, Listing, Occurrence, Tally, Unlisted
from games.jobs.models import enqueue
from games.live.database import lock_for_transaction
from games.live.quarantine import Quarantine
from games.play.models import Game, Move
from games.play.table import Table
from games.records.actions import MOST_GAMES
from games.records.models import Record

JOB = "index"
_GAMES_A_BATCH = 4  # Moves wait while SQLite stores one.
_LOCK = 0x696E6478  # "indx"
_CELL = "position, move, result, rating, speed, year"

_quarantine = Quarantine("indexing")


def queue(game_ids: Iterable[str]) -> None:
    """A new row replaces any that is there, so that a batch that read the game before its change leaves it queued."""
    Unlisted.objects.filter(game__in=(game_ids := list(game_ids))).delete()
    Unlisted.objects.bulk_create([Unlisted(game_id=game_id) for game_id in game_ids], ignore_conflicts=True)
    # After the commit, or all games that end would wait for each other at the job's row.
    transaction.on_commit(lambda: enqueue(JOB, ""), robust=True)


def queue_finished(table: Table, before: Table | None = None, **kwargs: Any) -> None:
    if before or is_listed(table):
        queue([table.game.pk])


def queue_imported(games: Sequence[Game], **kwargs: Any) -> None:
    queue(game.pk for game in games)


@dataclass
class Batch:
    queued: dict[str, int]  # The id of each game's `Unlisted`.
    games: list[tuple[Table, Record | None, list[Played]]]

    def entries(self) -> list[Entry]:
        """It takes processor time, and no database."""
        entries = []
        for table, record, moves in self.games:
            with _quarantine.guard(table.game.pk):
                entries.append(entry_of(table, record, moves))
        return entries


def next_batch(most: int = _GAMES_A_BATCH) -> Batch | None:
    if not (queued := dict(Unlisted.objects.order_by("pk").values_list("game_id", "pk")[:most])):
        return None
    moves: dict[str, list[Played]] = defaultdict(list)
    for game_id, side, text, position in Move.objects.filter(game__in=queued).values_list(
        "game", "side", "text", "position"
    ):
        moves[game_id].append((side, text, position))
    found = Record.objects.filter(game__in=queued).select_related("source").only("game", "tags", "source__is_archive")
    records = {record.game_id: record for record in found}
    tables = filter(is_listed, Table.load_many(queued))
    return Batch(queued, [(table, records.get(table.game.pk), moves[table.game.pk]) for table in tables])


@transaction.atomic
def store(batch: Batch, entries: Sequence[Entry]) -> None:
    """Leaves out games that were deleted, changed or listed by somebody else since the batch was read."""
    lock_for_transaction(_LOCK)
    still_queued = Unlisted.objects.filter(pk__in=batch.queued.values(), game__in=batch.queued)
    game_ids = list(still_queued.select_for_update().values_list("game_id", flat=True))
    still_queued.delete()
    _remove(game_ids)
    for entry in entries:
        if entry.listing.game_id in game_ids:
            _add(entry)


def index_all(**kwargs: Any) -> None:
    """For a command. A server's job does the same, with rests."""
    while batch := next_batch(5 * _GAMES_A_BATCH):
        store(batch, batch.entries())


def forget_deleted(instance: Game, **kwargs: Any) -> None:
    lock_for_transaction(_LOCK)
    _remove([instance.pk])


def _add(entry: Entry) -> None:
    listing, first_id = entry.listing, entry.day << DAY_BITS
    same_day = Listing.objects.filter(pk__gte=first_id, pk__lt=first_id + (1 << DAY_BITS))
    listing.pk = (same_day.aggregate(last=Max("pk"))["last"] or first_id) + 1
    if listing.source_id:
        _tell_from_copies(listing)
    listing.save(force_insert=True)
    with connection.cursor() as cursor:
        statement = f"INSERT INTO {Occurrence._meta.db_table} (position, listing_id, move) VALUES (%s, %s, %s)"
        cursor.executemany(statement, [(key, listing.pk, move) for key, move in entry.moves.items()])
    _count(listing, entry.moves.items(), 1)


def _tell_from_copies(listing: Listing) -> None:
    """Of an imported game's copies, the site counts one. Short games that are alike in one file are not copies."""
    own, first = Listing.objects.filter(source=listing.source_id), listing.fingerprint

    def is_free(number: int) -> bool:
        return not own.filter(fingerprint=hashed(f"{first} {number}")).exists()

    if listing.plies <= SHORT_PLIES and own.filter(fingerprint=first).exists():
        listing.fingerprint = hashed(f"{first} {bisect_left(range(MOST_GAMES), True, key=is_free)}")
    if Listing.objects.filter(fingerprint=listing.fingerprint, is_counted=True).exists():
        listing.is_public = listing.is_counted = False


def _remove(game_ids: Sequence[str]) -> None:
    for listing in Listing.objects.filter(game__in=game_ids):
        _count(listing, listing.occurrences.values_list("position", "move"), -1)
        listing.delete()
        if listing.is_counted:
            copies = Listing.objects.filter(fingerprint=listing.fingerprint, source__is_archive=True, is_counted=False)
            if heirs := list(copies.values_list("game_id", flat=True)):
                queue(heirs)


def _count(listing: Listing, moves: Iterable[tuple[int, str]], games: int) -> None:
    if not listing.is_counted:
        return
    cells = [(key, move) for key, move in moves if not key & 1]
    rows = [(*cell, listing.result, listing.rating, listing.speed, listing.year, games) for cell in cells]
    table = Tally._meta.db_table
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {table} ({_CELL}, games) VALUES (%s, %s, %s, %s, %s, %s, %s) "
            f"ON CONFLICT ({_CELL}) DO UPDATE SET games = {table}.games + excluded.games",
            rows,
        )
    if games < 0:
        Tally.objects.filter(position__in=[key for key, _move in cells], games__lte=0).delete()
