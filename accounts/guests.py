"""Players without an account, whom a browser or a private link remembers."""

import itertools
import secrets

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.hashers import make_password
from django.core import signing
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import get_language

from accounts import access, rates
from accounts.models import TOKEN_GUEST_KEPT, Player, guest_expiry

_LINK_SALT = "accounts.guests.link"
_NEW_GUESTS = rates.Rate("guest", "1000/minute")


def create_guest() -> Player:
    for digits in itertools.count(4):
        # Each clash adds a digit, so names stay short on a small site and never run out on a large one.
        number = 10 ** (digits - 1) + secrets.randbelow(9 * 10 ** (digits - 1))
        try:
            with transaction.atomic():
                return Player.objects.create(
                    name=f"Guest-{number}",
                    kind=Player.Kind.GUEST,
                    password=make_password(None),
                    kept_until=guest_expiry(TOKEN_GUEST_KEPT),
                    code_digest=access.current_digest(),
                    browser_language=get_language() or "",
                )
        except IntegrityError:
            continue
    raise AssertionError


def guest_for(request: HttpRequest) -> Player:
    """Raises a Refusal if the address has made too many."""
    _NEW_GUESTS.spend(rates.source_of(request))
    return create_guest()


def visitor(request: HttpRequest) -> Player | None:
    """Whom this browser plays as, if anyone. A visit starts the cookie's year afresh."""
    if not isinstance(request.user, Player):
        return None
    today = timezone.now().date().isoformat()
    if request.session.get("visited_on") != today:
        request.session["visited_on"] = today
    return request.user.renewed()


def visitor_or_new_guest(request: HttpRequest) -> Player:
    player = visitor(request)
    if player is None:
        player = guest_for(request)
        play_as(request, player)
    return player


def play_as(request: HttpRequest, guest: Player) -> None:
    guest.renewed()
    login(request, guest, backend=settings.AUTHENTICATION_BACKENDS[0])


def link_key(guest: Player) -> str:
    """The secret part of the link that carries a guest to another browser. Not the name, which may be used again."""
    return signing.Signer(salt=_LINK_SALT, sep=".").sign(str(guest.pk))


def linked_guest(key: str) -> Player | None:
    try:
        guest_id = signing.Signer(salt=_LINK_SALT, sep=".").unsign(key)
    except signing.BadSignature:
        return None
    return Player.objects.filter(pk=int(guest_id), kind=Player.Kind.GUEST, is_active=True).first()
