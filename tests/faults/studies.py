"""The suite's share for studies: two authors who edit one chapter at once, and the check of what it then holds."""

import asyncio
from collections import Counter

from games.rules import Choice, get_variant
from tests.faults.ledger import StudyNotes

_VARIANT = "brandubh"
_EDITS_EACH = 12
_THINK_S = 0.5, 3.0


async def write_a_study(club, random):
    owner, other = random.sample(club.names, 2)
    study = await club.members.ask(owner, "studies", {"name": "Trial"}, random)
    notes = club.ledger.studies[study["id"]] = StudyNotes([owner, other])

    async def change(author, action):
        notes.unconfirmed += 1
        answer = await club.members.act(author, f"studies/{study['id']}", action, random)
        notes.unconfirmed -= 1
        notes.confirmed.append(action)
        return answer

    async def edit(author, chapter):
        for number in range(_EDITS_EACH):
            if club.is_open:
                await change(author, _an_edit(chapter, f"{author}x{number}", random))
                await asyncio.sleep(random.uniform(*_THINK_S))

    await change(owner, {"type": "add_author", "player": other})
    study = await change(other, {"type": "add_chapter", "name": "Shared", "variant": _VARIANT})
    await asyncio.gather(*(edit(author, study["chapters"][0]["id"]) for author in notes.authors))


def _an_edit(chapter, word, random):
    """Each shows if it is carried out twice. A comment whose writer saw none is added to what is there."""
    match random.choice(["add_moves", "add_moves", "comment", "comment", "add_chapter"]):
        case "add_moves":
            return {"type": "add_moves", "chapter": chapter, "path": _a_line(random.randint(1, 4), random)}
        case "comment":
            path = _a_line(random.randint(0, 1), random)
            return {"type": "comment", "chapter": chapter, "path": path, "text": word, "was": ""}
    return {"type": "add_chapter", "name": word, "variant": _VARIANT}


def _a_line(length, random):
    """Of few choices, so that the two authors' lines meet."""
    rules = get_variant(_VARIANT).rules
    state, line = rules.start(), []
    while len(line) < length and isinstance(turn := rules.turn(state), Choice):
        move = random.choice(turn.moves[:3])
        line.append(rules.format_move(move))
        state = rules.apply(state, move)
    return line


def studies_changed_once(stored, ledger):
    for study_id, notes in ledger.studies.items():
        if study := stored["studies"].get(study_id):
            yield from (f"{study_id}: {line}" for line in _differences(study, notes))
        else:
            yield f"{study_id}: the study is gone"


def _differences(study, notes):
    if notes.unconfirmed:
        yield "a change was never confirmed"
    if study["version"] != len(notes.confirmed):
        yield f"{len(notes.confirmed)} changes were confirmed, and {study['version']} were carried out"
    held, due = Counter(_held(study)), Counter(_due(notes))
    if held != due:
        yield f"it lacks {list(due - held)}, and has {list(held - due)} too much"


def _held(study):
    yield from (("author", name) for name in study["authors"])
    for chapter in study["chapters"]:
        yield "chapter", chapter["name"]
        paths = []
        for node in chapter["tree"]:
            paths.append(path := (*paths[node["parent"]], node["move"]) if paths else ())
            if path:
                yield "move", chapter["id"], path
            yield from (("word", chapter["id"], path, word) for word in node.get("comment", "").split())


def _due(notes):
    yield from (("author", name) for name in notes.authors)
    moves = set()
    for action in notes.confirmed:
        path = tuple(action.get("path", ()))
        moves |= {("move", action["chapter"], path[: end + 1]) for end in range(len(path))}
        if action["type"] == "add_chapter":
            yield "chapter", action["name"]
        elif action["type"] == "comment":
            yield "word", action["chapter"], path, action["text"]
    yield from moves
