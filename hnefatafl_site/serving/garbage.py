"""When the garbage collector runs. A full collection stops every game, for half a second with 5,000 sockets open."""

import asyncio
import gc
import sys
from collections.abc import Sized

from games.live.sleep import sleep

_NEVER = 2**30
_YOUNG_EVERY_S, _YOUNG_RUNS_A_CHECK = 0.1, 20
_MOST_GROWTH = 1.5
_MANY_CONNECTIONS = 200


async def collect(connections: Sized) -> None:
    """Collects young objects often, so that each pause is short, and all objects only when much can be freed."""
    gc.freeze()  # What is loaded by now stays.
    gc.set_threshold(*gc.get_threshold()[:2], _NEVER)
    blocks, most_connections = sys.getallocatedblocks(), 0
    while True:
        await sleep.until_awake()
        for _ in range(_YOUNG_RUNS_A_CHECK):
            await asyncio.sleep(_YOUNG_EVERY_S)
            gc.collect(1)
            most_connections = max(most_connections, len(connections))
        many_have_closed = most_connections > 2 * len(connections) + _MANY_CONNECTIONS
        if many_have_closed or sys.getallocatedblocks() > _MOST_GROWTH * blocks:
            gc.collect()
            blocks, most_connections = sys.getallocatedblocks(), 0
