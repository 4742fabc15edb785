"""Reads a review."""

from itertools import pairwise

from games.engine.advice import is_fitted
from games.engine.version import ENGINE_VERSION
from games.play import fair_play
from games.play.table import Table
from games.review import silence
from games.review.judging import judge_game, start_chance
from games.review.models import Review
from games.review.shapes import JudgedMoveJson, ReviewJson
from games.rules import Side

# Each read replays the lines, at up to a quarter of a millisecond a move.
_MOST_LINE_MOVES = 1_000


def review_of(table: Table, reader_id: int | None) -> ReviewJson:
    game = table.game
    stored = Review.objects.filter(pk=game.pk)
    review = stored.defer("opinions").first()
    answer: ReviewJson = {
        "status": "none",
        "done": 0,
        "total": game.ply,
        "start_win_chance": None,
        "moves": [],
        "fitted": is_fitted(table.rules),
        "engine": review.engine if review else None,
        "outdated": bool(review and review.engine < ENGINE_VERSION),
    }
    if review:
        answer["status"], answer["done"] = review.status(game.ply), review.done
    if answer["status"] != "done":
        return answer
    moves = list(game.moves.values_list("side", "text", "position"))
    positions = [game.start_position, *(position for _, _, position in moves)]
    # Or a player could import their running game, and read off the best move.
    withheld = fair_play.silent_positions(table.rules, positions, reader_id)
    # An opinion of the move that leads to a position holds the best answer to it.
    given = zip(pairwise(positions), stored.values_list("opinions", flat=True).first() or [], strict=False)
    opinions = [None if withheld.intersection(around) else opinion for around, opinion in given]
    played = [(Side(side) or None, text) for side, text, _ in moves[: len(opinions)]]
    judged = judge_game(table.rules.sides[0], played, opinions)
    if fair_play.guarded_games(reader_id).exists():
        _cut_lines_short(table, positions, judged, reader_id)
    return {**answer, "start_win_chance": start_chance(opinions), "moves": judged}


def _cut_lines_short(table: Table, positions: list[str], judged: list[JudgedMoveJson], reader_id: int | None) -> None:
    """Or a player could import their game with another last move, and find their answer in the better line."""
    lines = []
    for position, move in zip(positions, judged, strict=False):
        if line := move["best_line"]:
            del line["moves"][1 + _MOST_LINE_MOVES // len(judged) :]
            if line["moves"][1:]:
                lines.append((table.rules.customise(position=position, turn=move["side"]).start(), line))
    silence.cut_short(table.rules, lines, reader_id)
