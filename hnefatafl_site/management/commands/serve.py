import asyncio
import gc
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from games.bots.driver import Driver
from games.lobby.hall import hall
from games.play import downtime
from games.play.live import jobs
from games.play.live.pushes import pushes
from games.play.live.repeating import every
from games.reminders import letters
from hnefatafl_site import environment, health, startup
from hnefatafl_site.workers import Workers

MAX_FRAME_BYTES = 16 * 1024


class Command(BaseCommand):
    help = "Migrates the database, starts the engine workers and serves the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="engine workers to start; 0 is allowed")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 0:
            raise CommandError("--workers takes 0 or more.")
        startup.check_address(host, port)
        startup.migrate()
        # Before any action can meet a deadline that passed while the site was down.
        downtime.pulse.beat()
        if settings.REDIS_URL and not health.is_redis_up():
            self.stderr.write("Cannot reach Redis, so the computer cannot play yet. Check REDIS_URL.")
        children = Workers(workers)
        try:
            self._serve(host, port, children)
        finally:
            children.stop()

    def _serve(self, host: str, port: int, workers: Workers) -> None:
        # Importing daphne installs its event loop, which no other command wants.
        from daphne.endpoints import build_endpoint_description_strings
        from daphne.server import Server

        from hnefatafl_site.asgi import application

        background = []

        def ready() -> None:
            background.append(asyncio.get_event_loop().create_task(_run_jobs(workers)))
            gc.freeze()
            self._announce(host, server.listening_addresses[0][1])

        server = Server(
            application,
            endpoints=build_endpoint_description_strings(host, port),
            websocket_max_message_size=MAX_FRAME_BYTES,
            websocket_max_frame_size=MAX_FRAME_BYTES,
            ready_callable=ready,
        )
        server.run()
        if server.abort_start:
            raise CommandError(f"Cannot listen on {host}, port {port}. Choose another with --host or --port.")

    def _announce(self, host: str, port: int) -> None:
        everywhere = host in ("0.0.0.0", "::")
        name = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
        settings.LOCAL_URL = f"http://{name}:{port}"
        self.stdout.write(f"Hnefatafl is at {settings.LOCAL_URL}/ (Ctrl-C stops it)")
        if settings.SITE_URL:
            self.stdout.write(f"Its public address is {settings.SITE_URL}/")
        elif everywhere and (addresses := environment.network_addresses()):
            settings.NETWORK_URL = f"http://{addresses[0]}:{port}"
            self.stdout.write(f"Others on your network can use {settings.NETWORK_URL}/")
        elif not everywhere:
            settings.ALLOWED_HOSTS.append(name)
        self.stdout.flush()


async def _run_jobs(workers: Workers) -> None:
    await asyncio.gather(
        pushes.run(), jobs.run(), Driver().run(), hall.run(), letters.run(), every(2, workers.replace_dead)
    )
