"""The SQL that runs for every move, and for every open game.

The ORM takes longer to write these statements than the rest of a move takes, so each is written once. Their
columns still come from the models.
"""

import json
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any, NamedTuple, cast

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import DateTimeField, Model
from pydantic_core import from_json, to_json

from accounts.models import Player
from games.play.models import Game, Move, Seat
from games.rules import Side

_GAME_NAMES = [field.attname for field in Game._meta.concrete_fields]
_CHANGEABLE = (list, dict)
_GAME_TIMES = {field.attname for field in Game._meta.concrete_fields if isinstance(field, DateTimeField)}
_RECORDED = [field.attname for field in Move._meta.concrete_fields if not field.primary_key]
_game_values, _move_values = attrgetter(*_GAME_NAMES), attrgetter(*_RECORDED)
_GAME, _SEAT, _MOVE, _PLAYER = (model._meta.db_table for model in (Game, Seat, Move, Player))
_SEATED = f"{_SEAT} JOIN {_GAME} ON {_GAME}.id = game_id LEFT JOIN {_PLAYER} ON {_PLAYER}.id = player_id"


def _quoted(names: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)


def _columns(model: type[Model]) -> list[str]:
    return [f'{model._meta.db_table}."{field.column}"' for field in model._meta.concrete_fields]


_SEAT_AT = len(_columns(Game))
_PLAYER_AT = _SEAT_AT + len(_columns(Seat))
_READ = f"SELECT {', '.join(_columns(Game) + _columns(Seat) + _columns(Player))} FROM {_SEATED} WHERE game_id = %s"
_INSERT = f"INSERT INTO {_MOVE} ({_quoted(_RECORDED)}) VALUES ({', '.join(['%s'] * len(_RECORDED))})"


def read_game(game_id: str) -> tuple[Game, list[Seat]] | None:
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        cursor.execute(_READ, [game_id])
        rows = cursor.fetchall()
    seats: list[Seat] = []
    for row in rows:
        seats.append(seat := _instance(Seat, row[_SEAT_AT:_PLAYER_AT], database))
        if seat.player_id is not None:
            seat.player = _instance(Player, row[_PLAYER_AT:], database)
    return (_instance(Game, rows[0][:_SEAT_AT], database), seats) if rows else None


def _instance(model: type[Model], row: Sequence[Any], database: BaseDatabaseWrapper) -> Any:
    values = list(row)
    for index, column, convert in _converters(model):
        values[index] = convert(values[index], column, database)
    return model.from_db(database.alias, (), values)


@cache
def _converters(model: type[Model]) -> list[tuple[int, Any, Any]]:
    database = connections[DEFAULT_DB_ALIAS]
    columns = [field.cached_col for field in model._meta.concrete_fields]
    return [
        (index, column, convert)
        for index, column in enumerate(columns)
        for convert in database.ops.get_db_converters(column) + column.get_db_converters(database)
    ]


def snapshot(game: Game) -> list[object]:
    """Every column's value. A list or a dict is kept as text, so that it differs too if it is changed in place."""
    return [to_json(value) if isinstance(value, _CHANGEABLE) else value for value in _game_values(game)]


def write_game(game: Game, before: list[object], after: list[object], moves: Sequence[Move]) -> str | None:
    """Writes the columns that differ between two snapshots and adds the moves, if the row is one version behind.

    Returns those columns as JSON, or None if it wrote nothing.
    """
    database = connections[DEFAULT_DB_ALIAS]
    changed = tuple([name for name, old, new in zip(_GAME_NAMES, before, after, strict=True) if old != new])
    changes = to_json({name: getattr(game, name) for name in changed}).decode()
    unchanged = game.pk, game.version - 1
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            records = to_json([dict(zip(_RECORDED, _move_values(move), strict=True)) for move in moves]).decode()
            cursor.execute(_write_on_postgres(changed), [changes, *unchanged, records])
            return changes if cursor.rowcount else None
        assignments = ", ".join([f'"{name}" = %s' for name in changed])
        with transaction.atomic(savepoint=False):
            update = f"UPDATE {_GAME} SET {assignments} WHERE id = %s AND version = %s"
            cursor.execute(update, [*_values(game, changed, database), *unchanged])
            if not cursor.rowcount:
                return None
            cursor.executemany(_INSERT, [_values(move, _RECORDED, database) for move in moves])
            return changes


