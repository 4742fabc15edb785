"""The ASGI application. It needs `serve`, which runs the background jobs beside it."""

import os
from contextlib import nullcontext
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.urls import path, re_path
from django.utils import timezone

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hnefatafl_site.settings")
_pages = get_asgi_application()

from games.classes.consumer import ClassConsumer  # noqa: E402  Models need Django set up.
from games.events.consumer import EventConsumer  # noqa: E402
from games.live.sleep import sleep  # noqa: E402
from games.live.socket import UnknownSocket  # noqa: E402
from games.lobby.consumer import LobbyConsumer  # noqa: E402
from games.play.consumer import GameConsumer  # noqa: E402
from games.studies.consumer import StudyConsumer  # noqa: E402
from hnefatafl_site.serving.proxies import behind_proxies  # noqa: E402

_sockets: list[Any] = [
    path("ws/v1/games/<str:game_id>", GameConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/v1/lobby", LobbyConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/v1/events/<str:event_id>", EventConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/v1/studies/<str:study_id>", StudyConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/v1/classes/<str:class_id>", ClassConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path("", UnknownSocket.as_asgi()),  # type: ignore[arg-type]
]
_PROBES = ("/healthz", "/metrics")  # They come all day, and must not keep the server awake.
_router = ProtocolTypeRouter({"http": _pages, "websocket": URLRouter(_sockets)})


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Stamped before any queue, so that a clock is not charged for the wait.
    scope = behind_proxies(scope) | {"arrived_at": timezone.now()}
    with nullcontext() if scope["path"] in _PROBES else sleep.connection():
        await _router(scope, receive, send)
