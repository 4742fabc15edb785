"""Writes events as JSON."""

from datetime import datetime
from typing import Literal

from accounts.models import Player
from games.events import log, queries
from games.events.formats.sheet import GroupTable
from games.events.models import Entry, Event, LogLine
from games.events.results import RUNNING, Played, Results, results_of
from games.events.roles import role_of
from games.events.shapes import (
    EventJson,
    EventSummaryJson,
    LegJson,
    LogLineJson,
    PairingJson,
    StandingJson,
    TableJson,
)
from games.play.queries import summary_of
from games.play.table import Table

MOST_LISTED = 1_000  # Games, and pairings. The newest are kept.

Games = Literal["all", "playing", "mine", "none"]
Entries = dict[int, Entry]


def event_summary(event: Event) -> EventSummaryJson:
    """For an event that `queries` has found."""
    return {
        "id": event.pk,
        "name": queries.title_of(event),
        "format": event.format,
        "status": event.status,
        "cancelled": event.is_cancelled,
        "paused": event.paused_at is not None,
        "variant": event.variant,
        "custom": event.house_rules is not None,
        "clock": event.time_control,
        "rated": event.rated,
        "legs": event.legs,
        "rounds": event.rounds,
        "minutes": event.minutes,
        "access": event.access,
        "weekly": event.is_weekly,
        "organiser": event.organiser.name if event.organiser else None,
        "entrants": vars(event)["entrants"],
        "starts_at": _moment(event.starts_at),
        "started_at": _moment(event.started_at),
        "closes_at": _moment(event.closes_at),
        "ended_at": _moment(event.ended_at),
    }


def whole_event(event: Event, reader: Player | None, games: Games) -> EventJson:
    # The entries come after the results, so that none of those names a late entrant who is missing here.
    results, is_official = results_of(event), role_of(event, reader).is_official
    entries = entries_of(event)
    invited = [entry.player.name for entry in entries.values() if entry.state == Entry.State.INVITED]
    return {
        "type": "event",
        **event_summary(event),
        "version": results.version,
        "description": event.description,
        "first_move_s": event.first_move_s,
        "strict": event.is_strict,
        "group_size": event.group_size,
        "go_on": event.go_on,
        "holder": event.holder.name if event.holder else None,
        "umpires": list(event.umpires.order_by("pk").values_list("player__name", flat=True)),
        "time_zone": event.time_zone,
        "previous": event.previous_id,
        "following": Event.objects.filter(previous=event).values_list("pk", flat=True).first(),
        "key": event.entry_key if is_official and event.access == Event.Access.LINK else None,
        "invited": invited if is_official else [],
        "standings": standings(results, entries),
        "tables": [_table(table, entries) for table in results.score.tables],
        "pairings": [_pairing(played, entries) for played in results.played[-MOST_LISTED:]],
        "games": [summary_of(table) for table in Table.load_many(_game_ids(event, reader, games))],
        "log": [_line(line) for line in queries.log_of(event)],
    }


def entries_of(event: Event) -> Entries:
    """In the order of entering."""
    columns = ("event", "state", "rating", "seed", "no_shows", "place")
    entries = event.entries.select_related("player").only(
        *columns, "player__name", "player__is_active", "player__is_bot"
    )
    return {entry.pk: entry for entry in entries.order_by("pk")}


def standings(results: Results, entries: Entries) -> list[StandingJson]:
    """Before the start, everybody who has entered shares the first rank."""
    waiting = [(entry, 1, 0.0) for entry in entries.values() if entry.state == Entry.State.PLAYING]
    ranked = [(entries[row.entrant], row.rank, row.points) for row in results.score.standings]
    return [
        {"rank": rank, "name": e.player.name, "points": points, "state": e.state, "seed": e.seed, "rating": e.rating}
        for e, rank, points in ranked or waiting
    ]


def _table(table: GroupTable, entries: Entries) -> TableJson:
    return {
        "stage": table.stage,
        "group": table.group,
        "rows": [
            {
                "rank": row.rank,
                "name": entries[row.entrant].player.name,
                "points": row.points,
                "tie_breaks": dict(zip(table.tie_breaks, row.tie_breaks, strict=True)),
                "goes_on": row.goes_on,
            }
            for row in table.rows
        ],
    }


def _pairing(played: Played, entries: Entries) -> PairingJson:
    pairing = played.pairing
    legs: list[LegJson] = [
        {
            "game": game_id,
            "winner": result.winner if result else None,
            "forfeit": bool(result and result.is_forfeit),
            "moves": result.moves if result and result.moves else None,
        }
        for game_id, result in zip(played.game_ids, pairing.results, strict=True)
    ]
    return {
        "stage": pairing.stage,
        "group": pairing.group,
        "round": pairing.round,
        "first": entries[pairing.first].player.name,
        "second": entries[pairing.second].player.name if pairing.second else None,
        "legs": legs,
        "over": pairing.is_over,
    }


def _game_ids(event: Event, reader: Player | None, games: Games) -> list[str]:
    legs = queries.legs_with_games(event)
    if games == "none" or (games == "mine" and reader is None):
        return []
    if games == "playing":
        legs = legs.filter(RUNNING)
    elif games == "mine":
        legs = legs.filter(game__seats__player=reader)
    return list(legs.order_by("-pk").values_list("game", flat=True)[:MOST_LISTED])[::-1]


def _line(line: LogLine) -> LogLineJson:
    return {
        "id": line.pk,
        "kind": line.kind,
        "by": line.by.name if line.by else None,
        "player": line.about.name if line.about else None,
        "game": line.game_id,
        "what": log.what_happened(line),
        "text": line.text,
        "at": line.at.isoformat(timespec="seconds"),
    }


def _moment(moment: datetime | None) -> str | None:
    return moment.isoformat(timespec="seconds") if moment else None
