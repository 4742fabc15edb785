from django.db.models import F

from accounts import personal_data
from accounts.models import Player
from games.notices.models import MutedTopic, Notice, Subscription


def _download(member: Player) -> dict[str, object]:
    return {
        "notices": list(member.notices.order_by("pk").values("kind", "params", "created_at", game=F("seat__game"))),
        "muted_mail": list(member.muted_topics.order_by("topic").values_list("topic", flat=True)),
        # Without the endpoint and its keys, which are the browser's secret.
        "push_devices": list(member.subscriptions.order_by("pk").values("service", "renewed_at")),
    }


def _erase(member: Player) -> None:
    member.notices.all().delete()
    member.muted_topics.all().delete()
    member.subscriptions.all().delete()


personal_data.declare(Notice, MutedTopic, Subscription, download=_download, erase=_erase)
