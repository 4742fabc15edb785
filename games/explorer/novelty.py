"""Where a game left the paths that the site's other games, or the engine's book, have taken."""

from collections import Counter

from django.db.models import Sum
from typing_extensions import TypedDict

from games.explorer import book
from games.explorer.keys import Keys
from games.explorer.listing import positions_of
from games.explorer.models import TALLIED_PLIES, Listing, Tally
from games.play.table import Table


class NoveltyJson(TypedDict):
    number: int | None  # Of the first move that is in no other game, and not in the book. Null if none of the first is.
    move: str | None
    games: int  # How many other games reached the position before it.


def novelty_of(table: Table) -> NoveltyJson:
    """For a game that is over, as the book is the engine's advice."""
    moves = list(table.game.moves.values_list("side", "text", "position"))
    keys = Keys(table.game.variant, table.rules)
    places = [keys.place(*reached) for reached in positions_of(table, moves)[: min(len(moves), TALLIED_PLIES)]]
    tallies = Tally.objects.filter(position__in=[place.key for place in places]).values_list("position", "move")
    played, reached = Counter[tuple[int, str]](), Counter[int]()
    for key, move, games in tallies.annotate(Sum("games")):
        played[key, move] += games
        reached[key] += games
    # The tallies hold this game too, or a copy of it.
    fingerprints = Listing.objects.filter(game=table.game.pk).values("fingerprint")
    own = int(Listing.objects.filter(fingerprint__in=fingerprints, is_counted=True).exists())
    first_visits: dict[int, str] = {}  # A game is counted only at its first visit to a position.
    for number, (place, (side, text, _position)) in enumerate(zip(places, moves, strict=False), start=1):
        counted = first_visits.setdefault(place.key, move := place.move(text))
        is_known = played[place.key, move] > (own and move == counted) or book.has_move(table.game.variant, place, text)
        if side and not is_known:  # Nobody chooses a throw.
            return {"number": number, "move": text, "games": max(reached[place.key] - own, 0)}
    return {"number": None, "move": None, "games": 0}
