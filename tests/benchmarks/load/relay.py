"""The least that a move can cost on daphne and Redis: no rules, no database, and no hop to a thread."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from tests.rig.services import free_port
from tests.rig.site import clean_environment


class Relay(AsyncWebsocketConsumer):
    async def dispatch(self, message):
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def connect(self):
        self.groups = [self.scope["path"].rpartition("/")[2]]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        await self.accept()
        await self.push({"text": _state(0)})

    async def receive(self, text_data):
        text = _state(json.loads(text_data)["turn_id"] + 1)
        await self.channel_layer.group_send(self.groups[0], {"type": "push", "text": text})

    async def push(self, message):
        await self.send(message["text"])


def _state(turn_id):
    return f'{{"type":"state","turn_id":{turn_id},"padding":"'.ljust(settings.MESSAGE_BYTES - 2, "x") + '"}'


@contextmanager
def relay_server(redis_url, message_bytes):
    port = free_port()
    command = [sys.executable, "-m", __name__, str(port), redis_url, str(message_bytes)]
    with subprocess.Popen(command, env=clean_environment(), stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            yield SimpleNamespace(url=f"http://127.0.0.1:{port}", process=process)
        finally:
            process.kill()


def main(port, redis_url, message_bytes):
    from daphne.server import Server

    layer = {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [redis_url]}}
    settings.configure(CHANNEL_LAYERS={"default": layer}, MESSAGE_BYTES=int(message_bytes))
    endpoint = f"tcp:port={port}:interface=127.0.0.1:backlog=1024"
    Server(Relay.as_asgi(), endpoints=[endpoint], ready_callable=lambda: os.write(1, b"ready\n")).run()


if __name__ == "__main__":
    main(*sys.argv[1:])
