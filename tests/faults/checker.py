"""Holds the database against the ledger. Each check yields a line for every promise that was broken."""

from collections import Counter, defaultdict
from itertools import pairwise

from games.rules import Chance, Outcome, RulesError, get_variant
from tests.faults.classes import classes_paired_once
from tests.faults.jobs import imports_stored_once, indexed_once, no_job_left, reviews_whole
from tests.faults.notices import notices_posted_once, reminders_sent
from tests.faults.rounds import rounds_paired_once
from tests.faults.studies import studies_changed_once

# A silence shorter than this is not forgiven: `timings.SHORTEST_OUTAGE`.
TOLERANCE_S = 0.25
# A hang is known only by its length, `timings.DOWN_AFTER`. A move that arrives sooner is timed as usual.
HANG_TOLERANCE_S = 2.5
_FIRST_RATING = 1500
_ENDINGS_BEYOND_THE_RULES = {"resignation", "timeout"}


def broken_promises(stored, ledger):
    """By the name of the check."""
    found = {check.__name__: list(check(stored, ledger)) for check in CHECKS}
    return {name: lines for name, lines in found.items() if lines}


def moves_stored_once(stored, ledger):
    notes_by_seat = {(notes.game_id, notes.side): notes for notes in ledger.notes}
    for game_id in {notes.game_id for notes in ledger.notes} - stored["games"].keys():
        yield f"{game_id}: the game is gone"
    for game_id, game in stored["games"].items():
        for side, seat in game["seats"].items():
            if seat["kind"] == "computer":
                continue
            chosen = [(m["turn_id"], m["text"]) for m in game["moves"] if m["side"] == side and not m["forced"]]
            notes = notes_by_seat.get((game_id, side))
            confirmed, sent = (notes.confirmed, notes.sent) if notes else ([], {})
            if chosen[: len(confirmed)] != confirmed:
                yield f"{game_id}: {side} had {confirmed} confirmed, but {chosen} are stored"
            if unsent := Counter(chosen) - Counter(sent.items()):
                yield f"{game_id}: {side} did not send {list(unsent)}, or not so often"


def games_replay(stored, ledger):
    for game_id, game in stored["games"].items():
        try:
            yield from (f"{game_id}: {line}" for line in _replay(game))
        except RulesError as error:
            yield f"{game_id}: a stored move is illegal: {error}"


def _replay(game):
    rules = get_variant(game["variant"]).rules.customise(game["switches"], game["start_position"], game["start_turn"])
    state = rules.start()
    if [move["number"] for move in game["moves"]] != list(range(1, game["ply"] + 1)):
        yield f"the moves are not numbered from 1 to {game['ply']}"
    for move in game["moves"]:
        turn = rules.turn(state)
        if isinstance(turn, Outcome) or move["side"] != ("" if isinstance(turn, Chance) else turn.side):
            yield f"move {move['number']} is out of turn"
            return
        state = rules.apply(state, rules.parse_move(state, move["text"]))
        if rules.format_position(state) != move["position"]:
            yield f"move {move['number']} does not lead to its position"
    if (rules.dump_state(state), rules.side_to_move(state)) != (game["state"], game["turn"]):
        yield "the moves do not lead to the stored state"
    ending = (game["status"] == "over", game["winner"], game["reason"])
    if isinstance(turn := rules.turn(state), Outcome):
        due = (True, turn.winner or "", turn.reason)
    elif game["reason"] in _ENDINGS_BEYOND_THE_RULES:
        # Clients resign only on their own turn.
        due = (True, next(side for side in rules.sides if side != game["turn"]), game["reason"])
    else:
        due = (False, "", "")
    if ending != due:
        yield f"its ending is {ending}, and should be {due}"


def clients_agree(stored, ledger):
    for notes in ledger.notes:
        if game := stored["games"].get(notes.game_id):
            positions = [game["start_position"], *(move["position"] for move in game["moves"])]
            if not notes.positions.items() <= dict(enumerate(positions)).items():
                yield f"{notes.game_id}: {notes.side} was shown a position that is not stored"
            due = {name: game[name] for name in ("version", "turn_id", "ply", "status")}
            due["outcome"] = {"winner": game["winner"] or None, "reason": game["reason"]} if game["reason"] else None
            if (shown := notes.state and {name: notes.state[name] for name in due}) != due:
                yield f"{notes.game_id}: {notes.side} ended on {shown}, and not on {due}"


