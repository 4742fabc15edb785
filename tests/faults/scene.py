"""The parts of a run's results in which test_suite.py plants faults."""

import pickle

from tests.faults import checker
from tests.faults.ledger import Outage


class Scene:
    """A copy of the run's results, to tamper with."""

    def __init__(self, short_run):
        self.stored, self.ledger = pickle.loads(pickle.dumps(short_run))  # Quicker than deepcopy.
        games = sorted(self.stored["games"].values(), key=lambda game: -game["ply"])
        self.rated = next(game for game in games if game["rated"] and game["status"] == "over")
        self.playing = next(game for game in games if game["status"] == "playing")
        self.timed = next(game for game in games if any(checker.timed_turns(game)))
        self.moves = self.rated["moves"]
        self.seat = self.rated["seats"][self.moves[0]["side"]]
        self.notes = next(n for n in self.ledger.notes if (n.game_id, n.side) == (self.rated["id"], self.seat["side"]))

    def pairings(self, format):
        events = (self.stored["events"][key] for key in self.ledger.events)
        return next(event["pairings"] for event in events if event["format"] == format)

    def lose_the_last(self, format, part):
        pairings = self.pairings(format)
        lost = [pairing for pairing in pairings if pairing[part] == pairings[-1][part]]
        pairings[:] = [pairing for pairing in pairings if pairing not in lost]
        for key in (key for pairing in lost for key in pairing["games"]):
            self.stored["games"][key]["source"] = "invitation"

    def add_one(self, table, column):
        self.stored[table][0][column] += 1

    def swap_two_moves(self):
        self.moves[0], self.moves[2] = self.moves[2], self.moves[0]

    def charge_an_outage(self):
        start, end, _ = max(checker.timed_turns(self.timed), key=lambda turn: turn[2])
        self.ledger.outages = [Outage(start, end)]

    def leave_the_computer_to_move(self):
        self.playing["seats"][self.playing["turn"]]["kind"] = "computer"

    @property
    def study(self):
        return max(self.stored["studies"].values(), key=lambda study: study["version"])

    @property
    def tree(self):
        return max((chapter["tree"] for chapter in self.study["chapters"]), key=len)

    @property
    def commented(self):
        return next(node for node in self.tree if "comment" in node)

    @property
    def school_class(self):
        return self.stored["classes"][next(iter(self.ledger.classes))]

    @property
    def class_notes(self):
        return self.ledger.classes[self.school_class["id"]]

    @property
    def pupils_game(self):
        return self.stored["games"][self.class_notes.rounds[0][0]]

    @property
    def notices(self):
        return self.stored["notices"]

    def notice(self, kind):
        return next(notice for notice in self.notices if notice["kind"] == kind)

    def lose_deliveries(self, channel):
        self.ledger.deliveries = [each for each in self.ledger.deliveries if each.channel != channel]

    def repeat_deliveries_in_peace(self):
        self.ledger.deliveries *= 2
        self.ledger.disturbances = []

    @property
    def review(self):
        return self.stored["reviews"][self.ledger.reviews[0]]

    @property
    def imported(self):
        return next(iter(self.stored["imported"].values()))

    @property
    def listing(self):
        return self.stored["listings"][0]

    def leave_a_job(self, kind, due_at, attempts=0):
        self.stored["jobs"].append({"kind": kind, "key": "1", "due_at": due_at, "attempts": attempts, "last_error": ""})
