"""The moves that were played in a position, and how those games ended."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from django.db.models import Count, Q, Sum
from django.utils.translation import gettext as _
from pydantic import Field
from typing_extensions import TypedDict

from accounts import rates
from accounts.models import Player
from accounts.refusal import Refusal, unauthorized
from games.explorer import book, scopes
from games.explorer.book import BookMoveJson
from games.explorer.keys import Keys, Place
from games.explorer.listing import DRAW, RATING_BAND
from games.explorer.models import Listing, Tally, Unlisted
from games.explorer.search import FoundJson, found_json
from games.live.messages import Whole
from games.play import fair_play, history, positions
from games.play.messages import PositionQuestion
from games.rules import AnyRules, Side

GAMES_SHOWN = 5
_QUESTIONS = rates.Rate("explorer", "1200/minute")
_Bound = Annotated[Whole, Field(ge=0, le=9_999)]

Counts = Iterable[tuple[str, str, int]]  # A move, a result, and how many games had both.


class Question(PositionQuestion):
    source: Literal["site", "mine", "player"] = "site"
    player: Annotated[str, Field(max_length=100)] = ""
    side: str | None = None  # The player's.
    rating_from: _Bound | None = None
    rating_to: _Bound | None = None
    speed: Literal["fast", "slow", "correspondence", "none"] | None = None
    year_from: _Bound | None = None
    year_to: _Bound | None = None

    def filters(self, path: str = "") -> Q:
        """For tallies and listings alike. A game whose rating or year is unknown passes no bound on it."""
        wanted: dict[str, object] = {"speed": self.speed} if self.speed else {}
        if self.rating_from or self.rating_to:
            wanted["rating__range"] = (
                max((self.rating_from or 0) // RATING_BAND * RATING_BAND, 1),
                self.rating_to or 9_999,
            )
        if self.year_from or self.year_to:
            wanted["year__range"] = self.year_from or 1, self.year_to or 9_999
        return Q(**{path + name: value for name, value in wanted.items()})


class ExploredMoveJson(TypedDict):
    move: str
    games: int
    wins: dict[Side, int]
    draws: int


class ExploredJson(TypedDict):
    games: int
    moves: list[ExploredMoveJson]
    examples: list[FoundJson]
    book: list[BookMoveJson]
    indexing: bool  # Some games are not counted yet.


def explore(question: Question, asker: Player | None, network: str) -> ExploredJson:
    _QUESTIONS.spend(network)
    with positions.REPLAY_MS.metered(network) as pay:
        reached = positions.after_moves(rules := question.build_rules(), question.moves or [], pay)
    place = Keys(question.variant, rules).place(reached["position"], reached["to_move"])
    counts, listing_ids = _of_site(place, question) if question.source == "site" else _of_some(place, question, asker)
    # Of moves that are mirror images, the first in the rules' order stands for all.
    legal = {place.move(move): move for move in reversed(reached["legal"])}
    total, moves = _added_up(rules, counts, legal)
    advice = book.moves_at(question.variant, place, legal)
    is_silent = advice and fair_play.silent_positions(rules, [reached["position"]], asker.pk if asker else None)
    return {
        "games": total,
        "moves": moves,
        "examples": found_json(sorted(listing_ids, reverse=True)[:GAMES_SHOWN]),
        "book": [] if is_silent else advice,
        "indexing": Unlisted.objects.exists(),
    }


def _of_site(place: Place, question: Question) -> tuple[Counts, list[int]]:
    tallies = Tally.objects.filter(question.filters(), position=place.key).values_list("move", "result")
    early, late = (
        each.filter(question.filters("listing__"), listing__is_counted=True) for each in scopes.occurrences_of(place)
    )
    counts = [*tallies.annotate(Sum("games")), *late.values_list("move", "listing__result").annotate(Count("pk"))]
    newest = (each.order_by("-listing_id").values_list("listing_id", flat=True)[:GAMES_SHOWN] for each in (early, late))
    return counts, [listing_id for ids in (newest if counts else ()) for listing_id in ids]


def _of_some(place: Place, question: Question, asker: Player | None) -> tuple[Counts, list[int]]:
    rows: dict[int, Any] = {}
    for listings in _listings(question, asker):
        for occurrences in scopes.occurrences_of(place):
            found = occurrences.filter(listing__in=listings.filter(question.filters()).values("pk"))
            columns = ("listing_id", "move", "listing__result", "listing__fingerprint", "listing__source")
            rows |= {row[0]: row for row in found.values_list(*columns)}
    # Games that were played here are never copies of each other, but an import may be a copy of anything.
    played = {row[3] for row in rows.values() if row[4] is None}
    imported = {row[3]: row for row in rows.values() if row[4] is not None and row[3] not in played}
    counted = [*(row for row in rows.values() if row[4] is None), *imported.values()]
    return [(move, result, 1) for _id, move, result, *_rest in counted], [row[0] for row in counted]


def _listings(question: Question, asker: Player | None) -> list[Any]:
    side = history.chosen("side", question.side or "", history.SIDES)
    if question.source == "player":
        if not question.player.strip():
            raise Refusal("bad_filter", _("Name the player whose games you want."), 400)
        return [scopes.visible(asker).filter(condition) for condition in scopes.played_by(question.player, side)]
    if asker is None:
        raise unauthorized()
    conditions = scopes.played_by(asker.name, side) if side else scopes.own(asker)
    return [(scopes.visible(asker) if side else Listing.objects).filter(condition) for condition in conditions]


def _added_up(rules: AnyRules, counts: Counts, legal: dict[str, str]) -> tuple[int, list[ExploredMoveJson]]:
    results: dict[str, Counter[str]] = defaultdict(Counter)
    for move, result, games in counts:
        results[move][result] += games
    moves: list[ExploredMoveJson] = [
        {
            "move": legal[move],
            "games": each.total(),
            "wins": {side: each[side] for side in rules.sides},
            "draws": each[DRAW],
        }
        for move, each in results.items()
        if move in legal
    ]
    return sum(each.total() for each in results.values()), sorted(
        moves, key=lambda each: (-each["games"], each["move"])
    )
