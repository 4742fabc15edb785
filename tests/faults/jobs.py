"""The suite's share for jobs: members who ask for reviews and imports, and the checks of those and of the index."""

import asyncio
from collections import Counter

_GAMES_AN_IMPORT = 7
# The long note makes a few games fill several batches, so that a fault can fall between two.
_GAME = "[attackers:{name}]\n[defenders:Other]\n[variant:brandubh]\n\n1. d2-e2 d3-a3\n[{note}|]\n2. e2-f2 d4-d2\n"
_NOTE = "A quiet start. " * 40
_IMPORTED_MOVES = ["d2-e2", "d3-a3", "e2-f2", "d4-d2"]
_LONGEST_REVIEWED = 24  # Moves. The computer's games need the worker too.
_REST_S = 3, 9


async def ask_for_a_review(club, random):
    while not (unreviewed := _unreviewed(club.ledger)):
        if not club.is_open and club.ledger.reviews:
            return
        await asyncio.sleep(1)
    name, game_id = random.choice(club.names), random.choice(unreviewed)
    await club.members.ask_repeatably(name, route := f"games/{game_id}/review", {}, random)
    club.ledger.reviews.append(game_id)
    await _until_ended(club, name, route, random)
    await asyncio.sleep(random.uniform(*_REST_S))


def _unreviewed(ledger):
    states = (notes.state for notes in ledger.notes if notes.state and not notes.is_in_class)
    fitting = {state["id"] for state in states if state["status"] == "over" and 0 < state["ply"] <= _LONGEST_REVIEWED}
    return sorted(fitting - set(ledger.reviews))


async def bring_an_import(club, random):
    """With a preview, as the page does. One whose answer was lost is never confirmed, and so stores no game."""
    owner, names = random.choice(club.names), [f"N{random.getrandbits(48):x}" for _ in range(_GAMES_AN_IMPORT)]
    text = "\n".join(_GAME.format(name=name, note=_NOTE) for name in names)
    import_id = (await club.members.ask(owner, "imports", {"text": text, "preview": True}, random))["id"]
    club.ledger.imports[import_id], route = names, f"imports/{import_id}"
    if await _until_ended(club, owner, route, random) == "done":
        await club.members.ask_repeatably(owner, f"{route}/confirm", {}, random)
        await _until_ended(club, owner, route, random)
    await asyncio.sleep(random.uniform(*_REST_S))


async def _until_ended(club, name, route, random):
    while (status := (await club.members.ask(name, route, None, random))["status"]) not in ("done", "failed"):
        await asyncio.sleep(1.5)
    return status


def reviews_whole(stored, ledger):
    for game_id in ledger.reviews:
        review, game = stored["reviews"].get(game_id), stored["games"].get(game_id, {"moves": []})
        # The engine has no opinion of a throw or a pass.
        due = [None if move["forced"] else move["text"] for move in game["moves"]]
        if review is None or review["done"] != len(due) or review["judged"] != due:
            yield f"{game_id}: its moves are {due}, and its review is {review}"


def imports_stored_once(stored, ledger):
    held = Counter(
        (game["import_id"], game["imported"]["attackers"], *(move["text"] for move in game["moves"]))
        for game in stored["imported"].values()
    )
    due = Counter((key, name, *_IMPORTED_MOVES) for key, names in ledger.imports.items() for name in names)
    yield from (f"{game}: it was not imported" for game in due - held)
    yield from (f"{game}: it was not brought, or not so often" for game in held - due)


def indexed_once(stored, ledger):
    games = stored["games"] | stored["imported"]
    listed = Counter(listing["game_id"] for listing in stored["listings"])
    due = Counter(key for key, game in games.items() if game["status"] == "over")
    yield from (f"{key}: it is over, and not in the index" for key in due - listed)
    yield from (f"{key}: it is in the index too soon, or twice" for key in listed - due)
    counted = Counter()
    for listing in stored["listings"]:
        positions = [position for position, _move in listing["occurrences"]]
        if not positions or len(set(positions)) < len(positions):
            yield f"{listing['game_id']}: its positions are missing from the index, or there twice"
        if listing["is_counted"]:  # An odd key is of a position that comes too late to be added up.
            counted.update((position, move) for position, move in listing["occurrences"] if position % 2 == 0)
    tallied = Counter({(position, move): count for position, move, count in stored["index_tallies"]})
    if tallied != counted:
        yield f"the explorer's totals lack {(counted - tallied).total()}, and have {(tallied - counted).total()} extra"


def no_job_left(stored, ledger):
    """But for a mail that waits on purpose, and has not been tried."""
    for job in stored["jobs"]:
        if job["due_at"] is None:
            yield f"the job {job['kind']} {job['key']} was given up: {job['last_error']}"
        elif job["kind"] != "mail" or job["attempts"] or job["due_at"] < stored["read_at"]:
            yield f"the job {job['kind']} {job['key']} is not done, after {job['attempts']} attempts"
