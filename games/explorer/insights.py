"""What a player's latest games in one variant have in common."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db.models import F
from typing_extensions import TypedDict

from accounts import rates
from accounts.models import Player
from games.explorer.keys import Keys
from games.play import history
from games.play.models import Move
from games.play.visibility import visible_to
from games.review.judging import judge_game
from games.review.models import Review
from games.rules import VARIANTS, Side

MOST_GAMES, MOST_REVIEWS = 1_000, 40
PARTS = 5  # Of a game, for its mistakes.
_OPENING_PLIES, _MOST_OPENINGS = 2, 8
_ASKED = rates.Rate("insight", "120/minute")


class ResultsJson(TypedDict):
    key: str  # A side, an opening's moves, or an ending.
    win: int
    draw: int
    loss: int


class OpeningJson(ResultsJson):
    side: str  # The player's.


class PartJson(TypedDict):
    moves: int  # The player's, in this part of the reviewed games.
    mistakes: int  # With missed wins.
    blunders: int


class InsightsJson(TypedDict):
    variant: str
    variants: list[str]  # Those that the player has finished a game of, the most played first.
    games: int
    by_side: list[ResultsJson]
    by_opening: list[OpeningJson]
    by_ending: list[ResultsJson]
    reviewed: int
    mistakes: list[PartJson]


def insights_of(player: Player, variant: str, viewer_id: int | None, network: str) -> InsightsJson:
    """Without house rules. With no variant, it takes the one that the player has played most of late."""
    _ASKED.spend(network)
    seats = player.seats.filter(history.DECIDED, visible_to(viewer_id), game__custom=False, game__variant__in=VARIANTS)
    variants = [
        key
        for key, _games in Counter(
            seats.order_by("-pk").values_list("game__variant", flat=True)[:MOST_GAMES]
        ).most_common()
    ]
    variant = history.chosen("variant", variant, tuple(VARIANTS)) or [*variants, *VARIANTS][0]
    rows = (
        seats.filter(game__variant=variant)
        .order_by("-pk")
        .values_list("game_id", "side", "game__winner", "game__reason")
    )
    games = [
        (game_id, side, "win" if winner == side else "loss" if winner else "draw", reason)
        for game_id, side, winner, reason in rows[:MOST_GAMES]
    ]
    sides = {game_id: side for game_id, side, _result, _reason in games}
    openings = _openings(variant, list(sides))
    by_opening = _grouped(
        (f"{side} {openings[game_id]}", result) for game_id, side, result, _reason in games if game_id in openings
    )
    reviewed, mistakes = _mistakes(variant, sides)
    return {
        "variant": variant,
        "variants": variants,
        "games": len(games),
        "by_side": _grouped((side, result) for _id, side, result, _reason in games),
        "by_opening": [
            {**each, "side": each["key"].partition(" ")[0], "key": each["key"].partition(" ")[2]}
            for each in by_opening[:_MOST_OPENINGS]
        ],
        "by_ending": _grouped((reason, result) for _id, _side, result, reason in games),
        "reviewed": reviewed,
        "mistakes": mistakes,
    }


def _grouped(results: Iterable[tuple[str, str]]) -> list[ResultsJson]:
    """The largest group first."""
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for key, result in results:
        groups[key][result] += 1
    ranked = sorted(groups.items(), key=lambda group: (-group[1].total(), group[0]))
    return [{"key": key, "win": each["win"], "draw": each["draw"], "loss": each["loss"]} for key, each in ranked]


def _openings(variant: str, game_ids: Sequence[str]) -> dict[str, str]:
    """Each game's first moves, turned so that mirror images read alike."""
    rules = VARIANTS[variant].rules
    mirrors = (
        Keys(variant, rules).place(rules.format_position(rules.start()), rules.side_to_move(rules.start())).mirrors
    )
    lines: dict[str, list[str]] = defaultdict(list)
    for game_id, text in Move.objects.filter(game__in=game_ids, number__lte=_OPENING_PLIES).values_list("game", "text"):
        lines[game_id].append(text)

    def nearest_first(line: str) -> list[tuple[int, str]]:
        return [(len(point), point[::-1]) for point in line.replace("-", " ").split()]

    return {
        game_id: min((mirror.turned(" ".join(line)) for mirror in mirrors), key=nearest_first)
        for game_id, line in lines.items()
    }


def _mistakes(variant: str, sides: Mapping[str, str]) -> tuple[int, list[PartJson]]:
    parts: list[PartJson] = [{"moves": 0, "mistakes": 0, "blunders": 0} for _ in range(PARTS)]
    done = Review.objects.filter(game__in=sides, done=F("game__ply")).order_by("-game__created_at")
    reviews: list[tuple[str, Any]] = list(done.values_list("game_id", "opinions")[:MOST_REVIEWS])
    for game_id, opinions in reviews:
        played = [(Side(each["side"]) if each else None, "") for each in opinions]
        for index, move in enumerate(judge_game(VARIANTS[variant].rules.sides[0], played, opinions)):
            if move["side"] == sides[game_id]:
                part = parts[PARTS * index // len(opinions)]
                part["moves"] += 1
                part["blunders"] += move["judgement"] == "blunder"
                part["mistakes"] += move["judgement"] in ("mistake", "missed_win")
    return len(reviews), parts
