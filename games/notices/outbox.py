"""Kinds of notice, and their delivery to the page. A feature declares its kinds in a module named `notices`:

STREAK = Kind("streak", lambda notice: _("You have played %(days)d days in a row.") % notice.params)
STREAK.post(player.pk, days=3)
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, Literal, cast

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from typing_extensions import TypedDict

from accounts.models import Player
from games.jobs.models import enqueue
from games.live.pushes import pushes
from games.live.quarantine import Quarantine
from games.notices.models import Notice, Subscription
from games.play.models import Seat

LIFE = timedelta(days=7)
MOST_SHOWN = 20
NEWS_TOPIC = "lobby"  # Its socket carries the notices.
MAIL_JOB = "mail"
MAIL_AFTER = timedelta(minutes=2)  # The usual wait, which spares the mail to somebody who is on the site.
PUSH_JOB = "push-{service}"
PUSH_AFTER = timedelta(seconds=3)  # Time for an open page to go to the game, which makes the push needless.
MOST_PUSHES_A_DAY = 20  # Of a kind that a stranger can cause.
KINDS: dict[str, "Kind"] = {}

Topic = Literal["turns", "challenges", "results", "events"]

_DAY = timedelta(days=1)
_quarantine = Quarantine("notices")


class NoticeJson(TypedDict):
    id: int
    kind: str
    text: str
    link: str | None
    game: str | None
    by: str | None
    opens: bool


@dataclass(frozen=True)
class Kind:
    name: str
    text: Callable[[Notice], str]  # One line, for the page, a push and a mail's subject.
    link: Callable[[Notice], str | None] = lambda notice: None  # A path on this site.
    on_page: bool = True
    mail_body: Callable[[Notice], str] | None = None  # Without one, it is not mailed.
    is_pushed: bool = False
    while_true: Q = field(default_factory=Q)  # A notice that fails this filter is neither shown nor sent.
    opens: Callable[[Notice], bool] = lambda notice: False  # Whether the page goes to the link by itself.
    mail_after: timedelta = timedelta()  # Somebody who dismisses it on the page within this time gets no mail.
    topic: Topic = "turns"  # What a member switches its mail on and off by.
    most_mails_a_day: int | None = None  # For a kind that a stranger can cause, so that nobody can flood a mailbox.

    def __post_init__(self) -> None:
        if KINDS.setdefault(self.name, self) is not self:
            raise ValueError(f"Two kinds of notice are named {self.name}.")

    @transaction.atomic(savepoint=False)
    def post(self, player_id: int | None, seat: Seat | None = None, turn_id: int | None = None, **params: Any) -> None:
        """Call it in the transaction of the change that it tells of, so that both are stored or neither."""
        notice = Notice.objects.create(
            player_id=player_id, kind=self.name, params=params, created_at=timezone.now(), seat=seat, turn_id=turn_id
        )
        if self.on_page:
            announce_news(player_id)
        if self.mail_body and settings.MAIL and self._may_mail(notice):
            enqueue(MAIL_JOB, notice.pk, self.mail_after)
        devices = list(subscriptions_of(player_id).values_list("pk", "service")) if self.is_pushed else []
        if devices and (self.most_mails_a_day is None or _count_today(notice) <= MOST_PUSHES_A_DAY):
            for device, service in devices:
                enqueue(PUSH_JOB.format(service=service), f"{notice.pk} {device}", PUSH_AFTER)

    def _may_mail(self, notice: Notice) -> bool:
        is_within_limit = self.most_mails_a_day is None or _count_today(notice) <= self.most_mails_a_day
        return is_within_limit and mailable(self.topic).filter(user=notice.player_id).exists()


def announce_news(*player_ids: int | None) -> None:
    """Has their lobby sockets read again. While a player has news, it is read every second anyway."""
    transaction.on_commit(lambda: pushes.publish(NEWS_TOPIC, {"players": player_ids}))


def _count_today(notice: Notice) -> int:
    since = notice.created_at - _DAY
    return Notice.objects.filter(player=notice.player_id, kind=notice.kind, created_at__gt=since).count()


def subscriptions_of(player: int | OuterRef | None) -> QuerySet[Subscription]:
    return Subscription.objects.filter(player=player)


def mailable(topic: Topic) -> QuerySet[EmailAddress]:
    """The confirmed addresses of the members who take mail on this topic."""
    addresses = EmailAddress.objects.filter(
        verified=True, primary=True, user__wants_reminders=True, user__is_active=True
    )
    return cast(QuerySet[EmailAddress], addresses.exclude(user__muted_topics__topic=topic))


def game_link(notice: Notice) -> str | None:
    return reverse("game", args=[notice.seat.game_id]) if notice.seat else None


def still_true(kinds: Iterable[Kind]) -> QuerySet[Notice]:
    wanted = Q(pk__in=[])
    for kind in kinds:
        wanted |= Q(kind.while_true, kind=kind.name)
    return Notice.objects.filter(wanted).select_related("seat__opponent", "seat__game__invited")


def standing_for(player_ids: Collection[int]) -> dict[int, list[NoticeJson]]:
    """What the page shows, by player, the newest first. It is in the active language."""
    recent = Q(player__in=player_ids, created_at__gt=timezone.now() - LIFE)
    # Building every kind's condition costs far more than asking which kinds there are, and mostly there are none.
    there = set(Notice.objects.filter(recent).values_list("kind", flat=True).distinct())
    kinds = [kind for kind in KINDS.values() if kind.on_page and kind.name in there]
    shown: dict[Any, list[NoticeJson]] = defaultdict(list)
    for notice in still_true(kinds).filter(recent).order_by("-pk") if kinds else ():
        if len(shown[notice.player_id]) < MOST_SHOWN:
            with _quarantine.guard(notice.pk):
                shown[notice.player_id].append(_as_json(notice))
    return shown


def _as_json(notice: Notice) -> NoticeJson:
    kind = KINDS[notice.kind]
    return {
        "id": notice.pk,
        "kind": kind.name,
        "text": kind.text(notice),
        "link": kind.link(notice),
        "game": notice.seat.game_id if notice.seat else None,
        "by": notice.opponent.name if notice.opponent else None,
        "opens": kind.opens(notice),
    }


def dismiss(**which: Any) -> None:
    """Deletes the notices on the page that match the filter. A mail or a push that has not gone is dropped too."""
    notices = Notice.objects.filter(kind__in=[name for name, kind in KINDS.items() if kind.on_page], **which)
    if notices.exists():  # There is seldom one, and a delete would wait for SQLite's write lock.
        notices.delete()


def hand_over(guest: Player, member: Player, **kwargs: Any) -> None:
    """The seats have been handed over by now. A notice about a game that stayed the guest's stays too."""
    guest.notices.exclude(seat__player=guest).update(player=member)
    announce_news(member.pk)
