"""Who may send which action, and when."""

from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.blocks import are_apart
from accounts.refusal import Refusal
from games.live.messages import Ping, action_id_of
from games.play import chat, presence
from games.play.actions import endings, moving, offers
from games.play.actions.store import once, until_stored
from games.play.messages import AboutChat, Action, ClaimAction, MoveAction, OfferAction, PlainAction
from games.play.models import Pause
from games.play.refusals import game_over, kept_apart, not_a_player, not_started
from games.play.table import Table
from games.play.visibility import check_visible
from games.rules import Side


def act(game_id: str, player_id: int | None, action: Action, arrived_at: datetime | None = None) -> Table:
    """Carries out an action, or raises a Refusal. Clocks are read as of `arrived_at`."""
    now = arrived_at or timezone.now()

    def change(table: Table) -> None:
        presence.renew(table, player_id)
        _act(table, player_id, action, now)

    return until_stored(game_id, change)


def act_by_socket(game_id: str, player_id: int | None, action: Action, now: datetime, last: Table | None) -> Table:
    """As `act`, for a player whose open socket keeps them present. `last` is an earlier action's table, to reuse."""
    # `last` may be out of date. That is harmless only for the next move, whose write checks the version.
    is_next_move = (
        last is not None
        and isinstance(action, MoveAction)
        and last.is_playing
        and action.turn_id == last.game.turn_id
        and last.to_move in last.sides_of(player_id)
    )
    return until_stored(game_id, lambda table: _act(table, player_id, action, now), last if is_next_move else None)


def _act(table: Table, player_id: int | None, action: Action, now: datetime) -> None:
    check_visible(table, player_id)
    sides = table.sides_of(player_id)
    if not sides and action.type == "abort" and player_id and player_id == table.game.invited_id:
        endings.decline_challenge(table, now)
        return
    if not sides and not isinstance(action, Ping):
        raise not_a_player()
    endings.expire_if_due(table, now)
    if isinstance(action, Ping) or (isinstance(action, MoveAction) and moving.is_resent(table, sides, action)):
        return
    seat, action_id = table.seats[sides[0]], action_id_of(action)
    if action_id in seat.action_ids:
        return
    _check_status(table, action)
    if isinstance(action, PlainAction | OfferAction) and action.turn_id not in (None, table.game.turn_id):
        raise Refusal("stale_turn", _("That was not done, as the position has changed since."))
    with once(table, seat, action_id):
        # On one screen the player has both seats, and acts for the side to move.
        _carry_out(table, table.to_move if table.to_move in sides else sides[0], action, now)


def _check_status(table: Table, action: Action) -> None:
    if isinstance(action, AboutChat):
        return
    if isinstance(action, OfferAction) and action.kind == "rematch":
        first, second = (seat.player for seat in table.seats.values())
        if not (table.is_over and first and second):
            raise Refusal("cannot_rematch", _("A rematch needs a finished game between two players."))
        if action.type != "decline" and are_apart(first, second):
            raise kept_apart()
    elif table.is_over:
        raise game_over()
    elif not table.is_playing and action.type != "abort":
        raise not_started()
    elif table.is_paused and _changes_position(action):
        if table.game.pause == Pause.HOLIDAY:
            raise Refusal("paused", _("The game waits until the player to move is back from their holiday."))
        if table.game.pause == Pause.TEACHER:
            raise Refusal("paused", _("The teacher has paused the class."))
        raise Refusal("paused", _("An umpire has paused the game."))


def _changes_position(action: Action) -> bool:
    is_takeback = isinstance(action, OfferAction) and action.kind == "takeback" and action.type != "decline"
    return is_takeback or isinstance(action, MoveAction)


def _carry_out(table: Table, side: Side, action: Action, now: datetime) -> None:
    match action:
        case MoveAction():
            moving.move(table, side, action, now)
        case PlainAction(type="resign"):
            endings.resign(table, side, now)
        case PlainAction(type="abort"):
            endings.abort(table, side, now)
        case PlainAction(type="give_time"):
            moving.give_time(table, side)
        case ClaimAction():
            endings.claim(table, side, win=action.result == "win", now=now)
        case OfferAction(type="offer"):
            offers.offer(table, side, action, now)
        case OfferAction(type="accept"):
            offers.accept(table, side, action, now)
        case OfferAction(type="decline"):
            offers.decline(table, action)
        case _ if isinstance(action, AboutChat):
            chat.carry_out(table, side, action)
