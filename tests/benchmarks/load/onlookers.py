"""A crowd in a process of its own, so that its work does not delay the players who are timed."""

import asyncio
import json
import multiprocessing
from contextlib import asynccontextmanager
from types import SimpleNamespace

from tests.benchmarks.load.players import next_state, open_socket, seated
from tests.rig.program import Program

PING_EVERY_S = 2.5
_COMPUTER_GAMES = 4


@asynccontextmanager
async def in_own_process(job, *arguments):
    """Runs a job from when it says that it is ready, to the end of the block."""
    context = multiprocessing.get_context("spawn")
    ready = context.Event()
    process = context.Process(target=_run, args=(job, ready, *arguments), daemon=True)
    process.start()
    try:
        assert await asyncio.to_thread(ready.wait, 300), "the crowd did not arrive"
        yield
        assert process.is_alive(), "the crowd failed"
    finally:
        process.kill()
        process.join()


def _run(job, *arguments):
    asyncio.run(job(*arguments))


async def sit_and_ping(ready, url, games, pinging, start, pongs):
    """Both players of each game connect, and from `start` some of them ping as pages do."""

    async def ping(socket, delay_s):
        await asyncio.sleep(delay_s)
        while True:
            await socket.send('{"type":"ping"}')
            while json.loads(await socket.recv())["type"] != "pong":
                pass
            pongs.value += 1
            await asyncio.sleep(PING_EVERY_S)

    async with seated([SimpleNamespace(url=url)], games) as pairs:
        sockets = [socket for pair in pairs for socket in pair.sockets]
        ready.set()
        await asyncio.to_thread(start.wait)
        pings = (ping(socket, PING_EVERY_S * number / pinging) for number, socket in enumerate(sockets[:pinging]))
        await asyncio.gather(*pings)


async def play_master(ready, url):
    """Keeps searches waiting for the worker."""
    program = Program(SimpleNamespace(url=url))

    async def play():
        while True:
            game_id = program.create(variant="hnefatafl", opponent="master")
            async with await open_socket(url, game_id, program.token) as socket:
                state, _ = await next_state(socket)
                while state["status"] == "playing" and state["ply"] < 8:
                    move = {"type": "move", "move": state["legal"][0], "turn_id": state["turn_id"]}
                    await socket.send(json.dumps(move))
                    state, _ = await next_state(socket, state["turn_id"] + 2)
                    ready.set()

    await asyncio.gather(*(play() for _ in range(_COMPUTER_GAMES)))
