import asyncio

from django.utils import timezone

from accounts.clearing import delete_some
from accounts.models import TOKEN_GUEST_KEPT
from games.jobs import clearing, periodic
from games.live.database import in_database
from games.live.loops import whenever
from games.live.pushes import pushes
from games.lobby import matching, timings
from games.lobby.models import PAIRING_TOPIC, Visit
from games.lobby.room import rooms
from games.lobby.sharing import ROSTER_TOPIC, roster

_changed = asyncio.Event()

periodic.service(rooms.run)


@periodic.service
async def keep_pairing() -> None:
    async def pair() -> None:
        await in_database(matching.pair_seeks)

    pushes.listen(ROSTER_TOPIC, roster.hear)
    pushes.listen(PAIRING_TOPIC, lambda topic, push: _changed.set())
    await whenever(_changed, pair, rest_s=0.1)


@periodic.sweep(timings.PAIR_EVERY_S)
async def pair_again() -> None:
    """A seek's range of ratings widens as time passes."""
    _changed.set()


@clearing.batch
def clear_visits(most: int) -> int:
    """Until then a visit keeps its guest, whose socket may stay open for longer than a token's term."""
    return delete_some(Visit.objects.filter(seen_at__lt=timezone.now() - TOKEN_GUEST_KEPT), most)