@lru_cache(maxsize=256)
def _write_on_postgres(changed: tuple[str, ...]) -> str:
    """One statement is atomic by itself, and takes one round trip. JSON saves adapting each value in Python."""
    columns, recorded = _quoted(changed), _quoted(_RECORDED)
    return f"""WITH stored AS (
        UPDATE {_GAME} SET ({columns}) = (SELECT {columns} FROM json_populate_record(NULL::{_GAME}, %s))
        WHERE id = %s AND version = %s RETURNING id
    ), recorded AS (
        INSERT INTO {_MOVE} ({recorded}) SELECT {recorded} FROM stored, json_populate_recordset(NULL::{_MOVE}, %s)
    ) SELECT id FROM stored"""


def apply_changes(game: Game, changes: str) -> None:
    """Takes what `write_game` returned."""
    for name, value in from_json(changes).items():
        setattr(game, name, datetime.fromisoformat(value) if value and name in _GAME_TIMES else value)


def write_record(game: Game, moves: Sequence[Mapping[str, Any]]) -> None:
    """All the moves of an imported game. Model instances would hold up live games ten times as long."""
    database = connections[DEFAULT_DB_ALIAS]
    played_at, as_json = database.ops.adapt_datetimefield_value(game.created_at), database.ops.adapt_json_value
    rows = []
    for turn_id, move in enumerate(moves):
        played = move["side"] or "", move["forced"], move["move"], as_json(move["captures"], None), move["position"]
        rows.append((game.pk, turn_id + 1, turn_id, *played, played_at))
    columns = "game_id, number, turn_id, side, forced, text, captures, position, played_at"
    with database.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {_MOVE} ({columns}) VALUES ({', '.join(['%s'] * 9)})", rows)


def _values(row: Model, names: Sequence[str], database: BaseDatabaseWrapper) -> list[Any]:
    return [cast(Any, row._meta.get_field(name)).get_db_prep_save(getattr(row, name), database) for name in names]


def read_versions(game_ids: Collection[str]) -> list[tuple[str, int]]:
    return _run_for_keys(f"SELECT id, version FROM {_GAME} WHERE id {{among}}", [], game_ids)


class SeatPresence(NamedTuple):
    id: int
    game_id: str
    version: int
    side: Side
    player_id: int | None
    held_by: str | None
    is_computer: bool | None
    is_present: bool | None
    is_held: bool | None


def read_presence(game_ids: Collection[str], present_since: datetime, held: datetime) -> list[SeatPresence]:
    statement = (
        f"SELECT {_SEAT}.id, game_id, version, side, player_id, held_by, kind = '{Player.Kind.COMPUTER}', "
        f"seen_at > %s, seen_at = %s FROM {_SEATED} WHERE game_id {{among}}"
    )
    return list(map(SeatPresence._make, _run_for_keys(statement, [present_since, held], game_ids)))


def hold_seats(seat_ids: Collection[int], server: str, held: datetime) -> None:
    # Waiting for a seat whose game is being rated could deadlock. The next round holds it.
    unlocked = "FOR NO KEY UPDATE SKIP LOCKED" if connections[DEFAULT_DB_ALIAS].vendor == "postgresql" else ""
    free = f"SELECT id FROM {_SEAT} WHERE id {{among}} {unlocked}"
    _run_for_keys(f"UPDATE {_SEAT} SET seen_at = %s, held_by = %s WHERE id IN ({free})", [held, server], seat_ids)


def _run_for_keys(statement: str, values: list[Any], keys: Collection[Any]) -> list[Any]:
    """`{among}` becomes a test for being one of the keys, which takes one parameter however many there are."""
    database = connections[DEFAULT_DB_ALIAS]
    is_postgres = database.vendor == "postgresql"
    among = "= ANY(%s)" if is_postgres else "IN (SELECT value FROM json_each(%s))"
    listed = list(keys) if is_postgres else json.dumps(list(keys))
    adapt = database.ops.adapt_datetimefield_value
    adapted = [adapt(value) if isinstance(value, datetime) else value for value in values]
    with database.cursor() as cursor:
        cursor.execute(statement.format(among=among), [*adapted, listed])
        return list(cursor.fetchall()) if cursor.description else []
