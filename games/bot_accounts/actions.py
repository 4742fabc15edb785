"""Making an account a bot."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import rates
from accounts.models import Player
from accounts.refusal import Refusal
from games.bot_accounts.models import BotProfile
from games.bot_accounts.terms import BotTerms
from games.live.messages import storable
from games.lobby.actions import cancel
from games.rules import get_variant

_CONNECTIONS = rates.Rate("bot", "60/hour")


def register(player: Player, engine: str, terms: BotTerms) -> None:
    """It cannot be undone, so it is refused to an account that anybody has met as a person."""
    if not player.is_member:
        raise Refusal("members_only", _("A bot needs a member's account. Sign up first."), 403)
    variants = [get_variant(key).key for key in dict.fromkeys(terms.variants)]
    if not player.is_bot and (player.is_superuser or player.seats.exists() or player.entries.exists()):
        message = _("%(name)s is a person's account. A bot needs a new account, with no games or events.")
        raise Refusal("not_a_bot", message % {"name": player})
    _CONNECTIONS.spend(player.pk)
    said = {"engine": " ".join(storable(engine).split())[:80], "terms": terms.model_dump() | {"variants": variants}}
    with transaction.atomic():
        if not player.is_bot:
            cancel(player)
            player.is_bot = True
            player.save(update_fields=["is_bot"])
        BotProfile.objects.update_or_create(player=player, defaults={**said, "connected_at": timezone.now()})
