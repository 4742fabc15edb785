"""What every socket of the site shares: admitting a player, its limits, refusing, sending in order, and closing."""

import asyncio
import json
import time
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import prometheus_client
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import OperationalError
from django.utils import translation
from django.utils.translation import gettext as _
from pydantic import ValidationError

from accounts import rates
from accounts.authentication import socket_player
from accounts.languages import language_of_socket
from accounts.models import Player
from accounts.refusal import Refusal, not_for_pupils, unauthorized, unavailable
from games.live.database import in_database
from games.live.messages import Message, Repeatable, action_id_of

RECONNECT = 4503
SOCKETS_A_PLAYER = 200
SOCKETS_AN_ADDRESS = 3_000
FRAMES_AT_ONCE = 1_000
FRAMES_A_SECOND = 100
_FLOOD_PAUSE_S = 0.002  # After each frame over the limit, so that a flood leaves time for everyone else.
_SOCKETS_OPENED = rates.Rate("socket", "3000/minute")

encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Socket(AsyncWebsocketConsumer):
    server_is_stopping = False

    def __init__(self) -> None:
        super().__init__()
        self.player_id: int | None = None
        self.language = settings.LANGUAGE_CODE
        self._unsent: deque[str] = deque()
        self._sender: asyncio.Task[None] | None = None
        self._frames = _FrameBucket()
        self.on_close = ExitStack()
        self._is_busy = self._is_closing = False

    def admits_pupil(self, pupil: Player) -> bool:
        """Called in a database thread. A pupil is kept out of every socket that does not say otherwise."""
        return False

    async def enter(self) -> None:
        """Called once the socket is open. A Refusal is sent, and closes it."""

    async def handle(self, frame: str) -> None:
        """Called for each text frame. A Refusal is sent, and leaves the socket open."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # The inherited loop makes a task and hops through a shared thread for every frame, and opens a channel
        # for every socket. `pushes` holds the one subscriber of this process.
        self.scope, self.base_send = scope, send
        open_sockets.add(self)
        try:
            with self.on_close, suppress(StopConsumer):
                while True:
                    await self.dispatch(await receive())
        finally:
            open_sockets.discard(self)

    async def dispatch(self, message: Any) -> None:
        self._is_busy = True
        await getattr(self, message["type"].replace(".", "_"))(message)
        self._is_busy = False
        await self._flush()
        if Socket.server_is_stopping:
            await self.close_for_restart()

    async def connect(self) -> None:
        await self.accept()
        self._tell_if_outdated()
        self._speak(language_of_socket(self.scope))
        try:
            network = rates.network_of((self.scope["client"] or [""])[0])
            self.on_close.enter_context(_holding_socket(network, SOCKETS_AN_ADDRESS))
            if player := await in_database(_admit, self.scope, network):
                self._speak(player.language or self.language)
                if player.is_pupil and not await in_database(self.admits_pupil, player):
                    raise not_for_pupils()
                self.on_close.enter_context(_holding_socket(player.pk, SOCKETS_A_PLAYER))
                self.player_id = player.pk
            await self.enter()
        except Refusal as refusal:
            await self._refuse_and_close(refusal)
        except OperationalError:
            await self._refuse_and_close(unavailable())

    def _speak(self, language: str) -> None:
        """For this socket's own task. Whatever words a message for it elsewhere must override the language."""
        self.language = language
        translation.activate(language)

    def _tell_if_outdated(self) -> None:
        """Only the site's own pages say which version they are."""
        query = self.scope["query_string"]
        if b"frontend=" in query and f"frontend={settings.FRONTEND_VERSION}".encode() not in query:
            self.post({"type": "outdated", "frontend": settings.FRONTEND_VERSION})

    async def close_if_revoked(self) -> None:
        with suppress(Refusal):
            if await in_database(socket_player, self.scope):
                return
        self.player_id = None
        await self._refuse_and_close(self.worded(unauthorized))

    def worded(self, why: Callable[[], Refusal]) -> Refusal:
        """For a refusal that is sent from another task, such as a room's."""
        with translation.override(self.language):
            return why()

    async def close_for_restart(self) -> None:
        """If an action is under way, it is finished and confirmed first. `dispatch` then calls this again."""
        if not (self._is_busy or self._is_closing):
            self.post({"type": "reconnect"})
            await self._close_after_sending(RECONNECT)

    async def _refuse_and_close(self, refusal: Refusal) -> None:
        self.refuse(refusal)
        await self._close_after_sending(4000 + refusal.status)

    async def _close_after_sending(self, code: int) -> None:
        self._is_closing = True
        await self._flush()
        await self.close(code)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._is_closing:
            return
        try:
            if not self._frames.take():
                await asyncio.sleep(_FLOOD_PAUSE_S)
                message = _("That is too many messages at once. Send fewer.")
                self.refuse_unread(text_data or "", Refusal("rate_limited", message, 429, retry_after_s=1))
            elif text_data is None:
                raise Refusal("bad_request", _("Send JSON in a text frame."), 400)
            else:
                await self.handle(text_data)
        except Refusal as refusal:
            self.refuse(refusal, text_data or "")
        except OperationalError:
            self.refuse_unread(text_data or "", unavailable())
        if self._frames.is_in_burst:
            await asyncio.sleep(0)  # Frames that came together would otherwise keep all other sockets waiting.

    def refuse_unread(self, frame: str, refusal: Refusal) -> None:
        """For a frame that was never judged, because of a flood or an outage."""
        self.refuse(refusal, frame)

    def refuse(self, refusal: Refusal, frame: str = "") -> None:
        """`frame` is what is refused, whose `action_id` is sent back even if the rest of it is malformed."""
        _refusals.labels(refusal.code).inc()
        try:
            action_id = Repeatable.model_validate_json(frame).action_id
        except ValidationError:
            action_id = None
        self.post({"type": "refused", **refusal.as_json(), **({"action_id": action_id} if action_id else {})})

    def confirm(self, action: Message) -> None:
        if action_id := action_id_of(action):
            self.post({"type": "done", "action_id": action_id})

    def post(self, message: Mapping[str, Any] | str) -> None:
        """Sends without waiting, in the order of the calls."""
        if self._is_closing:
            return
        self._unsent.append(message if isinstance(message, str) else encode(message))
        # While a frame is being handled, `dispatch` will send it afterwards, which saves making a task.
        if not self._is_busy and (self._sender is None or self._sender.done()):
            self._sender = asyncio.create_task(self._flush())

    async def _flush(self) -> None:
        while self._unsent:
            await self.send(self._unsent.popleft())


