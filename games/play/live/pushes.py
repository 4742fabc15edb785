"""Carries messages to this server's listeners at once, and to other servers' through the channel layer.

A push is a hint. It can be lost, so a listener must also be able to catch up from the database.
"""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from channels.layers import get_channel_layer

from games.play.live.repeating import attempt, forever, whenever

Listener = Callable[[Any], None]
_MOST_UNSENT = 1000


class Pushes:
    """One channel serves the whole process, so a socket needs nothing from Redis in order to open."""

    def __init__(self) -> None:
        self._listeners: dict[str, Listener] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._unsent: asyncio.Queue[tuple[str, Mapping[str, Any]]] = asyncio.Queue(_MOST_UNSENT)
        self._listeners_changed = asyncio.Event()
        self._layer: Any = None
        self._channel = ""
        self._joined: set[str] = set()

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
        while not await attempt(self._open_channel):
            await asyncio.sleep(1)
        await asyncio.gather(
            forever(self._send), forever(self._receive), whenever(self._listeners_changed, self._join, at_latest_s=1)
        )

    async def _open_channel(self) -> None:
        self._layer = get_channel_layer()
        self._channel = await self._layer.new_channel()

    async def _send(self) -> None:
        topic, message = await self._unsent.get()
        await self._layer.group_send(topic, {"type": "push", "topic": topic, "from": self._channel, "body": message})

    async def _receive(self) -> None:
        push = await self._layer.receive(self._channel)
        if push["from"] != self._channel:
            self._deliver(push["topic"], push["body"])

    async def _join(self) -> None:
        """Keeps the channel in the groups of exactly the topics that have a listener."""
        for topic in self._listeners.keys() - self._joined:
            await self._layer.group_add(topic, self._channel)
            self._joined.add(topic)
        for topic in self._joined - self._listeners.keys():
            await self._layer.group_discard(topic, self._channel)
            self._joined.remove(topic)


pushes = Pushes()
