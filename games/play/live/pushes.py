"""Carries messages to this server's listeners at once, and to other servers' through the channel layer.

A push is a hint. It can be lost, so a listener must also be able to catch up from the database.
"""

import asyncio
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from channels.layers import get_channel_layer
from redis import RedisError

logger = logging.getLogger(__name__)

Listener = Callable[[Any], None]
_LAYER_ERRORS = (RedisError, OSError)
_MOST_UNSENT = 1000


class Pushes:
    """One channel serves the whole process, so a socket needs nothing from Redis in order to open."""

    def __init__(self) -> None:
        self._listeners: dict[str, Listener] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._unsent: asyncio.Queue[tuple[str, Mapping[str, Any]]] = asyncio.Queue(_MOST_UNSENT)
        self._listeners_changed = asyncio.Event()

    def listen(self, topic: str, listener: Listener) -> None:
        self._listeners[topic] = listener
        self._listeners_changed.set()

    def stop_listening(self, topic: str) -> None:
        del self._listeners[topic]
        self._listeners_changed.set()

    def publish(self, topic: str, message: Mapping[str, Any]) -> None:
        """From any thread, without waiting. Outside a server it does nothing, and listeners catch up."""
        if self._loop is not None:
            self._loop.call_soon_threadsafe(self._publish, topic, message)

    def _publish(self, topic: str, message: Mapping[str, Any]) -> None:
        with suppress(asyncio.QueueFull):
            self._unsent.put_nowait((topic, message))
        self._deliver(topic, message)

    def _deliver(self, topic: str, message: Mapping[str, Any]) -> None:
        if listener := self._listeners.get(topic):
            listener(message)

    async def run(self) -> None:
        self._loop = asyncio.get_running_loop()
        layer = get_channel_layer()
        channel = await self._open_channel(layer)
        await asyncio.gather(self._send(layer, channel), self._receive(layer, channel), self._join(layer, channel))

    async def _open_channel(self, layer: Any) -> str:
        while True:
            with suppress(*_LAYER_ERRORS):
                return str(await layer.new_channel())
            await asyncio.sleep(1)

    async def _send(self, layer: Any, channel: str) -> None:
        while True:
            topic, message = await self._unsent.get()
            try:
                await layer.group_send(topic, {"type": "push", "topic": topic, "from": channel, "body": message})
            except _LAYER_ERRORS as error:
                logger.warning("A push to other servers was lost: %s", error)

    async def _receive(self, layer: Any, channel: str) -> None:
        while True:
            push = await layer.receive(channel)
            if push["from"] != channel:
                self._deliver(push["topic"], push["body"])

    async def _join(self, layer: Any, channel: str) -> None:
        """Keeps the channel in the groups of exactly the topics that have a listener."""
        joined: set[str] = set()
        while True:
            await self._listeners_changed.wait()
            self._listeners_changed.clear()
            try:
                for topic in self._listeners.keys() - joined:
                    await layer.group_add(topic, channel)
                    joined.add(topic)
                for topic in joined - self._listeners.keys():
                    await layer.group_discard(topic, channel)
                    joined.remove(topic)
            except _LAYER_ERRORS:
                await asyncio.sleep(1)
                self._listeners_changed.set()


pushes = Pushes()
