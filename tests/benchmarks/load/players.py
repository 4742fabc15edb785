"""Pairs of players on real sockets, who play legal games and time each move to the opponent's push."""

import asyncio
import json
import random
import time
from contextlib import asynccontextmanager
from functools import cache

from websockets.asyncio.client import connect

from games.rules import Choice, get_variant
from tests.rig.waiting import PATIENCE_S

VARIANT = "copenhagen"  # The 11x11 variant with the most to check.
SCRIPTS, SCRIPT_MOVES = 16, 300
_CONNECTING_AT_ONCE = 20


@cache
def script(number):
    """Random moves, captures among them, that leave the game going."""
    rules, rng = get_variant(VARIANT).rules, random.Random(number)
    state, texts = rules.start(), []
    while len(texts) < SCRIPT_MOVES:
        move = rng.choice(rules.turn(state).moves)
        if isinstance(rules.turn(after := rules.apply(state, move)), Choice):
            state = after
            texts.append(rules.format_move(move))
    return texts


def live_games(site, count):
    """Each is an id, and its two players' tokens."""
    return json.loads(site.shell(f"from {__package__} import seeding; seeding.print_live_games({count})"))


async def open_socket(server_url, game_id, token):
    address = f"{server_url.replace('http', 'ws')}/ws/v1/games/{game_id}"
    headers = {"Authorization": f"Bearer {token}"}
    return await connect(address, additional_headers=headers, proxy=None, ping_interval=None, open_timeout=PATIENCE_S)


async def next_state(socket, turn_id=0):
    """The first state at that turn or later, and its size."""
    async with asyncio.timeout(PATIENCE_S):
        while True:
            text = await socket.recv()
            message = json.loads(text)
            assert message["type"] != "refused", message
            if message["type"] == "state" and message["turn_id"] >= turn_id:
                return message, len(text)


class Pair:
    def __init__(self, sockets, moves, turn_id):
        self.sockets, self.moves, self.turn_id = sockets, moves, turn_id
        self.state_bytes = []
        self._at_the_board = asyncio.Lock()

    async def move(self):
        """The seconds from sending to the opponent's push."""
        async with self._at_the_board:
            mover, opponent = self.sockets[self.turn_id % 2], self.sockets[1 - self.turn_id % 2]
            frame = json.dumps({"type": "move", "move": self.moves[self.turn_id], "turn_id": self.turn_id})
            self.turn_id += 1
            sent_at = time.perf_counter()
            await mover.send(frame)
            _, size = await next_state(opponent, self.turn_id)
            seconds = time.perf_counter() - sent_at
            await next_state(mover, self.turn_id)
            self.state_bytes.append(size)
            return seconds


@asynccontextmanager
async def seated(servers, games):
    """The attackers are on the first server, and the defenders on the last."""
    door = asyncio.Semaphore(_CONNECTING_AT_ONCE)

    async def seat(number, game_id, tokens):
        async with door:
            ends = zip((servers[0], servers[-1]), tokens, strict=True)
            sockets = [await open_socket(server.url, game_id, token) for server, token in ends]
            states = [(await next_state(socket))[0] for socket in sockets]
        return Pair(sockets, script(number % SCRIPTS), states[0]["turn_id"])

    pairs = await asyncio.gather(*(seat(number, *game) for number, game in enumerate(games)))
    try:
        await asyncio.sleep(2)  # Lets the news of everyone's arrival settle.
        yield pairs
    finally:
        await asyncio.gather(*(socket.close() for pair in pairs for socket in pair.sockets))


async def play_at(pairs, moves_a_second, seconds):
    """Moves come at random times, as people's do, whether or not earlier ones were answered. Gives their delays."""
    rng, moves, due_at = random.Random(1), [], time.perf_counter()
    for number in range(moves_a_second * seconds):
        due_at += rng.expovariate(moves_a_second)
        await asyncio.sleep(due_at - time.perf_counter())
        moves.append(asyncio.create_task(pairs[number % len(pairs)].move()))
    return await asyncio.gather(*moves)


async def play_flat_out(pairs, moves_each):
    """The moves a second, when every player answers at once."""

    async def play(pair):
        for _ in range(moves_each):
            await pair.move()

    started = time.perf_counter()
    await asyncio.gather(*map(play, pairs))
    return len(pairs) * moves_each / (time.perf_counter() - started)
