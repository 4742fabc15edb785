"""Closes the sockets of a player whose session or token has ended."""

import asyncio
from collections.abc import Collection
from datetime import timedelta

from django.utils import timezone

from accounts.models import Player
from games.live.database import in_database
from games.live.loops import forever
from games.live.pushes import pushes
from games.live.quarantine import Quarantine
from games.live.socket import open_sockets

_TOPIC = "revoked"
_REPEATED_FOR = timedelta(seconds=10)

_quarantine = Quarantine("revoked sockets")


async def announce_revoked() -> None:
    if revoked := await in_database(_lately_revoked):
        pushes.publish(_TOPIC, {"players": revoked})


def _lately_revoked() -> list[int]:
    return list(Player.objects.filter(revoked_at__gt=timezone.now() - _REPEATED_FOR).values_list("pk", flat=True))


async def follow_revocations() -> None:
    named: set[int] = set()
    has_news = asyncio.Event()

    def note(topic: str, push: dict[str, list[int]]) -> None:
        named.update(push["players"])
        has_news.set()

    async def close() -> None:
        await has_news.wait()
        has_news.clear()
        revoked = set(named)
        named.clear()
        await close_revoked(revoked)

    pushes.listen(_TOPIC, note)
    await forever(close)


async def close_revoked(player_ids: Collection[int]) -> None:
    for socket in [socket for socket in open_sockets if socket.player_id in player_ids]:
        with _quarantine.guard(socket.player_id):
            await socket.close_if_revoked()
