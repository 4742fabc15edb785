"""Counts and rates a game, inside the transaction that finishes it."""

from dataclasses import asdict, astuple, replace
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F
from django.db.models.functions import Greatest
from django.utils import timezone

from accounts.models import Player
from games.play.history import DECIDED
from games.play.models import Seat
from games.play.table import Table
from games.ratings.glicko import Offset, Result, Skill, rate
from games.ratings.models import ESTABLISHED_AFTER_GAMES, MOST_ESTABLISHED_DEVIATION, Rating, SideOffset, Tally
from games.ratings.queries import RESULT_COUNTS, offset_of
from games.rules import Side

_SCORES = {"win": 1.0, "draw": 0.5, "loss": 0.0}
_MOST_CHART_POINTS = 200


def record_result(table: Table, **kwargs: Any) -> None:
    if not table.has_result or table.is_one_screen:
        return
    for seat in _by_player(table):
        _count(seat, 1)
    if table.is_rated_result and not table.has_computer:  # The ladder has ratings of its own.
        _rate(table, timezone.now())


def change_result(table: Table, before: Table, **kwargs: Any) -> None:
    """Gives each player what the new result was worth when the game was rated. Their later games stay as they are."""
    for seat in _by_player(table):
        if seat.player and seat.player.is_active:  # A deleted account has no totals.
            if before.has_result:
                _count(before.seats[Side(seat.side)], -1)
            if table.has_result:
                _count(seat, 1)
    if any(seat.rating_stakes for seat in table.seats.values()):
        for seat in _by_player(table):
            _exchange_stake(seat, _result(seat) if table.is_rated_result else None, before)
    elif table.is_rated_result and all(seat.player and seat.player.is_active for seat in table.seats.values()):
        _rate(table, timezone.now())


def _by_player(table: Table) -> list[Seat]:
    """Lock the players in one order, or two games between the same two could deadlock."""
    return sorted(table.seats.values(), key=lambda seat: seat.player_id or 0)


def _count(seat: Seat, games: int) -> None:
    key, result = {"player_id": seat.player_id, "variant": seat.game.variant, "side": seat.side}, _result(seat)
    Tally.objects.bulk_create([Tally(**key)], ignore_conflicts=True)
    Tally.objects.filter(**key).update(**{result: Greatest(F(result) + games, 0)})


def _exchange_stake(seat: Seat, result: str | None, before: Table) -> None:
    """With no result, the game no longer counts."""
    earlier = _result(before.seats[Side(seat.side)]) if before.is_rated_result else None
    gain, earlier_gain = seat.rating_stakes.get(result, 0.0), seat.rating_stakes.get(earlier, 0.0)
    if result != earlier:
        seat.rating_change = round(gain) if result else None
        seat.save(update_fields=["rating_change"])
        for row in Rating.objects.select_for_update().filter(player=seat.player, variant=seat.game.variant):
            row.rating += gain - earlier_gain
            row.games += bool(result) - bool(earlier)
            _chart(row, timezone.now())
            row.save()


def _result(seat: Seat) -> str:
    return "win" if seat.game.winner == seat.side else "loss" if seat.game.winner else "draw"


def _rate(table: Table, now: datetime) -> None:
    variant, (first, second) = table.game.variant, table.seats
    rows = {seat.side: _locked_rating(seat, variant, now) for seat in _by_player(table)}
    skills = {side: row.skill_at(now) for side, row in rows.items()}
    offset = offset_of(variant).points
    for side, seat in table.seats.items():
        row, own, opponent = rows[side], skills[side], skills[table.other(side)]
        lead = offset if side == second else -offset
        after = {result: rate(own, [Result(opponent, score, lead)], periods=0) for result, score in _SCORES.items()}
        _store(row, after[_result(seat)], now)
        seat.rating_before, seat.rating_change = round(own.rating), round(row.rating) - round(own.rating)
        seat.rating_stakes = {result: skill.rating - own.rating for result, skill in after.items()}
        seat.save(update_fields=["rating_before", "rating_change", "rating_stakes"])
    # A newcomer's result says more about the newcomer than about the sides, and an engine's says little of people.
    has_bot = any(seat.player and seat.player.is_bot for seat in table.seats.values())
    if not (has_bot or any(skill.is_provisional for skill in skills.values())):
        _refine_offset(variant, skills[first], skills[second], _SCORES[_result(table.seats[second])])


def _refine_offset(variant: str, first: Skill, second: Skill, second_score: float) -> None:
    SideOffset.objects.bulk_create([SideOffset(variant, **asdict(offset_of(variant)))], ignore_conflicts=True)
    row = SideOffset.objects.select_for_update().get(variant=variant)
    row.points, row.deviation = astuple(Offset(row.points, row.deviation).after(first, second, second_score))
    row.save()


def _locked_rating(seat: Seat, variant: str, now: datetime) -> Rating:
    key = {"player_id": seat.player_id, "variant": variant}
    start = [[int(seat.game.created_at.timestamp()), round(Skill().rating)]]
    Rating.objects.bulk_create([Rating(**key, rated_at=now, chart=start)], ignore_conflicts=True)
    return Rating.objects.select_for_update().get(**key)


def _store(row: Rating, skill: Skill, now: datetime) -> None:
    row.games += 1
    if row.games >= ESTABLISHED_AFTER_GAMES:
        skill = replace(skill, deviation=min(skill.deviation, MOST_ESTABLISHED_DEVIATION))
    row.set_skill(skill, now)
    row.established_until = None if skill.is_provisional else now + timedelta(days=skill.days_until_provisional)
    _chart(row, now)
    row.save()


def _chart(row: Rating, now: datetime) -> None:
    row.chart = _thin_out([*row.chart, [int(now.timestamp()), round(row.rating)]])


def _thin_out(points: list[list[int]]) -> list[list[int]]:
    """Drops the point that is most crowded in time, so that the chart keeps its whole span."""
    if len(points) <= _MOST_CHART_POINTS:
        return points
    crowded = min(range(1, len(points) - 1), key=lambda index: points[index + 1][0] - points[index - 1][0])
    return points[:crowded] + points[crowded + 1 :]


@transaction.atomic
def recount(guest: Player, member: Player, **kwargs: Any) -> None:
    """Counts both players' results again, after the guest's games have passed to the member."""
    for player in (guest, member):
        player.tallies.all().delete()
        rows = player.seats.filter(DECIDED).values("side", variant=F("game__variant")).annotate(**RESULT_COUNTS)
        Tally.objects.bulk_create(Tally(player=player, **row) for row in rows)
