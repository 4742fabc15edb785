"""Reads a review."""

from itertools import pairwise

from django.db.models import Q

from games.play import fair_play
from games.play.models import Seat
from games.play.table import Table
from games.review.judging import judge_game, start_chance
from games.review.models import Review
from games.review.shapes import ReviewJson
from games.rules import Side

# So many games share their first moves that these are withheld only from those who are playing them.
_OPENING_PLIES = 6


def review_of(table: Table, reader_id: int | None) -> ReviewJson:
    game = table.game
    stored = Review.objects.filter(pk=game.pk)
    review = stored.defer("opinions").first()
    answer: ReviewJson = {"status": "none", "done": 0, "total": game.ply, "start_win_chance": None, "moves": []}
    if review:
        answer["status"], answer["done"] = review.status(game.ply), review.done
    if answer["status"] != "done":
        return answer
    moves = list(game.moves.values_list("side", "text", "position"))
    positions = [game.start_position, *(position for _, _, position in moves)]
    withheld = _withheld(table, positions, reader_id)
    # An opinion of the move that leads to a position holds the best answer to it.
    given = zip(pairwise(positions), stored.values_list("opinions", flat=True).first() or [], strict=False)
    opinions = [None if withheld.intersection(around) else opinion for around, opinion in given]
    played = [(Side(side) or None, text) for side, text, _ in moves[: len(opinions)]]
    judged = judge_game(table.rules.sides[0], played, opinions)
    return {**answer, "start_win_chance": start_chance(opinions), "moves": judged}


def _withheld(table: Table, positions: list[str], reader_id: int | None) -> set[str]:
    """Or a player could import their running game, and read off the best move."""
    readers_games = Seat.objects.filter(player=reader_id, game__deadline__isnull=False).values("game")
    games = fair_play.games_between_people().filter(Q(ply__gt=_OPENING_PLIES) | Q(pk__in=readers_games))
    return fair_play.in_play(table.rules, positions, games)
