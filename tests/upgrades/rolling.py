"""A rolling upgrade under play. The release's two servers and its worker give way to this checkout's, one at a time."""

import asyncio
import json
from contextlib import closing, contextmanager

from tests.faults.club import Club
from tests.faults.ledger import Ledger
from tests.faults.members import Members
from tests.faults.trial import Trial, comes_true
from tests.rig.engine import compile_engine
from tests.rig.program import http_client
from tests.rig.release import released_source
from tests.rig.services import Postgres
from tests.rig.site import Site
from tests.rig.waiting import until

# The release makes them itself, as this checkout's models do not fit its tables.
_ADD_MEMBERS = """
import json
from accounts.models import Player
from accounts.tokens import issue_token
names = [f"Member{{number}}" for number in range({count})]
print(json.dumps({{name: issue_token(Player.objects.create(name=name, password="!")) for name in names}}))
"""
_TURNS_A_STAGE = 3
_PATIENCE_S = 60


def run(seed, *, boards, old_worker=True, on_stage=lambda stage, ledger: None):
    """What the database held at the end, and the ledger. The `old_worker` must first compile the release's engine."""
    compile_engine()
    with (
        released_source() as source,
        closing(Postgres()) as postgres,
        Site(postgres, migrated=False, HNEFATAFL_RATE_LIMITS="off") as site,
    ):
        with _as_the_release(site, source):
            urls = [site.serve().url, site.serve().url]
            made = site.run("shell", "-v", "0", "-c", _ADD_MEMBERS.format(count=max(boards // 2, 2)))
            assert made.returncode == 0, made.stderr
            if old_worker:
                site.add_worker()
                until(lambda: _get(urls[0], "engine").json()["status"] == "ready", 600)
        tokens, ledger = json.loads(made.stdout), Ledger()
        club = Club(Members(tokens, urls, ledger), tokens, ledger, seed)
        held = asyncio.run(Trial(site, club, boards).run(_Upgrade(site, club, on_stage).roll))
        return held, ledger


@contextmanager
def _as_the_release(site, source):
    """Its data directory is its own, as it would delete any compiled engine but its own."""
    own = site.environment
    key = {"SECRET_KEY": "shared by both releases, and long enough for the site's checks"}
    site.environment = own | key | {"PYTHONPATH": str(source), "HNEFATAFL_DATA_DIR": str(source / "data")}
    yield
    site.environment = own | key


def _get(url, route):
    with http_client(url) as client:
        return client.get(f"/api/v1/{route}")


class _Upgrade:
    def __init__(self, site, club, on_stage):
        self._site, self._club, self._on_stage = site, club, on_stage

    async def roll(self):
        first, second = self._site.servers
        await self._play_through("before the upgrade", new_servers=0)
        await asyncio.to_thread(_replace, first)
        for client in self._club.clients:  # All have gone to the old server. Now half of the games span the two.
            client.cut()
        await self._play_through("with one server upgraded", new_servers=1)
        await asyncio.to_thread(self._replace_worker)
        await self._play_through("with the worker upgraded too", new_servers=1)
        await asyncio.to_thread(_replace, second)
        await self._play_through("after the upgrade", new_servers=2)

    def _replace_worker(self):
        for worker in self._site.workers:
            worker.kill()
        self._site.add_worker()

    async def _play_through(self, stage, *, new_servers):
        """Every game between people must go on. The computer may wait until its server and the worker are alike."""
        answers = [await asyncio.to_thread(_get, server.url, "studies") for server in self._site.servers]
        assert sum(answer.is_success for answer in answers) == new_servers, "the release has no studies"
        clients = [client for client in self._club.clients if _is_between_people(client.notes.state)]
        wanted = {client: client.notes.state["turn_id"] + _TURNS_A_STAGE for client in clients}

        def behind():
            return [each for each in clients if not each.is_done and each.notes.state["turn_id"] < wanted[each]]

        if not await comes_true(lambda: not behind(), _PATIENCE_S):
            self._club.ledger.surprises += [f"{each.notes.game_id}: it stood still {stage}" for each in behind()]
        self._on_stage(stage, self._club.ledger)


def _replace(server):
    server.stop()
    server.start()


def _is_between_people(state):
    return state is not None and all(player["kind"] != "computer" for player in state["players"].values())
