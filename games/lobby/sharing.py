"""What one server reads of the lobby and pushes to the others, so that it is read once for the whole site."""

import time
from typing import Any

from games.live.pushes import SERVER_ID, pushes
from games.notices.outbox import NEWS_TOPIC

ROSTER_TOPIC = "roster"


class Shared:
    """A value that goes stale. The server that read it last reads it again first, so the others need not."""

    def __init__(self, topic: str, *, fresh_for_s: float, trusted_for_s: float) -> None:
        self._topic, self._fresh_for_s, self._trusted_for_s = topic, fresh_for_s, trusted_for_s
        self.value: Any = None
        self.is_ours = False
        self._stale_at = 0.0

    def hear(self, topic: str, push: Any) -> None:
        is_ours = push["by"] == SERVER_ID
        # Of two servers that read it at once, one must go on.
        self.is_ours = is_ours or (self.is_ours and not self.is_stale and push["by"] > SERVER_ID)
        self.value = push["value"]
        self._stale_at = time.monotonic() + (self._fresh_for_s if self.is_ours else self._trusted_for_s)

    @property
    def is_stale(self) -> bool:
        return time.monotonic() >= self._stale_at

    def share(self, value: Any) -> None:
        pushes.publish(self._topic, {"by": SERVER_ID, "value": value})


# The ids of the players and games that a busy lobby lists. Finding them costs more with every player online.
roster = Shared(ROSTER_TOPIC, fresh_for_s=10, trusted_for_s=12)
revision = Shared(NEWS_TOPIC, fresh_for_s=0.7, trusted_for_s=1.8)
