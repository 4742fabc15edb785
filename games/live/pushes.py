"""Carries messages to this server's listeners at once, and to other servers' through Redis.

A push is a hint. It can be lost, so a listener must also be able to catch up from the database.
"""

import asyncio
import json
import secrets
from collections.abc import Callable, Mapping
from typing import Any

from django.conf import settings
from prometheus_client import Gauge
from redis.asyncio import Redis
from redis.asyncio.client import PubSub

from games.live.loops import forever

Listener = Callable[[str, Any], None]  # Given the topic and the message.
_MOST_UNSENT = 1000
_TIMEOUT_S = 2
_subscriptions = Gauge("hnefatafl_subscriptions", "Topics that this server hears of from the others")


def _channel(topic: str) -> str:
    return f"{settings.REDIS_PREFIX}.{topic}"


class Pushes:
    """One subscriber serves the whole process, so a socket needs nothing from Redis in order to open."""

    def __init__(self) -> None:
        self._listeners: dict[str, list[Listener]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._unsent: asyncio.Queue[tuple[str, Mapping[str, Any]]] = asyncio.Queue(_MOST_UNSENT)
        self._listeners_changed = asyncio.Event()
        self._changed_topics: set[str] = set()
        self._redis: Redis
        self._sender_id = secrets.token_hex(8).encode()  # Redis sends a server its own pushes too.
        self._joined: set[str] = set()

    def listen(self, topic: str, listener: Listener) -> None:
        self._listeners.setdefault(topic, []).append(listener)
        self._note_change(topic)

    def stop_listening(self, topic: str, listener: Listener) -> None:
        self._listeners[topic].remove(listener)
        if not self._listeners[topic]:
            del self._listeners[topic]
            self._note_change(topic)

    def _note_change(self, topic: str) -> None:
        if settings.REDIS_URL:
            self._changed_topics.add(topic)
            self._listeners_changed.set()

    def publish(self, topic: str, message: Mapping[str, Any]) -> None:
        """From any thread, without waiting. Outside a server it does nothing, and listeners catch up."""
        if self._loop is not None:
            self._loop.call_soon_threadsafe(self._publish, topic, message)

    def _publish(self, topic: str, message: Mapping[str, Any]) -> None:
        self._deliver(topic, message)
        if settings.REDIS_URL and not self._unsent.full():
            self._unsent.put_nowait((topic, message))

    def _deliver(self, topic: str, message: Mapping[str, Any]) -> None:
        for listener in self._listeners.get(topic, ()):
            listener(topic, message)

    async def run(self) -> None:
        self._loop = asyncio.get_running_loop()
        if not settings.REDIS_URL:
            return  # Without Redis there is only one server.
        _subscriptions.set_function(lambda: len(self._joined))
        self._redis = Redis.from_url(
            settings.REDIS_URL, socket_connect_timeout=_TIMEOUT_S, socket_timeout=_TIMEOUT_S, socket_keepalive=True
        )
        await asyncio.gather(forever(self._send), forever(self._subscribe))

    async def _send(self) -> None:
        topic, message = await self._unsent.get()
        try:
            await self._redis.publish(_channel(topic), self._sender_id + json.dumps([topic, message]).encode())
        finally:
            self._unsent.task_done()

    async def flush(self) -> None:
        await self._unsent.join()

    async def _subscribe(self) -> None:
        """Runs until its connection fails.

        Reading and subscribing take turns, as either may reconnect, and would then take the other's replies.
        Channels' layer for Redis does both at once.
        """
        self._joined, self._changed_topics = set(), set(self._listeners)
        async with self._redis.pubsub(ignore_subscribe_messages=True) as subscriber:
            await subscriber.subscribe(_channel(""))  # With no channel, there is no connection to read.
            while True:
                await self._join(subscriber)
                await self._receive_until_listeners_change(subscriber)

    async def _join(self, subscriber: PubSub) -> None:
        """Subscribes to exactly the topics that have a listener."""
        self._listeners_changed.clear()
        changed, self._changed_topics = self._changed_topics, set()
        wanted = {topic for topic in changed if topic in self._listeners}
        for command, topics in ((subscriber.subscribe, wanted), (subscriber.unsubscribe, changed - wanted)):
            if topics:
                await command(*map(_channel, topics))
        self._joined -= changed
        self._joined |= wanted

    async def _receive_until_listeners_change(self, subscriber: PubSub) -> None:
        receiving = asyncio.create_task(self._receive(subscriber))
        receiving.add_done_callback(lambda task: None if task.cancelled() else self._listeners_changed.set())
        try:
            await self._listeners_changed.wait()
        finally:
            receiving.cancel()
            await asyncio.wait([receiving])
        if not receiving.cancelled():
            receiving.result()

    async def _receive(self, subscriber: PubSub) -> None:
        while True:
            push = await subscriber.get_message(timeout=3600)  # With None, older redis-py uses the socket's timeout.
            if push and not push["data"].startswith(self._sender_id):
                self._deliver(*json.loads(push["data"][len(self._sender_id) :]))


pushes = Pushes()
