"""Members who keep a number of boards busy, and start a new game whenever one ends."""

import asyncio
from random import Random

import httpx

from tests.faults.client import DEAD_S, Client

# No increment, so that what a turn cost can be read from the clock.
_LONG, _SHORT = {"initial_s": 900, "increment_s": 0}, {"initial_s": 15, "increment_s": 0}
MIX = (
    {"variant": "three-mens-morris", "rated": True, "clock": _LONG},
    {"variant": "brandubh", "opponent": "apprentice", "clock": _LONG},
    {"variant": "tabula", "clock": _LONG},
    {"variant": "brandubh", "rated": True, "clock": _LONG},
    {"variant": "halatafl"},
    {"variant": "three-mens-morris", "rated": True, "clock": _SHORT},
    {"variant": "copenhagen", "clock": {"days": 1}},
    {"variant": "three-mens-morris", "rated": True, "clock": _LONG},
    {"variant": "tabula", "opponent": "apprentice"},
    {"variant": "nine-mens-morris", "rated": True, "clock": _SHORT},
)


class Club:
    def __init__(self, tokens, urls, ledger, seed):
        self.clients = []  # Those whose game is not over.
        self._tokens, self._urls, self._ledger, self._seed = tokens, urls, ledger, seed
        self._is_open = True
        self._arranging = 0
        # A connection is not kept, as its server may be gone by the next request.
        limits = httpx.Limits(max_keepalive_connections=0)
        self.http = httpx.AsyncClient(timeout=DEAD_S, trust_env=False, limits=limits)

    async def keep_busy(self, board):
        random = Random(f"{self._seed} {board}")
        await asyncio.sleep(random.uniform(0, 2))
        while self._is_open:
            self._arranging += 1
            state = await self._arrange(MIX[board % len(MIX)], random)
            self._arranging -= 1
            await self.play(state["id"], {side: player["name"] for side, player in state["players"].items()})

    async def close(self):
        """No game begins after this, and none is resigned, so that each must show that it can go on."""
        self._is_open = False
        for client in self.clients:
            client.may_resign = False
        while self._arranging:
            await asyncio.sleep(0.1)

    async def play(self, game_id, names):
        clients = [
            Client(
                game_id, side, self._tokens[name], self._urls, self._ledger, Random(f"{self._seed} {game_id} {side}")
            )
            for side, name in names.items()
            if name in self._tokens
        ]
        for client in clients:
            client.may_resign = self._is_open
        self.clients += clients
        await asyncio.gather(*(client.play() for client in clients))
        self.clients = [client for client in self.clients if client not in clients]

    async def _arrange(self, terms, random):
        host, guest = random.sample(sorted(self._tokens), 2)
        state = await self._post(host, "games", {"opponent": "friend"} | terms, random)
        if state["status"] == "waiting":
            state = await self._post(guest, f"games/{state['id']}/join", {}, random)
        return state

    async def _post(self, name, route, body, random):
        headers = {"Authorization": f"Bearer {self._tokens[name]}"}
        while True:
            try:
                response = await self.http.post(
                    f"{random.choice(self._urls)}/api/v1/{route}", json=body, headers=headers
                )
            except httpx.TransportError:
                pass
            else:
                if response.status_code == 200:
                    return response.json()
                if response.status_code != 503:
                    self._ledger.surprises.append(
                        f"{route} was answered by {response.status_code} {response.text[:200]}"
                    )
            await asyncio.sleep(random.uniform(0.5, 1.5))
