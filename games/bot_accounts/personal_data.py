from accounts import personal_data
from accounts.models import Player
from games.bot_accounts.models import BotProfile


def _download(member: Player) -> dict[str, object]:
    return {"bot": BotProfile.objects.filter(player=member).values("engine", "terms", "connected_at").first()}


personal_data.declare(
    BotProfile, download=_download, erase=lambda member: BotProfile.objects.filter(player=member).delete()
)
