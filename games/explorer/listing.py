"""What the index holds about one game."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from games.explorer.keys import Keys, hashed
from games.explorer.models import INDEXED_PLIES, TALLIED_PLIES, Listing, Speed
from games.families import family_of
from games.play.clock import TimeControl
from games.play.models import Reason
from games.play.policy import ANYONE
from games.play.table import Table
from games.records.models import Record
from games.rules import Side

DRAW = "draw"
RATING_BAND = 200
SHORT_PLIES = 20  # Different people often play the same game of up to so many moves.
_FAST_S, _MOVES_COUNTED = 20 * 60, 40

Played = tuple[str, str, str]  # A move's side, its text, and the position after it.


@dataclass
class Entry:
    listing: Listing  # Without its id.
    day: int  # 0 if unknown.
    moves: dict[int, str]  # By the key of the position that each was played in.


def folded(name: str) -> str:
    return " ".join(name.casefold().split())[:100]


def is_listed(table: Table) -> bool:
    """A game that was called off is not."""
    return table.is_over and (table.has_result or table.game.reason == Reason.UNFINISHED)


def entry_of(table: Table, record: Record | None, moves: Sequence[Played]) -> Entry:
    game, tags, keys = table.game, dict(record.tags) if record else {}, Keys(table.game.variant, table.rules)
    day = _day_in(tags.get("date", "")) if table.is_imported else game.created_at.date()
    players = [seat.player for seat in table.seats.values()]
    names = [folded(game.imported[side] if table.is_imported else str(table.player(side))) for side in table.seats]
    result = (game.winner or DRAW) if table.has_result else ""
    is_public = record.source.is_archive if record else table.policy.watchers == ANYONE and not table.is_imported
    is_between_people = not table.is_one_screen and not any(
        each and (each.is_computer or each.is_bot) for each in players
    )
    course = [keys.prefix, game.start_position, result, *(text for _side, text, _position in moves)]
    listing = Listing(
        game_id=game.pk,
        source_id=record.source_id if record else None,
        is_public=is_public,
        is_counted=is_public and is_between_people,
        fingerprint=hashed(repr(course if len(moves) > SHORT_PLIES else [*course, *names, day])),
        variant=game.variant,
        result=result,
        reason=game.reason,
        plies=game.ply,
        rating=_rating(table, tags),
        speed=_speed(_control_in(tags.get("time-control", "")) if record else table.control),
        year=day.year if day else 0,
    )
    if record:
        listing.first_name, listing.second_name, listing.event = *names, folded(tags.get("event", ""))
    return Entry(listing, day.toordinal() if day else 0, _moves_by_key(table, keys, moves))


def positions_of(table: Table, moves: Sequence[Played]) -> list[tuple[str, Side]]:
    """At the start, and after each move. A throw is stored with no side, and is made for whoever moves after it."""
    sides = [table.to_move]
    for side, _text, _position in reversed(moves):
        sides.append(Side(side) or sides[-1])
    reached = [table.game.start_position, *(position for _side, _text, position in moves)]
    return list(zip(reached, reversed(sides), strict=True))


def _moves_by_key(table: Table, keys: Keys, moves: Sequence[Played]) -> dict[int, str]:
    found: dict[int, str] = {}
    for ply, (position, side) in enumerate(positions_of(table, moves)[: INDEXED_PLIES + 1]):
        place = keys.place(position, side)
        if place.key not in found and place.key + 1 not in found:
            found[place.key + (ply >= TALLIED_PLIES)] = place.move(moves[ply][1]) if ply < len(moves) else ""
    return found


def _day_in(text: str) -> date | None:
    """Only with the year first, as other orders are ambiguous. PGN writes ?? for a part that it does not know."""
    if found := re.match(r"([12][0-9]{3})(?:[-./]([0-9]{1,2})(?:[-./]([0-9]{1,2}))?)?(?![0-9])", text):
        with suppress(ValueError):
            return date(*(int(part or 1) for part in found.groups()))
    return None


def _rating(table: Table, tags: Mapping[str, str]) -> int:
    colours = family_of(table.rules).notation.colours
    written = (tags.get(f"{colours.get(side, side)}-elo", "") for side in table.seats)
    stated = [int(text) for text in written if re.fullmatch("[0-9]{3,4}", text)]
    known = stated or [seat.rating_before for seat in table.seats.values() if seat.rating_before]
    return max(sum(known), 0) // 2 // RATING_BAND * RATING_BAND if len(known) == 2 else 0


def _control_in(text: str) -> TimeControl | None:
    """OpenTafl's `600 5i`, or PGN's `600+5`."""
    found = re.fullmatch(r"([0-9]{1,7})(?: [0-9]+/[0-9]+)?(?:[ +]([0-9]{1,6})i?)?", text)
    return TimeControl(initial_s=int(found[1]), increment_s=int(found[2] or 0)) if found else None


def _speed(control: TimeControl | None) -> Speed:
    if control is None:
        return Speed.NONE
    if not control.is_real_time:
        return Speed.CORRESPONDENCE
    return Speed.FAST if control.seconds_for(_MOVES_COUNTED) <= _FAST_S else Speed.SLOW
