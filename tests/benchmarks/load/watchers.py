"""What each watcher of one popular game costs, beside each receiver of the relay's push."""

import asyncio
import multiprocessing
from contextlib import AsyncExitStack
from statistics import mean

from tests.benchmarks.load.cost import unlimited_site
from tests.benchmarks.load.gauges import check, cpu_s
from tests.benchmarks.load.onlookers import in_own_process
from tests.benchmarks.load.players import live_games, open_socket, play_flat_out, seated
from tests.benchmarks.load.relay import relay_server

WATCHERS, SPELLS, MOVES_A_SPELL = 2_000, 4, 8


async def watchers(postgres):
    async with AsyncExitStack() as stack:
        site = stack.enter_context(unlimited_site(postgres))
        server, (game, (_, (token, _))) = site.serve(), live_games(site, 2)
        [pair] = await stack.enter_async_context(seated([server], [game]))
        await play_flat_out([pair], 30)
        relay = stack.enter_context(relay_server(site.redis.url, round(mean(pair.state_bytes))))
        [relayed] = await stack.enter_async_context(seated([relay], [game]))
        rivals, used_s = {"Site": (server, pair), "Relay": (relay, relayed)}, {"Site": 0, "Relay": 0}
        received = multiprocessing.get_context("spawn").RawValue("q")
        await stack.enter_async_context(in_own_process(_watch, [server.url, relay.url], game[0], token, received))
        for _ in range(SPELLS):
            for name, (process, players) in rivals.items():
                before_s = cpu_s([process])
                for _ in range(MOVES_A_SPELL):
                    wanted = received.value + WATCHERS
                    await players.move()
                    async with asyncio.timeout(60):
                        while received.value < wanted:
                            await asyncio.sleep(0.01)
                used_s[name] += cpu_s([process]) - before_s
    print(f"One game with {WATCHERS:,} watchers")
    for name, seconds in used_s.items():
        print(f"  {name}: {1e6 * seconds / (SPELLS * MOVES_A_SPELL * WATCHERS):.0f} microseconds for each watcher")
    check("CPU a watcher, to the relay's", used_s["Site"] / used_s["Relay"], 1.2)


async def _watch(ready, urls, game_id, token, received):
    async def count(socket):
        async for text in socket:
            received.value += '"type":"state"' in text

    tasks = []
    for url in urls * WATCHERS:
        socket = await open_socket(url, game_id, token)
        await socket.recv()
        tasks.append(asyncio.create_task(count(socket)))
    ready.set()
    await asyncio.gather(*tasks)
