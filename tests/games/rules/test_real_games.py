"""Games from aagenielsen.dk, collected by Alan Bunbury (bunburya/hnefatafl-rs). They are not ours to ship."""

import csv
import os
from collections import Counter
from pathlib import Path

import pytest

from games.rules import Choice, Outcome, get_variant

FOLDER = os.environ.get("HNEFATAFL_REAL_GAMES")
WINNERS = {"Black": "attackers", "White": "defenders"}
ENDINGS = {
    "copenhagen": {
        "king_escaped": 189,
        "exit_fort": 38,
        "king_captured": 37,
        "encircled": 15,
        "no_moves": 15,
        "repetition": 1,
    },
    "brandubh": {"king_escaped": 34, "king_captured": 60, "no_moves": 1},
}


def replay(rules, record):
    state = rules.start()
    for written in record.split():
        if written == "timeout":
            break
        text, *recorded = written.split("x")
        assert isinstance(rules.turn(state), Choice), record
        move = rules.parse_move(state, text)
        taken = set(rules.captures(state, move))
        state = rules.apply(state, move)
        # The records never write the king's capture.
        assert taken >= set(recorded), record
        assert len(taken - set(recorded)) == (state.position.king is None), record
    return rules.turn(state)


@pytest.mark.skipif(not FOLDER, reason="set HNEFATAFL_REAL_GAMES to a folder with copenhagen.csv and brandubh.csv")
@pytest.mark.parametrize(("variant", "games"), [("copenhagen", 1402), ("brandubh", 420)])
def test_real_games_replay_with_their_captures_and_endings(variant, games):
    rules = get_variant(variant).rules
    rows = list(csv.reader(Path(FOLDER, f"{variant}.csv").read_text().splitlines()))
    endings = Counter()
    for record, _, _, result in rows:
        if isinstance(end := replay(rules, record), Outcome):
            assert end.winner == WINNERS[result], record
            endings[end.reason] += 1
    assert len(rows) == games
    assert endings == ENDINGS[variant]
