"""Which listings an asker may see, and whose they are."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Player
from games.explorer.keys import Place
from games.explorer.listing import DRAW, folded
from games.explorer.models import Listing, Occurrence
from games.live.messages import storable
from games.play.models import Game, Seat
from games.play.visibility import visible_to
from games.records.models import Import
from games.rules import VARIANTS

_SIDES = {key: variant.rules.sides for key, variant in VARIANTS.items()}


def visible(asker: Player | None) -> QuerySet[Listing]:
    """Somebody else's import is open to whoever has its link, but is not listed."""
    if asker is None:
        return Listing.objects.filter(is_public=True)
    played = Game.objects.filter(visible_to(asker.pk, ""), pk=OuterRef("game"))
    return Listing.objects.filter(Q(is_public=True) | _imported_by(asker) | Q(Exists(played), source=None))


def _imported_by(player: Player) -> Q:
    return Q(source__in=Import.objects.filter(owner=player).values("pk"))


def own(player: Player) -> list[Q]:
    """Each condition has an index of its own, so they are asked one by one."""
    return [Q(game__in=player.seats.values("game")), _imported_by(player)]


def played_by(name: str, side: str = "", *, has_won: bool | None = None) -> list[Q]:
    """As `own`, for a player here and for the same name in imported games."""
    # The id is read first, as Postgres can tell how few games a player has only from a value.
    seats = Seat.objects.filter(
        player__in=list(Player.objects.named(name).filter(is_active=True).values_list("pk", flat=True))
    )
    seats = seats.filter(side=side) if side else seats
    conditions = [Q(game__in=seats.values("game"))]
    if has_won is not None:
        winning = Q(Exists(seats.filter(game=OuterRef("game"), side=OuterRef("result"))))
        conditions[0] &= winning if has_won else ~winning & ~Q(result__in=("", DRAW))
    for index, column in enumerate(("first_name", "second_name")):
        condition = Q((column, folded(storable(name))), source__isnull=False)
        if side:
            condition &= Q(variant__in=[key for key, both in _SIDES.items() if both[index] == side])
        if has_won is not None:
            winners = {both[index if has_won else 1 - index] for both in _SIDES.values()}
            condition &= Q(result__in=winners)
        conditions.append(condition)
    return conditions


def occurrences_of(place: Place) -> list[QuerySet[Occurrence]]:
    """Those within a game's tallied moves, and those after them."""
    return [Occurrence.objects.filter(position=key) for key in (place.key, place.key + 1)]
