"""What every socket of the site shares: its player, its refusals and its order of sending."""

import asyncio
import json
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import OperationalError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.authentication import socket_player
from accounts.models import Player
from accounts.refusal import Refusal, unauthorized
from games.play.live.database import in_database
from games.play.refusals import unavailable

_REVOCATIONS_WITHIN = timedelta(seconds=10)


class Socket(AsyncWebsocketConsumer):
    channel_layer_alias = "none"  # `pushes` holds the one channel of this process.

    def __init__(self) -> None:
        super().__init__()
        self.player_id: int | None = None
        self._outbox: deque[str] = deque()
        self._sender: asyncio.Task[None] | None = None

    async def enter(self) -> None:
        """Called once the socket is open. A Refusal is sent, and closes it."""

    async def handle(self, frame: str) -> None:
        """Called for each text frame. A Refusal is sent, and leaves the socket open."""

    async def leave(self) -> None:
        """Called however the socket ends, which `disconnect` is not."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            _signed_in.discard(self)
            await self.leave()

    async def dispatch(self, message: Any) -> None:
        # The inherited one hops through a shared thread for every message, to close connections we never hold.
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def connect(self) -> None:
        await self.accept()
        try:
            player = await in_database(socket_player, self.scope)
            self.player_id = player.pk if player else None
            _signed_in.update([self] if player else [])
            await self.enter()
        except Refusal as refusal:
            await self._turn_away(refusal)
        except OperationalError:
            await self._turn_away(unavailable())

    async def check_again(self) -> None:
        with suppress(Refusal):
            if await in_database(socket_player, self.scope):
                return
        self.player_id = None
        _signed_in.discard(self)
        await self._turn_away(unauthorized())

    async def _turn_away(self, refusal: Refusal) -> None:
        self.refuse(refusal)
        await self._flush()
        await self.close(4000 + refusal.status)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            if text_data is None:
                raise Refusal("bad_request", _("Send JSON in a text frame."), 400)
            await self.handle(text_data)
        except Refusal as refusal:
            self.refuse(refusal)
        except OperationalError:
            self.refuse(unavailable())

    def refuse(self, refusal: Refusal) -> None:
        self.post({"type": "refused", **refusal.as_json()})

    def post(self, message: Mapping[str, Any]) -> None:
        """Sends without waiting, in the order of the calls."""
        self._outbox.append(json.dumps(message, separators=(",", ":")))
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._flush())

    async def _flush(self) -> None:
        while self._outbox:
            await self.send(self._outbox.popleft())


_signed_in: set[Socket] = set()


async def close_revoked() -> None:
    if _signed_in and (revoked := await in_database(_lately_revoked)):
        for socket in [socket for socket in _signed_in if socket.player_id in revoked]:
            await socket.check_again()


def _lately_revoked() -> set[int]:
    since = timezone.now() - _REVOCATIONS_WITHIN
    return set(Player.objects.filter(revoked_at__gt=since).values_list("pk", flat=True))


class UnknownSocket(Socket):
    async def enter(self) -> None:
        raise Refusal("not_found", _("There is no such socket."), 404)