open_sockets: set[Socket] = set()
_held: Counter[Hashable] = Counter()  # By player, and by address.
_refusals = prometheus_client.Counter("hnefatafl_refusals", "Refusals sent on sockets", ["code"])
prometheus_client.Gauge("hnefatafl_sockets", "Open sockets").set_function(lambda: len(open_sockets))


@contextmanager
def _holding_socket(holder: Hashable, most: int) -> Iterator[None]:
    if settings.RATE_LIMITS and _held[holder] >= most:
        raise Refusal("too_many_sockets", _("Too many connections are open. Close some, and try again."), 429)
    _held[holder] += 1
    try:
        yield
    finally:
        _held[holder] -= 1
        if not _held[holder]:
            del _held[holder]


class _FrameBucket:
    """A token bucket for one socket. It is in memory, so that a move never waits for Redis."""

    def __init__(self) -> None:
        self._frames, self._counted_at = float(FRAMES_AT_ONCE), time.monotonic()

    @property
    def is_in_burst(self) -> bool:
        return self._frames < FRAMES_AT_ONCE - 2

    def take(self) -> bool:
        now = time.monotonic()
        self._frames = min(self._frames + (now - self._counted_at) * FRAMES_A_SECOND, FRAMES_AT_ONCE)
        self._counted_at = now
        if self._frames < 1:
            return not settings.RATE_LIMITS
        self._frames -= 1
        return True


def _admit(scope: Mapping[str, Any], network: str) -> Player | None:
    _SOCKETS_OPENED.spend(network)
    return socket_player(scope)


async def close_all_for_restart() -> None:
    """Tells every client to reconnect, as this server is stopping."""
    Socket.server_is_stopping = True
    for socket in list(open_sockets):
        await socket.close_for_restart()


class UnknownSocket(Socket):
    async def enter(self) -> None:
        raise Refusal("not_found", _("There is no such socket."), 404)