def clocks_spared(stored, ledger):
    for game_id, game in stored["games"].items():
        for start, end, charged_s in timed_turns(game):
            met = [outage for outage in ledger.outages if outage.start < end and start < outage.end]
            up_s = end - start - _seconds_down(met, start, end)
            tolerance_s = sum(HANG_TOLERANCE_S if outage.is_hang else TOLERANCE_S for outage in met)
            if charged_s > up_s + tolerance_s + 0.001:  # Clocks are kept in milliseconds.
                yield f"{game_id}: the turn from {start:.2f} cost {charged_s:.2f} s, with the site up for {up_s:.2f} s"


def timed_turns(game):
    """When each wait for a person began and ended, and what it cost. The suite's real-time clocks have no increment."""
    if game["time_control"] is None or game["is_correspondence"]:
        return
    readings = [(move["played_at"], move["remaining_ms"]) for move in game["moves"]]
    if game["ended_at"]:
        readings.append((game["ended_at"], game["remaining_ms"]))
    for (start, before), (end, after) in pairwise(readings):
        for side, seat in game["seats"].items():
            if seat["kind"] != "computer" and before[side] != after[side]:
                yield start, end, (before[side] - after[side]) / 1000


def _seconds_down(outages, start, end):
    total = 0
    for outage in sorted(outages, key=lambda outage: outage.start):
        total += max(min(outage.end, end) - max(outage.start, start), 0)
        start = max(start, outage.end)
    return total


def rated_once(stored, ledger):
    changes, results = defaultdict(list), Counter()
    for game_id, game in stored["games"].items():
        is_over = game["status"] == "over"
        for side, seat in game["seats"].items():
            if (seat["rating_change"] is not None) != (is_over and game["rated"]):
                yield f"{game_id}: {side} has the rating change {seat['rating_change']}"
            elif seat["rating_change"] is not None:
                changes[seat["name"], game["variant"]].append(seat["rating_change"])
            if is_over:
                result = "win" if game["winner"] == side else "loss" if game["winner"] else "draw"
                results[seat["name"], game["variant"], side, result] += 1
    yield from _differences(
        "games and rating",
        {(row["name"], row["variant"]): (row["games"], round(row["rating"])) for row in stored["ratings"]},
        {key: (len(each), _FIRST_RATING + sum(each)) for key, each in changes.items()},
    )
    tallied = {
        (row["name"], row["variant"], row["side"], result): row[result]
        for row in stored["tallies"]
        for result in ("win", "draw", "loss")
        if row[result]
    }
    yield from _differences("tally", tallied, results)


def _differences(what, totals, from_seats):
    for key in totals.keys() | from_seats.keys():
        if totals.get(key) != from_seats.get(key):
            yield f"{key}: the {what} is {totals.get(key)}, but the seats give {from_seats.get(key)}"


def none_stuck(stored, ledger):
    for game_id, game in stored["games"].items():
        if game["status"] != "playing":
            continue
        if game["turn_id"] <= ledger.turn_ids_when_mended.get(game_id, 0):
            yield f"{game_id}: it took no move once all was mended"
        elif game["seats"][game["turn"]]["kind"] == "computer":
            yield f"{game_id}: the computer does not move"


def no_errors(stored, ledger):
    yield from ledger.surprises
    for log in ledger.logs:
        if count := log.count("Traceback"):
            yield f"a process logged {count} tracebacks, from: {log[max(log.index('Traceback') - 200, 0) :][:2000]}"


CHECKS = (
    moves_stored_once,
    games_replay,
    clients_agree,
    clocks_spared,
    rated_once,
    rounds_paired_once,
    studies_changed_once,
    classes_paired_once,
    notices_posted_once,
    reminders_sent,
    reviews_whole,
    imports_stored_once,
    indexed_once,
    no_job_left,
    none_stuck,
    no_errors,
)
