"""Delivers notices by mail. Each is a job, which is tried again for as long as its notice is true."""

import asyncio
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.core import signing
from django.core.mail import EmailMessage
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.mail import log_failure, mail_link, smtp_reply
from accounts.models import Player
from games.jobs.requests import Failed
from games.live.database import in_database
from games.notices.outbox import KINDS, mailable, still_true

_REST_WHILE_DOWN_S = 30
_SALT = "games.reminders.stop"  # Links in mails that have been sent depend on it.


def stop_key(player: Player) -> str:
    return signing.Signer(salt=_SALT, sep=".").sign(str(player.pk))


def player_of_stop_key(key: str) -> Player | None:
    try:
        return Player.objects.filter(pk=int(signing.Signer(salt=_SALT, sep=".").unsign(key))).first()
    except signing.BadSignature:
        return None


def _write(notice_id: int) -> tuple[Player, EmailMessage] | None:
    """None if the notice is gone or no longer true, or its player takes no mail."""
    notice = still_true(KINDS.values()).filter(pk=notice_id).first()
    address = notice and mailable(KINDS[notice.kind].topic).filter(user=notice.player_id).select_related("user").first()
    if not (notice and address and (kind := KINDS[notice.kind]).mail_body):
        return None
    stop, path = mail_link(reverse("stop-reminders", args=[stop_key(address.user)])), kind.link(notice)
    with translation.override(address.user.mail_language):
        parts = kind.mail_body(notice), path and mail_link(path), _("Stop these mails: %(stop)s") % {"stop": stop}
        subject, body = f"[Hnefatafl] {kind.text(notice)}", "\n\n".join(filter(None, parts)) + "\n"
    headers = {"List-Unsubscribe": f"<{stop}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    return address.user, EmailMessage(subject, body, to=[address.email], headers=headers)


async def deliver(notice_id: str) -> None:
    if (written := await in_database(_write, int(notice_id))) is None:
        return
    player, message = written
    try:
        await asyncio.to_thread(message.send)  # Not in a database thread: a slow mail server must not hold up moves.
    except OSError as error:
        log_failure(f"a notice for {player}", error)
        # Only a refusal of this recipient or text can be final. A refused sender or password is the host's to mend.
        reply = smtp_reply(error) if isinstance(error, SMTPRecipientsRefused | SMTPDataError) else None
        if reply is None:
            await asyncio.sleep(_REST_WHILE_DOWN_S)  # A server sends one mail at a time, so the others wait too.
        if reply is None or reply[0] < 500:
            raise Failed("The mail server did not take it.") from error
