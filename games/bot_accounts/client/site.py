"""Requests and sockets that outlast a site's restart."""

import json
import logging
from collections.abc import Iterator
from contextlib import suppress
from threading import Event
from typing import Any

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

logger = logging.getLogger(__name__)

_TIMEOUT_S = 15
_FIRST_WAIT_S, _LONGEST_WAIT_S = 0.25, 8


class Refused(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Stopped(Exception):
    """The bot is shutting down."""


class Site:
    def __init__(self, url: str, token: str, stopping: Event) -> None:
        self.url, self.stopping = url.rstrip("/"), stopping
        self._headers = {"Authorization": f"Bearer {token}"}
        self._http = httpx.Client(base_url=f"{self.url}/api/v1/", headers=self._headers, timeout=_TIMEOUT_S)

    def ask(self, route: str, body: object = None) -> Any:
        """A POST if it has a body, which must be safe to repeat. It tries until the site answers. Raises Refused."""
        for attempt in self._attempts():
            try:
                response = self._http.get(route) if body is None else self._http.post(route, json=body)
            except httpx.TransportError as error:
                trouble = str(error) or type(error).__name__
            else:
                if response.status_code < 500 and response.status_code != 429:
                    return self._answer_in(response)
                trouble = f"status {response.status_code}"
            if attempt == 0:
                logger.warning("%s does not answer (%s). Trying again.", self.url, trouble)
        raise Stopped

    def _answer_in(self, response: httpx.Response) -> Any:
        with suppress(ValueError, KeyError, TypeError):
            if response.is_success:
                return response.json()
            raise Refused(response.json()["code"], response.json()["message"])
        moved = f" It has moved to {response.headers['location']}." if "location" in response.headers else ""
        raise Refused("no_site", f"No Hnefatafl site answers at {self.url} (status {response.status_code}).{moved}")

    def listen(self, path: str, every_s: float) -> Iterator[dict[str, Any]]:
        """A socket's messages, through any number of connections. An empty one comes whenever there has been none."""
        address = f"ws{self.url.removeprefix('http')}/ws/v1/{path}"
        attempts = self._attempts()
        while next(attempts, None) is not None:
            with suppress(OSError, WebSocketException), connect(address, additional_headers=self._headers) as socket:
                while not self.stopping.is_set():
                    try:
                        message = json.loads(socket.recv(every_s))
                    except TimeoutError:
                        message = {}
                    if message.get("type") in ("state", "lobby"):
                        attempts = self._attempts()
                    yield message
            yield {}
        raise Stopped

    def _attempts(self) -> Iterator[int]:
        """Counts from 0, and waits longer before each."""
        attempt = 0
        while not self.stopping.wait(min(_FIRST_WAIT_S * (2**attempt - 1), _LONGEST_WAIT_S)):
            yield attempt
            attempt = min(attempt + 1, 10)

    def close(self) -> None:
        self._http.close()
