"""Sends a notice to one device. Each is a job, and each service has jobs of its own, so a slow one delays no other."""

import asyncio
import logging
from dataclasses import dataclass
from email.utils import parseaddr
from functools import cache
from http import HTTPStatus
from ssl import SSLContext
from urllib.parse import urlsplit

import httpx
from django.conf import settings
from django.utils import translation
from webpush import WebPush
from webpush.types import WebPushSubscription

from games.jobs.requests import Failed
from games.live.database import in_database
from games.notices.models import Subscription
from games.notices.outbox import KINDS, still_true
from games.notices.push import keys, subscriptions

logger = logging.getLogger(__name__)

PATIENCE_S = 10
KEPT_BY_SERVICE_S = 24 * 60 * 60  # For a device that is switched off.
_GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


@dataclass(frozen=True)
class Push:
    subscription: Subscription
    body: bytes
    headers: dict[str, str]


async def deliver(key: str) -> None:
    if (push := await in_database(_write, *map(int, key.split()))) is None:
        return
    subscription = push.subscription
    try:
        status = await _post(push)
    except (httpx.HTTPError, TimeoutError) as error:
        # Only the error's kind. Its text may hold the endpoint, which is a secret.
        raise Failed(f"The push service of {subscription.service} did not answer: {type(error).__name__}.") from None
    if status in _GONE:
        await in_database(Subscription.objects.filter(pk=subscription.pk).delete)
    elif status == HTTPStatus.TOO_MANY_REQUESTS or status >= 500:
        raise Failed(f"The push service of {subscription.service} answered {status}.")
    elif status >= 300:
        logger.warning("The push service of %s refused a push with %d.", subscription.service, status)


def _write(notice_id: int, subscription_id: int) -> Push | None:
    """None if the notice is gone or no longer true, or the device is no longer its player's."""
    notice = still_true(KINDS.values()).filter(pk=notice_id).first()
    devices = Subscription.objects.select_related("player").filter(pk=subscription_id)
    if not (notice and (subscription := devices.filter(player=notice.player_id).first())):
        return None
    # The address is checked again, as it may come from a backup, or its service may have left the list.
    if not (subscriptions.service_of(subscription.endpoint) and subscriptions.is_signed_in(subscription)):
        subscription.delete()
        return None
    if not subscriptions.is_admitted(subscription):
        return None
    kind = KINDS[notice.kind]
    with translation.override(subscription.player.mail_language):
        text = kind.text(notice)
    target = {"endpoint": subscription.endpoint, "keys": {"p256dh": subscription.p256dh, "auth": subscription.auth}}
    message = WebPush(*keys.pem_pair(), subscriber=_contact(), ttl=KEPT_BY_SERVICE_S).get(
        {"kind": kind.name, "text": text, "link": kind.link(notice) or "/"},
        WebPushSubscription.model_validate(target),
    )
    # At the usual urgency, a sleeping phone may hold a push back for hours.
    headers = {**message.headers, "content-type": "application/octet-stream", "urgency": "high"}
    return Push(subscription, message.encrypted, {name: str(value) for name, value in headers.items()})


def _contact() -> str:
    """The services insist on an address at which to reach the sender."""
    if settings.MAIL:
        return parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    return f"webmaster@{urlsplit(settings.SITE_URL).hostname or 'localhost'}"


async def _post(push: Push) -> int:
    trusted = await asyncio.to_thread(_trusted_certificates)
    async with (
        asyncio.timeout(PATIENCE_S),
        httpx.AsyncClient(verify=trusted, follow_redirects=False, timeout=None) as client,
        # As a stream, so that the answer's body is never read.
        client.stream("POST", push.subscription.endpoint, content=push.body, headers=push.headers) as answer,
    ):
        return answer.status_code


@cache
def _trusted_certificates() -> SSLContext:
    return httpx.create_ssl_context()
