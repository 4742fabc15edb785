"""Carries messages to this server's listeners at once, and to other servers' through Redis.

A push is a hint. It can be lost, so a listener must also be able to catch up from the database. `doubts` rises whenever
one may have been.
"""

import asyncio
import secrets
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from typing import Any

from django.conf import settings
from prometheus_client import Gauge
from pydantic_core import from_json, to_json
from redis.asyncio import ConnectionPool, Redis
from redis.asyncio.connection import AbstractConnection

from games.live.loops import forever

Listener = Callable[[str, Any], None]  # Given the topic and the message.
SERVER_ID = secrets.token_hex(8)
_SENDER = SERVER_ID.encode()  # Redis sends a server its own pushes too.
_DOUBT = ""  # The topic that every server hears.
_MOST_UNSENT = 1000
_TIMEOUT_S, _CHECK_EVERY_S = 2, 0.5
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
        self.redis: Redis
        self._pool: ConnectionPool
        self._thread = threading.local()
        self.doubts = 0
        self.heard_at = time.monotonic()
        self._has_lost_some = self._is_alone = False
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

    def publish(self, topic: str, message: Mapping[str, Any], *, is_stored: bool = False) -> None:
        """From any thread, without waiting. Outside a server it does nothing, and listeners catch up.

        A server that is alone spares Redis the messages that a newcomer can read from the database: `is_stored`.
        """
        if self._loop is None:
            return
        if (held := getattr(self._thread, "held", None)) is not None:
            held.append(partial(self._publish, topic, message, is_stored))
        else:
            self._loop.call_soon_threadsafe(self._publish, topic, message, is_stored)

    @contextmanager
    def held_back(self) -> Iterator[Callable[[], None]]:
        """Collects this thread's pushes. Call what it gives in the event loop, to publish them."""
        held = self._thread.held = list[Callable[[], None]]()

        def publish() -> None:
            for push in held:
                push()

        try:
            yield publish
        finally:
            self._thread.held = None

    def publish_here(self, topic: str) -> None:
        """Wakes only this server's listeners, for work that one server is enough for."""
        if self._loop is not None:
            self._loop.call_soon_threadsafe(self._deliver, topic, {})

    def doubt_everywhere(self) -> None:
        """For changes that had no push. Every server then reads all its rooms."""
        self.publish(_DOUBT, {})

    def check_sending(self, *, is_alone: bool) -> None:
        """Call it regularly while Redis works."""
        self._has_lost_some |= self._is_alone and not is_alone
        self._is_alone = is_alone
        self._publish("nobody", {})  # Only a push shows that the connection has broken.
        if self._has_lost_some:
            self._has_lost_some = False
            self.doubt_everywhere()

    def _publish(self, topic: str, message: Mapping[str, Any], is_stored: bool = False) -> None:
        self._deliver(topic, message)
        if self._unsent.full():
            self._has_lost_some = True
        elif settings.REDIS_URL and not (self._is_alone and is_stored):
            self._unsent.put_nowait((topic, message))

    def _deliver(self, topic: str, message: Mapping[str, Any]) -> None:
        self.doubts += topic == _DOUBT
        for listener in self._listeners.get(topic, ()):
            listener(topic, message)

    async def run(self) -> None:
        self._loop = asyncio.get_running_loop()
        if not settings.REDIS_URL:
            return  # Without Redis there is only one server.
        _subscriptions.set_function(lambda: len(self._joined))
        options: dict[str, Any] = {"socket_connect_timeout": _TIMEOUT_S, "socket_keepalive": True, "protocol": 2}
        self.redis = Redis.from_url(settings.REDIS_URL, socket_timeout=_TIMEOUT_S, **options)
        # Pushes use bare connections. A client costs more for each move, and reconnects without saying so.
        self._pool = ConnectionPool.from_url(settings.REDIS_URL, socket_timeout=None, **options)
        await asyncio.gather(forever(self._send), forever(self._subscribe))

    @asynccontextmanager
    async def _connected(self) -> AsyncIterator[AbstractConnection]:
        connection = self._pool.connection_class(**self._pool.connection_kwargs)
        try:
            async with asyncio.timeout(2 * _TIMEOUT_S):
                await connection.connect()  # type: ignore[no-untyped-call]
            yield connection
        finally:
            await connection.disconnect(nowait=True)

    async def _send(self) -> None:
        """Runs until its connection fails. Nothing waits for the replies, so they are read many at a time."""
        try:
            async with self._connected() as connection:
                while True:
                    sent, check_at = 0, time.monotonic() + _CHECK_EVERY_S
                    while time.monotonic() < check_at:
                        await self._send_next(connection)
                        sent += 1
                    async with asyncio.timeout(_TIMEOUT_S):
                        for _ in range(sent):
                            await connection.read_response()
        except Exception:
            self._has_lost_some = True
            raise

    async def _send_next(self, connection: AbstractConnection) -> None:
        topic, message = await self._unsent.get()
        try:
            await connection.send_command("PUBLISH", _channel(topic), _SENDER + to_json([topic, message]))
        finally:
            self._unsent.task_done()

    async def flush(self) -> None:
        await self._unsent.join()

    async def _subscribe(self) -> None:
        """Runs until its connection fails."""
        self._joined, self._changed_topics = set(), {_DOUBT, *self._listeners}
        self._listeners_changed.set()
        async with self._connected() as connection:
            tasks = [asyncio.create_task(run(connection)) for run in (self._follow_listeners, self._receive)]
            try:
                await asyncio.gather(*tasks)
            finally:
                for task in tasks:
                    task.cancel()

    async def _follow_listeners(self, connection: AbstractConnection) -> None:
        """Subscribes to exactly the topics that have a listener."""
        while await self._listeners_changed.wait():
            self._listeners_changed.clear()
            changed, self._changed_topics = self._changed_topics, set()
            wanted = {topic for topic in changed if topic in self._listeners or topic == _DOUBT}
            for command, topics in (("SUBSCRIBE", wanted), ("UNSUBSCRIBE", changed - wanted)):
                if topics and connection.is_connected:  # Or it would connect again by itself.
                    await connection.send_command(command, *map(_channel, topics))
            self._joined -= changed
            self._joined |= wanted

    async def _receive(self, connection: AbstractConnection) -> None:
        while True:
            kind, channel, data = await connection.read_response()
            if kind == b"message":
                self.heard_at = time.monotonic()
                if not data.startswith(_SENDER):
                    self._deliver(*from_json(data[len(_SENDER) :]))
            elif channel == _channel(_DOUBT).encode():
                self.doubts += 1  # It has subscribed afresh.


pushes = Pushes()
