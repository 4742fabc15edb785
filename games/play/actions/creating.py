"""Starting a game, and taking its empty seat."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusal import Refusal
from games.play.actions.deadlines import expire_if_due
from games.play.actions.store import announce, schedule, storing, until_stored
from games.play.clock import Clock, TimeControl
from games.play.messages import NewGame
from games.play.models import Game, Seat, Status
from games.play.table import Table
from games.rules import Outcome, Rules, Side, get_variant


@dataclass(frozen=True)
class Terms:
    variant: str
    rules: Rules[Any, Any]
    control: TimeControl | None = None
    rated: bool = False


def create_game(player: Player, wish: NewGame) -> Table:
    rules = wish.build_rules()
    if isinstance(rules.turn(rules.start()), Outcome):
        raise Refusal("bad_position", _("The game is already over in that position."), 400)
    if wish.rated:
        raise Refusal("cannot_rate", _("Only members play rated games."), 400)
    if wish.side not in (None, "random", *rules.sides):
        raise Refusal("bad_side", _("The side must be one of: %(sides)s.") % {"sides": ", ".join(rules.sides)}, 400)
    own_side = wish.side if wish.side in rules.sides else secrets.choice(rules.sides)
    opponent = _opponent(player, wish.opponent)
    terms = Terms(wish.variant, rules, wish.clock.build_control() if wish.clock else None)
    return open_game(terms, {side: player if side == own_side else opponent for side in rules.sides})


def _opponent(player: Player, name: str) -> Player | None:
    choices: dict[str, Player | None] = {"friend": None, "local": player}
    if name not in choices:
        computers = Player.objects.filter(kind=Player.Kind.COMPUTER).order_by("pk")
        choices |= {computer.name.lower(): computer for computer in computers}
    if name not in choices:
        message = _("The opponent must be one of: %(choices)s.") % {"choices": ", ".join(choices)}
        raise Refusal("bad_opponent", message, 400)
    return choices[name]


@transaction.atomic
def open_game(terms: Terms, players: Mapping[Side, Player | None]) -> Table:
    rules, start, now = terms.rules, terms.rules.start(), timezone.now()
    game = Game(
        variant=terms.variant,
        switches=rules.dump_switches(),
        start_position=rules.format_position(start),
        start_turn=rules.side_to_move(start),
        custom=rules != get_variant(terms.variant).rules,
        rated=terms.rated,
        time_control=terms.control.as_json() if terms.control else None,
        status=Status.PLAYING if all(players.values()) else Status.WAITING,
        turn_started_at=now,
        created_at=now,
    )
    seats = [Seat(game=game, side=side, player=player) for side, player in players.items()]
    table = Table(game, seats)
    table.set_state(start)
    if terms.control:
        table.set_clock(Clock.full(terms.control, rules.sides))
    schedule(table)
    game.save(force_insert=True)
    Seat.objects.bulk_create(seats)
    announce(table)
    return table


def join_game(game_id: str, player: Player) -> Table:
    """Joining a game of one's own changes nothing, so that nobody takes both seats by a second click."""

    def join(table: Table) -> None:
        now = timezone.now()
        expire_if_due(table, now)
        if table.sides_of(player.pk):
            return
        seat = next((seat for seat in table.seats.values() if seat.player_id is None), None)
        if seat is None:
            raise Refusal("seat_taken", _("Somebody else has taken the seat. You can watch."))
        if table.is_over:
            raise Refusal("game_over", _("This invitation is no longer open."))
        seat.player, seat.seen_at = player, now
        table.game.status, table.game.turn_started_at = Status.PLAYING, now
        with storing(table):
            seat.save(update_fields=["player", "seen_at"])

    return until_stored(game_id, join)
