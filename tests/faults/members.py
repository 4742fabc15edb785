"""People's requests over HTTP. Each is sent again, to any server, until it is answered."""

import asyncio

import httpx

from tests.faults.client import DEAD_S

# A fault seldom falls between a commit and its answer, so some answers are thrown away as well.
_ANSWERS_LOST = 0.2


class Members:
    def __init__(self, tokens, urls, ledger):
        self.tokens = dict(tokens)  # By name. Pupils are added as they join.
        self.urls, self._ledger = urls, ledger
        # A connection is not kept, as its server may be gone by the next request.
        limits = httpx.Limits(max_keepalive_connections=0)
        self.http = httpx.AsyncClient(timeout=DEAD_S, trust_env=False, limits=limits)

    async def ask(self, name, route, body, random):
        """With no name it is a stranger's request, and with no body a GET."""
        headers = {"Authorization": f"Bearer {self.tokens[name]}"} if name else {}
        while True:
            try:
                url = f"{random.choice(self.urls)}/api/v1/{route}"
                response = await self.http.request("GET" if body is None else "POST", url, json=body, headers=headers)
            except httpx.TransportError:
                pass
            else:
                if response.status_code == 200:
                    return response.json()
                if response.status_code != 503 or '"unavailable"' not in response.text:
                    answer = f"{response.status_code} {response.text[:200]}"
                    self._ledger.surprises.append(f"{route} was answered by {answer}")
            await asyncio.sleep(random.uniform(0.5, 1.5))

    async def ask_repeatably(self, name, route, body, random):
        """For a request that the site promises to carry out once, however often it comes."""
        if random.random() < _ANSWERS_LOST:
            await self.ask(name, route, body, random)
            self._ledger.requests_repeated += 1
        return await self.ask(name, route, body, random)

    async def act(self, name, route, action, random):
        body = action | {"action_id": f"{random.getrandbits(64):x}"}
        return await self.ask_repeatably(name, f"{route}/actions", body, random)
