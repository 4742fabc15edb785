"""Which reminders are due in correspondence games."""

from dataclasses import dataclass
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.utils import timezone

from games.play import timings
from games.play.clock import TimeControl
from games.play.models import Seat, Status
from games.reminders.models import Reminder

LOW_TIME_AT_MOST = timedelta(days=1)
LOW_TIME_SHARE = 0.25  # Of the clock's whole time, if that is less.


@dataclass(frozen=True)
class Due:
    seat: Seat
    kind: Reminder.Kind
    address: str


def claim_due() -> list[Due]:
    return [due for due in _due() if _claim(due)]


def _due() -> list[Due]:
    now = timezone.now()
    sent = Reminder.objects.filter(seat=OuterRef("pk"), turn_id=OuterRef("game__turn_id"))
    address = EmailAddress.objects.filter(user=OuterRef("player"), verified=True, primary=True).values("email")
    seats = (
        Seat.objects.filter(game__deadline__gt=now, game__status=Status.PLAYING, game__is_correspondence=True)
        .filter(side=F("game__turn"), player__wants_reminders=True, player__is_active=True)
        .exclude(opponent=F("player"))
        # Somebody who is looking at the board needs no mail yet.
        .exclude(seen_at__gt=now - timings.PRESENCE_LEASE)
        .annotate(address=Subquery(address[:1]), told=Exists(sent))
        .filter(Q(told=False) | Q(game__deadline__lte=now + LOW_TIME_AT_MOST), address__isnull=False)
        .exclude(Exists(sent.filter(kind=Reminder.Kind.LOW_TIME)))
        .select_related("game", "player", "opponent")
    )
    found = []
    for seat in seats:
        game = seat.game
        assert game.deadline is not None
        whole = timedelta(milliseconds=TimeControl(**game.time_control).initial_ms)
        if len(game.sides_begun) < 2:
            whole = game.deadline - game.turn_started_at  # The wait for a first move.
        if game.deadline - now <= min(LOW_TIME_AT_MOST, whole * LOW_TIME_SHARE):
            found.append(Due(seat, Reminder.Kind.LOW_TIME, seat.address))
        elif not seat.told:
            found.append(Due(seat, Reminder.Kind.TURN, seat.address))
    return found


def _key(due: Due) -> dict[str, object]:
    return {"seat": due.seat, "turn_id": due.seat.game.turn_id, "kind": due.kind}


def _claim(due: Due) -> bool:
    return Reminder.objects.get_or_create(**_key(due))[1]  # type: ignore[arg-type]


def release(unsent: list[Due]) -> None:
    for due in unsent:
        Reminder.objects.filter(**_key(due)).delete()
