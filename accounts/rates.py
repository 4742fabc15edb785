"""How often a player may do what reaches other people. allauth limits sign-ins itself: see the settings."""

from contextlib import suppress
from functools import cache

from django.conf import settings
from django.utils.translation import gettext as _
from limits import parse
from limits.errors import StorageError
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter

from accounts.refusal import Refusal

RATES = {
    # For each player, so a class behind one address never meets them.
    "chat": parse("30/minute"),
    "seek": parse("30/minute"),
    "challenge": parse("20/minute"),
    "report": parse("10/hour"),
    "token": parse("20/hour"),
    # For each address, counting only wrong codes.
    "access_code": parse("200/minute"),
}


@cache
def limiter() -> FixedWindowRateLimiter:
    if not settings.REDIS_URL:
        return FixedWindowRateLimiter(storage_from_string("memory://"))
    url = settings.REDIS_URL.replace("unix://", "redis+unix://")
    storage = storage_from_string(url, wrap_exceptions=True, socket_timeout=1, socket_connect_timeout=1)
    return FixedWindowRateLimiter(storage)


def spend(rate: str, who: object, *, cost: int = 1) -> None:
    """Raises a Refusal once the allowance is used up. With no cost it only asks."""
    if not settings.RATE_LIMITS:
        return
    # While Redis is down, people are let through.
    with suppress(StorageError):
        if not (limiter().hit if cost else limiter().test)(RATES[rate], rate, str(who)):
            raise Refusal("rate_limited", _("That is too many in a short time. Wait a little, and try again."), 429)
