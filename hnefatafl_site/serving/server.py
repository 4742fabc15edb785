"""daphne, with background jobs and an orderly end. Importing it installs daphne's event loop."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from threading import Timer
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server  # It must come before anything that imports Twisted's reactor.
from django.conf import settings
from django.utils import timezone
from twisted.internet.defer import Deferred

from games.live.database import in_database
from games.live.loops import attempt
from games.live.pushes import SERVER_ID, pushes
from games.live.sleep import sleep
from games.live.socket import close_all_for_restart
from games.play import attendance, downtime
from hnefatafl_site.asgi import application
from hnefatafl_site.serving import garbage
from hnefatafl_site.serving.connections import MAX_FRAME_BYTES, BoundedRequest, BoundedSocket, ConnectionLimit

_BACKLOG = 2048  # Everyone reconnects at once after a deploy.
_FINISH_WITHIN_S, _LAST_WRITE_S, _EXIT_WITHIN_S = 7, 1, 9.5
_CHECK_EVERY_S, _CHECKS_AT_ONCE = 4, 40


class SiteServer(Server):  # type: ignore[misc]
    def __init__(
        self, host: str, port: int, jobs: Callable[[], Coroutine[Any, Any, None]], on_ready: Callable[[int], None]
    ) -> None:
        super().__init__(
            application,
            endpoints=[f"{endpoint}:backlog={_BACKLOG}" for endpoint in build_endpoint_description_strings(host, port)],
            websocket_max_message_size=MAX_FRAME_BYTES,
            websocket_max_frame_size=MAX_FRAME_BYTES,
            ping_interval=30,
            ping_timeout=20,
            ready_callable=self._ready,
        )
        self._run_jobs, self._on_ready = jobs, on_ready
        self._unchecked: list[Any] = []

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._port = port

    def _ready(self) -> None:
        build_channel = self.http_factory.buildProtocol

        def build_bounded_channel(address: Any) -> Any:
            channel = build_channel(address)
            channel.requestFactory = BoundedRequest
            return channel

        self.http_factory.buildProtocol, self.ws_factory.protocol = build_bounded_channel, BoundedSocket
        if settings.MOST_CONNECTIONS:
            self.http_factory.buildProtocol = ConnectionLimit(build_bounded_channel, settings.MOST_CONNECTIONS)
        loop = asyncio.get_event_loop()
        self._pushes, self._jobs = loop.create_task(pushes.run()), loop.create_task(self._run_jobs())
        self._collector = loop.create_task(garbage.collect(self.connections))
        self._on_ready(self._port.getHost().port)

    def timeout_checker(self) -> None:
        """daphne would check every connection in one go, and ping thousands of silent ones while moves wait."""
        for _ in range(min(_CHECKS_AT_ONCE, len(self._unchecked))):
            if (connection := self._unchecked.pop()) in self.connections:
                connection.check_timeouts()
        pause_s = _CHECK_EVERY_S * _CHECKS_AT_ONCE / max(len(self.connections), _CHECKS_AT_ONCE)
        self._unchecked = self._unchecked or list(self.connections)
        asyncio.get_event_loop().call_later(pause_s, self.timeout_checker)

    def kill_all_applications(self) -> "Deferred[None]":
        """daphne calls it on SIGTERM and Ctrl-C, and would drop every connection in the middle of its work."""
        return Deferred.fromFuture(asyncio.ensure_future(self._shut_down()))

    async def _shut_down(self) -> None:
        # Python waits for its threads before it exits, and one may be waiting for a database that hangs.
        backstop = Timer(_EXIT_WITHIN_S, os._exit, [1])
        backstop.daemon = True
        backstop.start()
        self._port.stopListening()
        # Clocks stop at the last heartbeat unless another server is up, so this one must not end a game on time now.
        self._jobs.cancel()
        sleep.wake()
        last_beat = partial(in_database, downtime.monitor.beat)
        await asyncio.gather(close_all_for_restart(), _within(_LAST_WRITE_S, last_beat))
        await _within(_FINISH_WITHIN_S, self._finish_connections)
        await _within(_LAST_WRITE_S, _hand_over)
        for task in (self._pushes, self._collector, *self._unfinished()):
            task.cancel()

    def _unfinished(self) -> "list[asyncio.Task[None]]":
        tasks = (details.get("application_instance") for details in self.connections.values())
        return [task for task in tasks if task and not task.done()]

    async def _finish_connections(self) -> None:
        while tasks := self._unfinished():
            await asyncio.wait(tasks)


async def _hand_over() -> None:
    await pushes.flush()
    await in_database(attendance.release_all, [SERVER_ID], timezone.now())
    await pushes.flush()


async def _within(seconds: float, job: Callable[[], Awaitable[None]]) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(attempt(job), seconds)
