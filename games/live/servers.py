"""What this server knows of the site's others: which are alive, and which one leads."""

import time

from django.conf import settings

from games.live.pushes import SERVER_ID, pushes
from games.live.sleep import sleep

SILENT_AFTER_S = 2.5
_FORGOTTEN_AFTER_S = 10
_LEADS_FOR_S = 1.4  # The leader beats every second.


class Roll:
    """A hash in Redis, in which every server that is awake writes the time once a second.

    It is the lease for all the players on a server, so their presence costs no more than the server's own.
    """

    def __init__(self) -> None:
        self._answered_at: dict[str, float] = {}
        self._called_at = time.monotonic()
        self._is_listed = False

    @property
    def _key(self) -> str:
        return f"{settings.REDIS_PREFIX}.servers"

    @property
    def alive(self) -> set[str]:
        since = time.time() - SILENT_AFTER_S
        return {SERVER_ID, *(server for server, at in self._answered_at.items() if at > since)}

    @property
    def is_cut_off(self) -> bool:
        """Whether pushes may be going astray now. Some server's heartbeat is always pushed, if only our own."""
        return bool(settings.REDIS_URL) and time.monotonic() - min(self._called_at, pushes.heard_at) > SILENT_AFTER_S

    async def call(self) -> None:
        if not settings.REDIS_URL:
            return
        now, self._is_listed = time.time(), True
        try:
            async with pushes.redis.pipeline(transaction=False) as commands:
                commands.hset(self._key, SERVER_ID, str(now))
                commands.expire(self._key, _FORGOTTEN_AFTER_S)
                commands.hgetall(self._key)
                *_, listed = await commands.execute()
        except Exception:
            pushes.doubts += 1
            raise
        self._answered_at = {server.decode(): float(at) for server, at in listed.items()}
        self._called_at = time.monotonic()
        pushes.check_sending(is_alone=len(listed) == 1)
        if self._answered_at.keys() - self.alive:
            pushes.doubts += 1  # That server may have died between a commit and its push.
        if gone := [server for server, at in self._answered_at.items() if now - at > _FORGOTTEN_AFTER_S]:
            await pushes.redis.hdel(self._key, *gone)

    async def leave(self) -> None:
        """Before sleeping, so that the others do not take this server's silence for a crash."""
        if self._is_listed:
            self._is_listed = False
            await pushes.redis.hdel(self._key, SERVER_ID)


class Leader:
    """Work for the whole site is done by one server: of those whose heartbeat was heard lately, the lowest id.

    A server that hears none leads, so several may lead at once, as all do while Redis is down. That only costs queries.
    """

    def __init__(self) -> None:
        self._heard_at: dict[str, float] = {}

    def note_beat(self, server: str) -> None:
        self._heard_at = self._recent() | {server: time.monotonic()}

    def _recent(self) -> dict[str, float]:
        since = time.monotonic() - _LEADS_FOR_S
        return {server: at for server, at in self._heard_at.items() if at > since}

    @property
    def is_here(self) -> bool:
        return not sleep.is_asleep and min(self._recent(), default=SERVER_ID) == SERVER_ID


roll, leader = Roll(), Leader()
