"""What the site costs while nobody moves, beside the last release."""

import asyncio
from contextlib import ExitStack, closing
from types import SimpleNamespace

import psutil
import psycopg
from websockets.asyncio.client import connect

from games.live.sleep import IDLE_AFTER_S
from tests.benchmarks.load.cost import unlimited_site
from tests.benchmarks.load.gauges import check, cores_used, cpu_s
from tests.benchmarks.load.onlookers import in_own_process
from tests.benchmarks.load.players import live_games, seated
from tests.rig.program import Program
from tests.rig.release import released_source
from tests.rig.services import Postgres
from tests.rig.site import Site
from tests.rig.waiting import until

AT_BOARDS, IN_THE_LOBBY = 4_000, 1_000
SETTLE_S, CROWD_S, EMPTY_S = 15, 60, 90
SAME = 1.25


async def idle_crowd(postgres):
    """Both versions run on one database, as they do during an upgrade."""
    with unlimited_site(postgres) as site, released_source() as release:
        site.serve().kill()
        games = live_games(site, (AT_BOARDS + IN_THE_LOBBY) // 2)
        print(f"{AT_BOARDS:,} idle players at boards, and {IN_THE_LOBBY:,} in the lobby, in ms of CPU a second")
        ours, figures = site.environment, {}
        for name, count in (("The release", 1), ("Today", 1), ("Today", 4)):
            site.environment = ours if name == "Today" else ours | {"PYTHONPATH": str(release)}
            servers = [site.serve() for _ in range(count)]
            async with in_own_process(_wait, [server.url for server in servers], games):
                await asyncio.sleep(SETTLE_S)
                with psycopg.connect(ours["DATABASE_URL"], autocommit=True) as database:
                    database.execute("VACUUM ANALYZE")  # Or Postgres would do it in the middle of a measurement.
                used = await asyncio.gather(
                    cores_used(servers, [postgres], CROWD_S), cores_used([], [site.redis], CROWD_S)
                )
                for server in servers:
                    server.kill()
                    assert "Traceback" not in server.log, server.log
            server_ms, figures[name, count], _, redis_ms = (1000 * cores for pair in used for cores in pair)
            print(
                f"  {name}, {count}: Postgres {figures[name, count]:.1f}, Redis {redis_ms:.1f}, servers {server_ms:.1f}"
            )
    check("Postgres, to the release's", figures["Today", 1] / figures["The release", 1], 0.2)
    check("Postgres, four servers to one", figures["Today", 4] / figures["Today", 1], SAME)


async def _wait(ready, urls, games):
    """With several servers, a game's players are on two of them."""

    async def sit(number, url):
        ends = [SimpleNamespace(url=each) for each in (url, urls[(number + 1) % len(urls)])]
        async with seated(ends, games[number : AT_BOARDS // 2 : len(urls)]):
            await arrived.wait()
            await asyncio.Event().wait()

    async def listen(socket):
        async for _text in socket:
            pass

    arrived = asyncio.Barrier(len(urls) + 1)
    tasks = [asyncio.create_task(sit(*numbered)) for numbered in enumerate(urls)]
    await arrived.wait()
    for number, token in enumerate(token for _, tokens in games[AT_BOARDS // 2 :] for token in tokens):
        address = f"{urls[number % len(urls)].replace('http', 'ws')}/ws/v1/lobby"
        headers = {"Authorization": f"Bearer {token}"}
        socket = await connect(address, additional_headers=headers, proxy=None, ping_interval=None, open_timeout=60)
        tasks.append(asyncio.create_task(listen(socket)))
    ready.set()
    await asyncio.wait(tasks)


async def empty(postgres):
    """`serve` and its worker, with nobody connected. Each site on Postgres has its own, whose writes are shown."""
    with ExitStack() as stack:
        release, sites = stack.enter_context(released_source()), {}
        (release / "engine-cache").mkdir()
        for parts in ("Embedded", "Postgres and Redis"):
            for name in ("the release", "today"):
                database = stack.enter_context(closing(Postgres(durable=True))) if parts != "Embedded" else None
                old = {"warm_engine": False, "PYTHONPATH": str(release)}
                # A migrated template would be one more database, for Postgres to vacuum during the measurement.
                site = stack.enter_context(Site(database, migrated=False, **{} if name == "today" else old))
                if name != "today":
                    (site.folder / "engine-cache").symlink_to(release / "engine-cache")
                server = site.serve(workers=1)
                until(lambda server=server: Program(server).get("engine")["status"] == "ready", 600)
                sites[parts, name] = server, [server, database] if database else [server]
                if database:
                    with psycopg.connect(site.environment["DATABASE_URL"], autocommit=True) as connection:
                        connection.execute("VACUUM ANALYZE")
                        connection.execute("CHECKPOINT")

        def read():
            return {key: (cpu_s([server], children=True), _written(all_)) for key, (server, all_) in sites.items()}

        await asyncio.sleep(IDLE_AFTER_S + 5)
        before = read()
        await asyncio.sleep(EMPTY_S)
        used = {key: [(b - a) / EMPTY_S for a, b in zip(before[key], now, strict=True)] for key, now in read().items()}
    print("With nobody connected")
    for (parts, name), (cores, written) in used.items():
        print(f"  {parts}, {name}: {cores:.2%} of a core, {written:,.0f} bytes a second to disk")
        if name == "today":
            check("Per cent of a core", 100 * cores, 1)
    # On Postgres, `serve` and its worker write no file. Those figures are Postgres's, with its own housekeeping.
    check("Bytes written, to the release's", used["Embedded", "today"][1] / used["Embedded", "the release"][1], 0.1)


def _written(parts):
    parents = [psutil.Process(part.process.pid) for part in parts]
    return sum(each.io_counters().write_bytes for parent in parents for each in (parent, *parent.children()))
