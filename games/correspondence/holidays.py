"""A member's holidays. While they are away, each correspondence game that waits for their move is paused."""

from datetime import timedelta
from math import ceil

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusal import Refusal
from games.correspondence import plans
from games.correspondence.messages import BeginHoliday, HolidayAction
from games.correspondence.models import LOOK_EVERY, TOPIC, Holiday
from games.correspondence.shapes import HolidayJson
from games.live.pushes import pushes
from games.live.quarantine import Quarantine
from games.play.actions import endings, rulings
from games.play.actions.store import until_stored
from games.play.models import Game, Pause, Seat, Status
from games.play.table import Table

DAYS_A_YEAR = 30

_MOST_A_SWEEP = 500
_DAY = timedelta(days=1)
_TAKES_HOLIDAYS = Q(policy__isnull=True) | ~Q(policy__has_key="holidays") | Q(policy__holidays=True)
_quarantine = Quarantine("holidays", runs_every=LOOK_EVERY)


def _under_way() -> QuerySet[Holiday]:
    return Holiday.objects.filter(ends_at__gt=timezone.now())


def holiday_of(player: Player) -> Holiday | None:
    return _under_way().filter(player=player).first()


def days_left(player: Player) -> int:
    """A holiday counts in the year that it begins in, and a day that has begun counts in full."""
    taken = player.holidays.filter(starts_at__year=timezone.localtime().year)
    return DAYS_A_YEAR - sum(max(ceil((each.ends_at - each.starts_at) / _DAY), 1) for each in taken)


def as_json(player: Player) -> HolidayJson:
    holiday = holiday_of(player)
    away_until = holiday.ends_at.isoformat(timespec="seconds") if holiday else None
    return {"away_until": away_until, "days_a_year": DAYS_A_YEAR, "days_left": days_left(player)}


def act(player: Player, action: HolidayAction) -> None:
    if not player.is_member:
        raise Refusal("members_only", _("Only members take holidays. Sign up first."), 403)
    with transaction.atomic():
        # The lock stops two requests from spending the same days.
        Player.objects.select_for_update(no_key=True).values("pk").get(pk=player.pk)
        if isinstance(action, BeginHoliday):
            _begin(player, action.days)
        else:
            _under_way().filter(player=player).update(ends_at=timezone.now())
        transaction.on_commit(lambda: pushes.publish_here(TOPIC))
    sweep(player)


def _begin(player: Player, days: int) -> None:
    if holiday_of(player):
        raise Refusal("on_holiday", _("You are on holiday already."))
    if (left := days_left(player)) < 1:
        raise Refusal("bad_holiday", _("You have no days of holiday left this year."), 400)
    if not 1 <= days <= left:
        raise Refusal("bad_holiday", _("You can take 1 to %(left)d days.") % {"left": left}, 400)
    now = timezone.now()
    Holiday.objects.create(player=player, starts_at=now, ends_at=now + days * _DAY)


def sweep(player: Player | None = None) -> None:
    """Pauses and resumes everybody's games, or only one player's."""
    games = Game.objects.filter(seats__player=player) if player else Game.objects.all()
    away = Seat.objects.filter(player__in=_under_way().values("player"), side=F("game__turn"))
    waiting = away.filter(game__deadline__isnull=False).exclude(opponent=F("player")).values("game")
    running = games.filter(_TAKES_HOLIDAYS, status=Status.PLAYING, is_correspondence=True, paused_at=None)
    for game_id in _quarantine.batch(running.filter(pk__in=waiting).order_by("deadline"), _MOST_A_SWEEP):
        with _quarantine.guard(game_id):
            until_stored(game_id, _pause)
    paused = games.filter(paused_at__isnull=False, pause=Pause.HOLIDAY)
    for game_id in _quarantine.batch(paused.exclude(pk__in=waiting), _MOST_A_SWEEP):
        with _quarantine.guard(game_id):
            rulings.resume(game_id, Pause.HOLIDAY)


def _pause(table: Table) -> None:
    endings.expire_if_due(table, now := timezone.now())
    to_move = table.player(table.to_move)
    if not table.is_paused and to_move and holiday_of(to_move) and not plans.has_answer(table):
        rulings.hold(table, Pause.HOLIDAY, now)
