"""One player in one game. It behaves as the site's page does, and notes all that it is told."""

import asyncio
import json
import time
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.faults.ledger import Notes

PING_S, DEAD_S = 2.5, 9
_THINK_S = 0.3, 2.0
# A page whose socket is down asks over HTTP this often, and reconnects on the first answer.
_LONGEST_RETRY_S = 1.5
_RESIGNS_ONE_TURN_IN = 25
# Each follows from sending again, or from a flag. Any other refusal is the site's mistake.
_EXPECTED_REFUSALS = {"unavailable", "game_over"}


class Client:
    def __init__(self, game_id, side, token, urls, ledger, random):
        self.notes = Notes(game_id, side)
        ledger.notes.append(self.notes)
        self.last_turn_id = None  # Once set, it acts in no later turn.
        self.resigns_one_turn_in = _RESIGNS_ONE_TURN_IN  # None for never.
        self._headers = {"Authorization": f"Bearer {token}"}
        self._urls, self._ledger, self._random = urls, ledger, random
        self._socket = None
        self._pending = None  # The action that no state has confirmed yet.
        self._act_at = None
        self._stalled_until = 0
        self._cuts_after_sending = False

    @property
    def is_connected(self):
        return self._socket is not None

    @property
    def is_done(self):
        return self.notes.state is not None and self.notes.state["status"] == "over"

    def cut(self):
        """At once, or at the worst moment: between a move and its confirmation."""
        if self._act_at is not None:
            self._cuts_after_sending = True
        elif self._socket:
            self._socket.transport.abort()

    def stall(self, seconds):
        """Nothing passes either way, and nobody is told."""
        if socket := self._socket:
            self._stalled_until = time.monotonic() + seconds
            socket.transport.pause_reading()
            asyncio.get_running_loop().call_later(seconds, socket.transport.resume_reading)

    async def play(self):
        while not self.is_done:
            address = f"{self._random.choice(self._urls).replace('http', 'ws')}/ws/v1/games/{self.notes.game_id}"
            with suppress(OSError, WebSocketException):
                socket = await connect(
                    address, additional_headers=self._headers, proxy=None, open_timeout=DEAD_S, ping_interval=None
                )
                try:
                    self._socket, self._stalled_until = socket, 0
                    await self._converse(socket)
                    await socket.close()
                finally:
                    self._socket = None
                    socket.transport.abort()
            await asyncio.sleep(_LONGEST_RETRY_S * self._random.uniform(0.3, 1))

    async def _converse(self, socket):
        """Until the game is over. Raises if the socket dies."""
        self._hear(json.loads(await asyncio.wait_for(socket.recv(), DEAD_S)))
        heard_at = pinged_at = time.monotonic()
        self._act_again(heard_at)
        while not self.is_done:
            now = time.monotonic()
            if now - heard_at > DEAD_S:
                raise TimeoutError
            if now >= self._stalled_until:
                if self._act_at is not None and now >= self._act_at:
                    await self._act(socket)
                if now - pinged_at >= PING_S:
                    pinged_at = now
                    await socket.send(json.dumps({"type": "ping", "version": self._version}))
            due_at = max(min(pinged_at + PING_S, self._act_at or float("inf")), self._stalled_until)
            with suppress(TimeoutError):
                async with asyncio.timeout(min(due_at, heard_at + DEAD_S) - now):
                    self._hear(json.loads(await socket.recv()))
                heard_at = time.monotonic()

    @property
    def _version(self):
        return self.notes.state["version"] if self.notes.state else -1

    def _hear(self, message):
        if message["type"] == "state" and message["version"] >= self._version:
            self._show(message)
        elif message["type"] == "refused" and not self._expects(message["code"]):
            self._ledger.surprises.append(f"{self.notes.game_id}: {self._pending} was answered by {message}")
        elif message["type"] == "refused":
            self._ledger.moves_refused += message["code"] == "unavailable" and self._pending is not None
            self._act_again(time.monotonic() + 1)

    def _expects(self, code):
        return code in _EXPECTED_REFUSALS or (code == "paused" and self.notes.is_in_class)

    def _show(self, state):
        notes = self.notes
        notes.state = state
        if notes.positions.setdefault(state["ply"], state["position"]) != state["position"]:
            self._ledger.surprises.append(f"{notes.game_id}: two positions were shown at ply {state['ply']}")
        if self._pending and self._pending["type"] == "move" and state["turn_id"] > self._pending["turn_id"]:
            notes.confirmed.append((self._pending["turn_id"], self._pending["move"]))
            self._ledger.moves_confirmed += 1
            self._pending = self._act_at = None
        if state["legal"] and state["turn"] == notes.side and not (self._pending or self._act_at):
            self._act_at = time.monotonic() + self._random.uniform(*_THINK_S)

    def _act_again(self, at):
        if self._pending:
            self._act_at = at

    async def _act(self, socket):
        self._act_at = None
        if self._pending:
            self._ledger.moves_sent_again += self._pending["type"] == "move"
        elif self.last_turn_id is None or self.notes.state["turn_id"] <= self.last_turn_id:
            self._pending = self._choose(self.notes.state)
        else:
            return
        await socket.send(json.dumps(self._pending))
        if self._cuts_after_sending:
            self._cuts_after_sending = False
            socket.transport.abort()

    def _choose(self, state):
        if self.resigns_one_turn_in and state["ply"] > 4 and self._random.randrange(self.resigns_one_turn_in) == 0:
            return {"type": "resign"}
        self.notes.sent[state["turn_id"]] = move = self._random.choice(state["legal"])
        # With no think_ms, no refund of lag can hide what an outage cost.
        return {"type": "move", "move": move, "turn_id": state["turn_id"]}
