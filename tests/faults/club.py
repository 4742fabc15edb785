"""Members who keep a number of boards and halls busy, and begin again whenever a game or an event ends."""

import asyncio
from random import Random

from tests.faults.client import Client

# No increment, so that what a turn cost can be read from the clock.
_LONG, _SHORT = {"initial_s": 900, "increment_s": 0}, {"initial_s": 15, "increment_s": 0}
MIX = (
    {"variant": "three-mens-morris", "rated": True, "clock": _LONG},
    {"variant": "brandubh", "opponent": "apprentice", "clock": _LONG},
    {"variant": "tabula", "clock": _LONG},
    {"variant": "brandubh", "rated": True, "clock": _LONG},
    {"variant": "halatafl"},
    {"variant": "three-mens-morris", "rated": True, "clock": _SHORT},
    {"variant": "copenhagen", "clock": {"days": 1}},
    {"variant": "three-mens-morris", "rated": True, "clock": _LONG},
    {"variant": "tabula", "opponent": "apprentice"},
    {"variant": "nine-mens-morris", "rated": True, "clock": _SHORT},
)
_EVENT = {"name": "Trial", "variant": "brandubh", "clock": _LONG, "legs": 1, "first_move_s": 3600}
# Each hall holds one event after another, with so many entrants.
EVENTS = (
    (5, {"format": "swiss", "rounds": 3, "rated": True}),
    (3, {"format": "round_robin"}),
    (6, {"format": "groups", "group_size": 4, "go_on": 1, "legs": 2, "clock": {"days": 1}}),
    (6, {"format": "arena", "minutes": 1}),
)


class Club:
    def __init__(self, members, names, ledger, seed):
        """`names` are those of the members who play."""
        self.clients = []  # Those whose game is not over.
        self.members, self.names, self.ledger, self._seed = members, sorted(names), ledger, seed
        self.is_open = True
        self._arranging = 0
        self._short_games = set()

    async def keep_busy(self, board):
        random = Random(f"{self._seed} {board}")
        await asyncio.sleep(random.uniform(0, 2))
        while self.is_open:
            self._arranging += 1
            state = await self._arrange(MIX[board % len(MIX)], random)
            self._arranging -= 1
            await self.play(state["id"], _names_in(state))

    async def keep_up(self, number, activity):
        """Awaits `activity(club, random)` again and again. Closing waits for the one that is under way."""
        random = Random(f"{self._seed} activity {number}")
        self._arranging += 1
        while self.is_open:
            await activity(self, random)
        self._arranging -= 1

    async def close(self):
        """Events are played out. No other game begins or is resigned, so that each must show that it can go on."""
        self.is_open = False
        for client in self.clients:
            if client.notes.game_id not in self._short_games:
                client.resigns_one_turn_in = None
        while self._arranging:
            await asyncio.sleep(0.1)

    async def play_short(self, game, *, is_in_class=False):
        """Short games make many rounds."""
        self._short_games.add(game["id"])
        await self.play(game["id"], _names_in(game), is_in_class=is_in_class)

    async def play(self, game_id, names, *, is_in_class=False):
        tokens, urls = self.members.tokens, self.members.urls
        clients = [
            Client(game_id, side, tokens[name], urls, self.ledger, Random(f"{self._seed} {game_id} {side}"))
            for side, name in names.items()
            if name in tokens
        ]
        for client in clients:
            client.notes.is_in_class = is_in_class
            if game_id in self._short_games:
                client.resigns_one_turn_in = 2
            elif not self.is_open:
                client.resigns_one_turn_in = None
        self.clients += clients
        await asyncio.gather(*(client.play() for client in clients))
        self.clients = [client for client in self.clients if client not in clients]

    async def invite(self, host, guest, terms, random):
        state = await self.members.ask(host, "games", {"opponent": "friend"} | terms, random)
        if state["status"] != "waiting":
            return state
        self.ledger.inviters[state["id"]] = host
        return await self.members.ask_repeatably(guest, f"games/{state['id']}/join", {}, random)

    async def _arrange(self, terms, random):
        return await self.invite(*random.sample(self.names, 2), terms, random)


async def hold_an_event(entrants, terms, club, random):
    members, begun = club.members, set()
    host, *players = random.sample(club.names, entrants + 1)
    event = await members.ask(host, "events", _EVENT | terms, random)
    route = f"events/{event['id']}"
    for name in players:
        await members.act(name, route, {"type": "join"}, random)
    event = await members.act(host, route, {"type": "start"}, random)
    club.ledger.events.append(event["id"])
    async with asyncio.TaskGroup() as games:
        while event["status"] != "over":
            for game in (game for game in event["games"] if game["id"] not in begun):
                begun.add(game["id"])
                games.create_task(club.play_short(game))
            await asyncio.sleep(1)
            event = await members.ask(host, f"{route}?games=playing", None, random)


def _names_in(game):
    return {side: player["name"] for side, player in game["players"].items()}
