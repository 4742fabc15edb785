"""What open sockets cost: memory, pings, the delay that they add to moves, and what they leave behind."""

import asyncio
import multiprocessing
import time
from contextlib import asynccontextmanager

import redis

from tests.benchmarks.load.cost import unlimited_site
from tests.benchmarks.load.gauges import Sample, check, cores_used, cpu_s, memory_kb
from tests.benchmarks.load.onlookers import PING_EVERY_S, in_own_process, play_master, sit_and_ping
from tests.benchmarks.load.players import live_games, play_flat_out, seated
from tests.rig.program import Program
from tests.rig.waiting import until

SOCKETS, PINGING = 5_000, 2_000
GAMES, MOVES_A_SECOND, SPELL_S = 100, 100, 15
ROUNDS, ROUND_SOCKETS = 10, 1_000


async def crowd(postgres):
    with unlimited_site(postgres) as site:
        server = site.serve(workers=1)
        until(lambda: Program(server).get("engine")["status"] == "ready", 300)
        games = live_games(site, SOCKETS // 2)
        services, context = [postgres, site.redis], multiprocessing.get_context("spawn")
        start, pongs = context.Event(), context.RawValue("q")
        empty, crowded = Sample([server]), Sample([server])
        async with seated([server], live_games(site, GAMES)) as pairs, _in_the_lobby(server):
            await play_flat_out(pairs, 4)
            await empty.play(pairs, MOVES_A_SECOND, SPELL_S)
            idle = await cores_used([server], services)
            before_kb, before_s = memory_kb(server), cpu_s([server])
            async with in_own_process(sit_and_ping, server.url, games, PINGING, start, pongs):
                connect_ms = 1000 * (cpu_s([server]) - before_s) / SOCKETS
                silent = await cores_used([server], services)
                start.set()
                await asyncio.sleep(PING_EVERY_S)
                counted, started = pongs.value, time.monotonic()
                pinged = await cores_used([server], services)
                pings_a_second = (pongs.value - counted) / (time.monotonic() - started)
                async with in_own_process(play_master, server.url):
                    await crowded.play(pairs, MOVES_A_SECOND, 2 * SPELL_S)
                socket_kb = (memory_kb(server) - before_kb) / SOCKETS
            await asyncio.sleep(15)  # Until the crowd has left.
            await empty.play(pairs, MOVES_A_SECOND, SPELL_S)
    print(f"{SOCKETS:,} sockets in {SOCKETS // 2:,} games, {PINGING:,} pinging; {MOVES_A_SECOND} moves a second")
    print(f"  Otherwise empty: {empty}\n  With the crowd and the engine: {crowded}")
    print(f"  A ping: {1000 * (pinged[0] - silent[0]) / pings_a_second:.3f} ms. Connecting: {connect_ms:.1f} ms")
    server_ms, services_ms = (1_000_000 * (now - then) / SOCKETS for now, then in zip(silent, idle, strict=True))
    print(f"  1,000 silent sockets: {server_ms:.1f} ms a second (Postgres and Redis {services_ms:.1f})")
    check("KB a socket", socket_kb, 50)
    check("p99 with the crowd, to the empty server's", crowded.delay_ms(99) / empty.delay_ms(99), 3)


@asynccontextmanager
async def _in_the_lobby(server):
    """One visitor is enough to make the server read the whole lobby every second."""
    with Program(server).lobby():
        yield


async def churn(postgres):
    with unlimited_site(postgres) as site, redis.Redis.from_url(site.redis.url) as client:
        server = site.serve()
        rounds = []
        for _ in range(ROUNDS):
            # New games each time, so that anything kept for a game or a player would pile up.
            async with seated([server], live_games(site, ROUND_SOCKETS // 2)) as pairs:
                await play_flat_out(pairs, 1)
            await asyncio.sleep(3)
            rounds.append((memory_kb(server), len(client.pubsub_channels())))
    print(f"{ROUNDS} rounds of {ROUND_SOCKETS:,} sockets that connect, move and leave")
    print("  MB after each:", *(f"{kb / 1000:.0f}" for kb, _ in rounds))
    print("  Subscriptions after each:", *(count for _, count in rounds))
    check("Memory, last round to second", rounds[-1][0] / rounds[1][0], 1.05)
    check("Subscriptions, last round to first", rounds[-1][1] / rounds[0][1], 1)
