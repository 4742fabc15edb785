"""Finds finished games, newest first."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _
from pydantic import BaseModel, TypeAdapter, ValidationError

from accounts import rates
from accounts.models import Player
from accounts.refusal import Refusal
from games.events.models import Leg
from games.explorer import scopes
from games.explorer.keys import Keys, Place
from games.explorer.listing import DRAW, folded
from games.explorer.models import DAY_BITS, Listing
from games.live.messages import storable
from games.play import history
from games.play.history import PAGE_SIZE, SIDES, chosen
from games.play.messages import Setup
from games.play.models import Reason
from games.play.queries import summary_of
from games.play.shapes import SummaryJson
from games.play.table import Table
from games.rules import VARIANTS
from games.rules.errors import UnplayablePosition

MOST_EXPORTED = 5_000
_FEW = 300
ENDINGS = tuple(
    dict.fromkeys([*(each for variant in VARIANTS.values() for each in variant.rules.family.endings), *Reason])
)
_SEARCHES = rates.Rate("search", "300/minute")
_SWITCHES = TypeAdapter(dict[str, Any])


class Filters(BaseModel):
    """As they are typed. An empty one asks for nothing."""

    player: str = ""
    side: str = ""
    result: str = ""
    variant: str = ""
    ending: str = ""
    moves_from: str = ""
    moves_to: str = ""
    since: str = ""
    until: str = ""
    event: str = ""
    mine: str = ""
    position: str = ""
    turn: str = ""
    rules: str = ""
    cursor: str = ""


class FoundJson(SummaryJson):
    played_on: str | None  # An imported game has the day that its record gives, if it gives one.


def day_of(listing_id: int) -> date | None:
    return date.fromordinal(day) if (day := listing_id >> DAY_BITS) else None


def tables_of(listing_ids: Sequence[int]) -> list[tuple[Table, date | None]]:
    rows = dict(Listing.objects.filter(pk__in=listing_ids).order_by("-pk").values_list("game_id", "pk"))
    return [(table, day_of(rows[table.game.pk])) for table in Table.load_many(rows)]


def found_json(listing_ids: Sequence[int]) -> list[FoundJson]:
    return [
        {**summary_of(table), "played_on": day.isoformat() if day else None} for table, day in tables_of(listing_ids)
    ]


def page_of(filters: Filters, asker: Player | None, network: str) -> tuple[list[int], str | None]:
    """Some listings' ids, and the cursor for those after them."""
    found = find(filters, asker, network, PAGE_SIZE + 1)
    return found[:PAGE_SIZE], str(found[PAGE_SIZE - 1]) if found[PAGE_SIZE:] else None


def game_ids(filters: Filters, asker: Player | None, network: str) -> list[str]:
    if len(found := find(filters, asker, network, MOST_EXPORTED + 1)) > MOST_EXPORTED:
        message = _("An export has at most %(most)d games. Narrow the search, such as by date.")
        raise Refusal("too_large", message % {"most": MOST_EXPORTED}, 413)
    return list(Listing.objects.filter(pk__in=found).order_by("-pk").values_list("game_id", flat=True))


def find(filters: Filters, asker: Player | None, network: str, most: int) -> list[int]:
    """Each way that a game can match has an index in order of date. So each is asked for its newest, and no more."""
    _SEARCHES.spend(network)
    ways = [scopes.visible(asker).filter(_conditions(filters))]
    for alternatives in (_by_player(filters), _by_event(filters.event), _by_owner(filters, asker)):
        ways = [listings.filter(each) for listings in ways for each in alternatives]
    if filters.position.strip():
        at = scopes.occurrences_of(_place(filters))
        newest: list[QuerySet[Any, Any]] = [
            each.filter(Exists(listings.filter(pk=OuterRef("listing_id"))))
            .order_by("-listing_id")
            .values_list("listing_id", flat=True)
            for listings in ways
            for each in at
        ]
    else:
        newest = [listings.order_by("-pk").values_list("pk", flat=True) for listings in ways]
    return sorted({listing_id for ids in newest for listing_id in ids[:most]}, reverse=True)[:most]


def _conditions(filters: Filters) -> Q:
    result = chosen("result", filters.result, (*SIDES, DRAW, "win", "loss"))
    wanted = {
        "variant": chosen("variant", filters.variant, tuple(VARIANTS)),
        "reason": chosen("ending", filters.ending, ENDINGS),
        "result": "" if result in ("win", "loss") else result,
    }
    conditions = Q(**{name: value for name, value in wanted.items() if value}) & _by_length(filters)
    since, until = _day(filters.since), _day(filters.until)
    if since or until:
        conditions &= Q(pk__gte=(since or 1) << DAY_BITS, pk__lt=(until or date.max.toordinal()) + 1 << DAY_BITS)
    return conditions & Q(pk__lt=history.row_of(filters.cursor)) if filters.cursor else conditions


def _by_length(filters: Filters) -> Q:
    """Rare lengths are looked up in their own index. Going by date would pass every game before it found a page."""
    bounds = {"plies__gte": _number(filters.moves_from), "plies__lte": _number(filters.moves_to)}
    if not (within := Q(**{name: bound for name, bound in bounds.items() if bound is not None})):
        return within
    found = list(Listing.objects.filter(within).order_by("plies").values_list("pk", flat=True)[:_FEW])
    return within if len(found) == _FEW else Q(pk__in=found)


def _by_player(filters: Filters) -> list[Q]:
    side, has_won = (
        chosen("side", filters.side, SIDES),
        {"win": True, "loss": False}.get(filters.result.strip().lower()),
    )
    if filters.player.strip():
        return scopes.played_by(filters.player, side, has_won=has_won)
    if side or has_won is not None:
        raise Refusal("bad_filter", _("To search by side, or for wins or losses, give the player's name too."), 400)
    return [Q()]


def _by_event(name: str) -> list[Q]:
    if not (name := " ".join(storable(name).split())):
        return [Q()]
    legs = Leg.objects.filter(pairing__event__name__iexact=name)
    return [Q(event=folded(name), source__isnull=False), Q(game__in=legs.values("game"))]


def _by_owner(filters: Filters, asker: Player | None) -> list[Q]:
    if filters.mine.lower() in ("", "0", "false"):
        return [Q()]
    return scopes.own(asker) if asker else []


def _place(filters: Filters) -> Place:
    if not (variant := chosen("variant", filters.variant, tuple(VARIANTS))):
        raise Refusal("bad_filter", _("To search for a position, choose its variant."), 400)
    try:
        switches = _SWITCHES.validate_json(filters.rules or "{}")
    except ValidationError as error:
        raise Refusal("bad_rules", _("The switches must be a JSON object."), 400) from error
    try:
        rules = Setup(
            variant=variant, rules=switches, position=filters.position.strip(), turn=filters.turn or None
        ).build_rules()
    except UnplayablePosition as error:  # A game may well end in one.
        rules = error.rules
    return Keys(variant, rules).place(rules.format_position(rules.start()), rules.side_to_move(rules.start()))


def _number(text: str) -> int | None:
    if (text := text.strip()) and not (text.isascii() and text.isdecimal() and len(text) < 7):
        raise Refusal("bad_filter", _("Give a game's length as a whole number of moves."), 400)
    return int(text) if text else None


def _day(text: str) -> int | None:
    try:
        return date.fromisoformat(text.strip()).toordinal() if text.strip() else None
    except ValueError as error:
        raise Refusal("bad_filter", _("Write a date with its year first, like 2026-12-24."), 400) from error
