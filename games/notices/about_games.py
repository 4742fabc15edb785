"""The kinds of notice that tell what an opponent did, and how a game ended."""

from typing import Any

from django.conf import settings
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Block
from games.notices.models import Notice
from games.notices.outbox import MAIL_AFTER, Kind, announce_news, dismiss, game_link, subscriptions_of
from games.play import timings
from games.play.models import Move, Reason, Seat, Status
from games.play.table import Table
from games.rules import Side

MOST_CHALLENGE_MAILS_A_DAY = 5

_PLAYER, _OPPONENT = OuterRef("player"), OuterRef("seat__opponent")
_OWN_MOVES = Move.objects.filter(game=OuterRef("seat__game"), side=OuterRef("seat__side"), forced=False)
_BLOCKS = Block.objects.filter(Q(by=_PLAYER, blocked=_OPPONENT) | Q(by=_OPPONENT, blocked=_PLAYER))
_LATER_GAMES = Seat.objects.filter(
    player=_PLAYER, opponent=OuterRef("seat__game__invited"), game__created_at__gt=OuterRef("created_at")
)


ACCEPTED = Kind(
    "accepted",
    lambda notice: _("%(name)s has accepted. Your game has begun.") % {"name": notice.opponent},
    game_link,
    is_pushed=True,
    while_true=Q(~Exists(_OWN_MOVES), seat__game__status=Status.PLAYING),
)
DECLINED = Kind(
    "declined",
    lambda notice: _("%(name)s has declined your challenge.") % {"name": notice.opponent},
    while_true=Q(~Exists(_LATER_GAMES)),  # Once the two have a newer game, it would seem to be about that one.
)
REMATCH = Kind(
    "rematch",
    lambda notice: _("%(name)s offers you a rematch.") % {"name": notice.opponent},
    game_link,
    while_true=Q(~Exists(_BLOCKS), seat__game__offer__kind="rematch", seat__opponent__is_active=True),
)
# The page lists the challenges by itself.
CHALLENGED = Kind(
    "challenged",
    lambda notice: _("%(name)s challenges you") % {"name": notice.opponent},
    game_link,
    on_page=False,
    mail_body=lambda notice: _("The challenge stands for a week. You can accept or decline it here:"),
    is_pushed=True,
    while_true=Q(seat__game__status=Status.WAITING),
    mail_after=MAIL_AFTER,
    topic="challenges",
    most_mails_a_day=MOST_CHALLENGE_MAILS_A_DAY,
)


def _result_text(notice: Notice) -> str:
    assert notice.seat is not None
    if not (winner := notice.seat.game.winner):
        text = _("Your game against %(name)s is drawn.")
    else:
        text = _("You have won against %(name)s.") if winner == notice.seat.side else _("You have lost to %(name)s.")
    return text % {"name": notice.opponent}


RESULT = Kind(
    "result",
    _result_text,
    game_link,
    mail_body=_result_text,
    is_pushed=True,
    while_true=~Q(seat__game__reason=Reason.ANNULLED),
    mail_after=MAIL_AFTER,
    topic="results",
)


def tell_challenged(table: Table, asker: Side, **kwargs: Any) -> None:
    announce_news(table.game.invited_id)
    if settings.MAIL or subscriptions_of(table.game.invited_id).exists():
        CHALLENGED.post(table.game.invited_id, table.seats[table.other(asker)])


def tell_result(table: Table, **kwargs: Any) -> None:
    """To a player of a slow game who was not there to see it end."""
    is_slow = table.control is None or table.game.is_correspondence
    if is_slow and table.has_result and not (table.is_one_screen or table.has_computer):
        # The table may be a remembered one, which does not hear of players who leave.
        present = table.game.seats.filter(seen_at__gt=timezone.now() - timings.PRESENCE_LEASE)
        present_sides = set(present.values_list("side", flat=True))
        for seat in table.seats.values():
            # Whoever forfeits has withdrawn, or is told of the decision.
            has_forfeited = table.game.reason == Reason.FORFEIT and table.game.winner != seat.side
            if not has_forfeited and seat.side not in present_sides:
                RESULT.post(seat.player_id, seat)


def tell_accepted(table: Table, asker: Side, **kwargs: Any) -> None:
    ACCEPTED.post(table.seats[asker].player_id, table.seats[asker])


def tell_declined(table: Table, asker: Side, **kwargs: Any) -> None:
    DECLINED.post(table.seats[asker].player_id, table.seats[asker])


def tell_of_rematch(table: Table, kind: str, by: Side, **kwargs: Any) -> None:
    if kind == "rematch":
        dismiss(seat__game=table.game, kind=REMATCH.name)  # Or the notice of a withdrawn offer would be true again.
        seat = table.seats[table.other(by)]
        REMATCH.post(seat.player_id, seat)


def dismiss_on_opening(table: Table, sides: list[Side], **kwargs: Any) -> None:
    dismiss(seat__in=[table.seats[side].pk for side in sides])


def was_declined(table: Table, sides: list[Side]) -> bool:
    """Whether the player of these sides has yet to hear that this challenge was declined."""
    notices = Notice.objects.filter(kind=DECLINED.name, seat__in=[table.seats[side].pk for side in sides])
    return table.is_over and table.game.invited_id is not None and notices.exists()
