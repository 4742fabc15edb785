"""The suite's share for classes: a teacher who holds a tournament, and the check of its pupils, rounds and pauses."""

import asyncio
from collections import Counter

from tests.faults.ledger import ClassNotes

_PUPILS = 5  # The odd one out plays the computer.
_MOST_ROUNDS = 3
_TERMS = {"variant": "brandubh", "clock": {"initial_s": 900, "increment_s": 0}}


async def hold_a_lesson(club, random):
    teacher = random.choice(club.names)
    made = await club.members.ask(teacher, "classes", {"name": "Trial"}, random)
    await _Lesson(club, teacher, made["id"], random).hold(made["code"])


class _Lesson:
    def __init__(self, club, teacher, class_id, random):
        self._club, self._teacher, self._random = club, teacher, random
        self._route = f"classes/{class_id}"
        self._notes = club.ledger.classes[class_id] = ClassNotes()

    async def hold(self, code):
        await asyncio.gather(*(self._join(code, f"{code}x{number}") for number in range(_PUPILS)))
        # A pupil has no identity before joining, so one whose answer was lost has left an empty place behind.
        for pupil in (await self._read())["pupils"]:
            if pupil["name"] not in self._notes.pupils:
                await self._act("remove", pupil=pupil["id"])
        await self._play_a_round("start_tournament")
        while self._club.is_open and len(self._notes.rounds) < _MOST_ROUNDS:
            await self._play_a_round("pair")
        await self._act("end_tournament")

    async def _join(self, code, name):
        pupil = await self._club.members.ask(None, "classes/join", {"code": code, "name": f"P{name}"}, self._random)
        self._club.members.tokens[pupil["name"]] = pupil["token"]
        self._notes.pupils.append(pupil["name"])

    async def _play_a_round(self, action):
        games = _running(await self._act(action, **_TERMS))
        self._notes.rounds.append([game["id"] for game in games])
        await asyncio.gather(self._pause(), *(self._club.play_short(game, is_in_class=True) for game in games))

    async def _pause(self):
        await asyncio.sleep(self._random.uniform(0.5, 3))
        before = _plies(await self._act("pause"))
        await asyncio.sleep(self._random.uniform(1.5, 3))
        self._notes.pauses.append((before, _plies(await self._read())))
        await self._act("resume")

    async def _read(self):
        return await self._club.members.ask(self._teacher, self._route, None, self._random)

    async def _act(self, type, **fields):
        return await self._club.members.act(self._teacher, self._route, {"type": type, **fields}, self._random)


def _running(school_class):
    return [game for game in school_class["games"] if game["status"] == "playing"]


def _plies(school_class):
    return {game["id"]: game["ply"] for game in school_class["games"]}


def classes_paired_once(stored, ledger):
    for class_id, notes in ledger.classes.items():
        if held := stored["classes"].get(class_id):
            yield from (f"{class_id}: {line}" for line in _differences(held, notes, stored["games"]))
        else:
            yield f"{class_id}: the class is gone"
    paired = {pairing["game_id"] for held in stored["classes"].values() for pairing in held["pairings"]}
    for game_id, game in stored["games"].items():
        if game["source"] == "class" and game_id not in paired:
            yield f"{game_id}: it is a class's game, and no round has it"


def _differences(held, notes, games):
    if held["is_paused"] or held["tournament_until"] is None:
        yield "the lesson did not come to its end"
    if Counter(held["pupils"]) != Counter(notes.pupils):
        yield f"{notes.pupils} joined, and its pupils are {held['pupils']}"
    paired = Counter((pairing["round"], pairing["game_id"]) for pairing in held["pairings"])
    confirmed = Counter((number, game_id) for number, ids in enumerate(notes.rounds, 1) for game_id in ids)
    if paired != confirmed or held["round"] != len(notes.rounds):
        yield f"the rounds {notes.rounds} were confirmed, and {held['round']} are stored, with {list(paired)}"
    for number, ids in enumerate(notes.rounds, 1):
        own = [games[game_id] for game_id in ids if game_id in games]
        seated = [seat["name"] for game in own for seat in game["seats"].values() if seat["kind"] != "computer"]
        if Counter(seated) != Counter(notes.pupils) or any(game["status"] != "over" for game in own):
            yield f"in round {number}, not every pupil finished one game"
    for before, after in notes.pauses:
        if before != after:
            yield f"during a pause, the games went from {before} moves to {after}"
