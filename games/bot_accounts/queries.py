from django.db.models import Exists, OuterRef
from typing_extensions import TypedDict

from games.bot_accounts.models import BotProfile
from games.bot_accounts.terms import BotTerms
from games.lobby.queries import online_players

MOST_LISTED = 100


class BotJson(TypedDict):
    name: str
    engine: str
    terms: BotTerms
    online: bool


def listed() -> list[tuple[BotProfile, bool]]:
    """Each with whether it is online. Those that are come first, and then those that connected last."""
    profiles = BotProfile.objects.filter(player__is_active=True).select_related("player")
    marked = profiles.annotate(is_online=Exists(online_players().filter(pk=OuterRef("player"))))
    return [(profile, profile.is_online) for profile in marked.order_by("-is_online", "-connected_at")[:MOST_LISTED]]


def bot_json(profile: BotProfile, is_online: bool) -> BotJson:
    terms = BotTerms.model_validate(profile.terms)
    return {"name": profile.player.name, "engine": profile.engine, "terms": terms, "online": is_online}
