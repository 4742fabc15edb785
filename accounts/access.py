"""The access code, which makes a site private. Whoever is already a player needs it only to make another."""

from collections.abc import Mapping

from django.conf import settings
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from accounts import rates
from accounts.refusal import Refusal

COOKIE = "access"
HEADER = "x-access-code"
PARAMETER = "code"


def pass_for(code: str) -> str:
    """What a browser keeps instead of the code. People type a code in any case, and with stray spaces."""
    return salted_hmac("accounts.access", " ".join(code.casefold().split()), algorithm="sha256").hexdigest()


def has_pass(cookies: Mapping[str, str]) -> bool:
    return constant_time_compare(cookies.get(COOKIE, ""), pass_for(settings.ACCESS_CODE))


def check_code(code: str | None, cookies: Mapping[str, str], address: str) -> None:
    """Raises a Refusal unless the code, or the pass in a cookie, is right."""
    if has_pass(cookies):
        return
    if not code:
        raise Refusal("access_code", _("This site is private. It needs its access code."), 403)
    network = rates.network_of(address)
    rates.spend("access_code", network, cost=0)
    if not constant_time_compare(pass_for(code), pass_for(settings.ACCESS_CODE)):
        rates.spend("access_code", network)
        raise Refusal("access_code", _("That is not the access code."), 403)
