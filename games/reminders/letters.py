"""Writes and sends the reminders."""

import asyncio
import logging
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from accounts.mail import mail_link
from accounts.models import Player
from games.play.live.database import in_database
from games.play.live.repeating import every
from games.reminders.due import Due, claim_due, release
from games.reminders.models import Reminder

logger = logging.getLogger(__name__)

_LOOK_EVERY_S = 5
_REST_AFTER_FAILURE_S = 30
_SALT = "games.reminders.stop"


def stop_key(player: Player) -> str:
    return signing.Signer(salt=_SALT, sep=".").sign(str(player.pk))


def player_of_stop_key(key: str) -> Player | None:
    try:
        return Player.objects.filter(pk=int(signing.Signer(salt=_SALT, sep=".").unsign(key))).first()
    except signing.BadSignature:
        return None


def write(due: Due) -> EmailMessage:
    game, player = due.seat.game, due.seat.player
    assert player is not None
    assert game.deadline is not None
    values = {
        "opponent": due.seat.opponent,
        "left": timeuntil(game.deadline, timezone.now()),
        "game": mail_link(reverse("game", args=[game.id])),
        "stop": mail_link(reverse("stop-reminders", args=[stop_key(player)])),
    }
    if due.kind == Reminder.Kind.LOW_TIME:
        subject = _("Your time is running out against %(opponent)s")
    else:
        subject = _("Your turn against %(opponent)s")
    body = _(
        "It is your turn against %(opponent)s. You have %(left)s left.\n\n%(game)s\n\nStop these mails: %(stop)s\n"
    )
    headers = {"List-Unsubscribe": f"<{values['stop']}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    return EmailMessage(f"[Hnefatafl] {subject % values}", body % values, to=[due.address], headers=headers)


def send(dues: list[Due]) -> list[Due]:
    """Returns those to try again."""
    for index, due in enumerate(dues):
        try:
            write(due).send()
        except OSError as error:
            if isinstance(error, SMTPRecipientsRefused) or (
                isinstance(error, SMTPDataError) and error.smtp_code >= 500
            ):
                logger.warning("The mail server refuses a mail to %s.", due.seat.player)
                continue
            logger.warning("Cannot send mail. Check EMAIL_URL. %s", error)
            return dues[index:]
    return []


async def _send_due() -> None:
    # Not on a database thread: a slow mail server must not hold up moves.
    if unsent := await asyncio.to_thread(send, await in_database(claim_due)):
        await in_database(release, unsent)
        await asyncio.sleep(_REST_AFTER_FAILURE_S)


async def run() -> None:
    if settings.MAIL:
        await every(_LOOK_EVERY_S, _send_due)
