"""The ladders, their ratings, and how the weaker levels err."""

import re
from io import StringIO
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest
from django.core.exceptions import ValidationError
from django.core.management import call_command

from accounts.names import validate_member_name
from frontend.families.halatafl import set_out
from frontend.ladder.portraits import LOOKS
from games.engine import ladders
from games.engine.families import engine_for
from games.engine.levels import LEVELS, name_of
from games.engine.player import choose_turn
from games.ladder.opponents import ABOUT
from games.rules import VARIANTS
from tests.games.engine.positions import choose_move, set_up

STRENGTH = Path(__file__).parents[3] / "docs/strength.md"
OLD = ["apprentice", "journeyman", "master"]
MAIN_VARIANTS = ["hnefatafl", "copenhagen", "brandubh"]
LARGE_MORRIS = ["nine-mens-morris", "nine-mens-morris-flying"]
OTHER_FAMILIES = ["halatafl", "fox-and-geese", "three-mens-morris", "tabula"]
OTHER_TAFL = [variant for variant in VARIANTS if variant not in {*MAIN_VARIANTS, *LARGE_MORRIS, *OTHER_FAMILIES}]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_has_a_rising_ladder_of_ten_or_more(variant):
    ratings = ladders.ratings_of(variant)
    assert len(ratings) >= 10
    assert list(ratings) == [key for key in LEVELS if key in ratings]
    assert all(lower < upper for lower, upper in pairwise(ratings.values()))
    assert [key for key in ratings if key in OLD] == OLD
    assert list(ratings)[-1] == "master"


def test_each_has_a_line_a_face_of_its_own_and_a_name_that_no_member_can_have():
    assert list(ABOUT) == list(LOOKS) == list(LEVELS)
    assert len({look.parts for look in LOOKS.values()}) == len(LEVELS)
    for name in [*LEVELS, *map(name_of, LEVELS)]:
        with pytest.raises(ValidationError):
            validate_member_name(name)


def test_no_match_on_record_was_played_by_levels_that_have_since_changed():
    current = {match for variant in VARIANTS for match in ladders.matches_of(variant)}
    assert set(ladders._read(ladders.MATCHES)) <= current, "Run `hnefatafl rate_computers`."


@pytest.mark.parametrize("variant", MAIN_VARIANTS)
def test_no_step_is_flat_or_a_cliff_over_200_games(variant):
    matches = ladders.matches_of(variant)
    assert len(matches) >= 9
    for match in matches:
        assert match.games >= 200, match
        assert 0.6 <= match.points / match.games <= 0.85, match


def score_in_words(match):
    if not match.games:
        return "Not yet played"
    return f"{match.points / match.games:.1%}" + ("" if match.games == 200 else f" of {match.games}")


def steps_with_the_network(variant):
    return ladders.matches_of(variant)[-5:]


@pytest.mark.parametrize("variant", LARGE_MORRIS)
def test_morris_has_no_cliff_between_the_plain_search_and_master(variant):
    steps = steps_with_the_network(variant)
    assert steps[0].lower == "huntress.runa"
    assert [match for match in steps if match.games < 20 or not 0.6 <= match.points / match.games <= 0.85] == []


@pytest.mark.parametrize("variant", ["halatafl", "tabula", "three-mens-morris"])
def test_where_there_is_no_morris_network_the_levels_off_the_ladder_play_as_the_one_below(variant):
    engine = engine_for(rules := VARIANTS[variant].rules)
    assert engine.effort(rules, LEVELS["norn.skuld"]) == engine.effort(rules, LEVELS["huntress.runa"])


@pytest.mark.parametrize("variant", LARGE_MORRIS)
def test_a_worker_plays_morris_with_the_effort_that_was_rated(variant, compiled_engine):
    rules, level = VARIANTS[variant].rules, LEVELS["huscarl.ulf"]
    engine, rng = engine_for(rules), Random(1)
    moves, _outcome = engine.play_out(rules, dict.fromkeys(rules.sides, level), Random(1))
    played = []
    for _ in range(12):
        played += engine.choose_turn(rules, played, level, 60, rng)
    assert played == moves[: len(played)]


@pytest.mark.parametrize("variant", [*MAIN_VARIANTS, *LARGE_MORRIS, *OTHER_FAMILIES])
def test_the_docs_give_the_scores_that_are_on_record(variant):
    docs = STRENGTH.read_text()
    [table] = (part for part in docs.split("\n\n") if part.startswith("| Opponent |") and f"`{variant}`" in part)
    heading, _rule, *rows = ([cell.strip(" `") for cell in line.split("|")[1:-1]] for line in table.splitlines())
    column = heading.index(variant)
    given = {row[0]: row[column] for row in rows if row[column]}
    matches = steps_with_the_network(variant) if variant in LARGE_MORRIS else ladders.matches_of(variant)
    assert given == {name_of(match.upper): score_in_words(match) for match in matches}


@pytest.mark.parametrize("variant", OTHER_TAFL)
def test_the_opponent_above_journeyman_is_no_weaker_than_he_is(variant):
    [step] = (match for match in ladders.matches_of(variant) if match.lower == "journeyman")
    assert step.games >= 100
    assert step.points / step.games >= 0.5
    [row] = re.findall(rf"^\| `{variant}` \|.*\| {name_of(step.upper)} \| (.*?) \|", STRENGTH.read_text(), re.MULTILINE)
    assert row == score_in_words(step)


def test_a_match_that_is_taken_up_again_ends_as_if_it_had_never_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr("games.bots.management.commands.rate_computers.use_cache", lambda folder: None)

    def rate(path, games):
        said = StringIO()
        call_command("rate_computers", variant=["three-mens-morris"], steps=2, games=games, record=path, stdout=said)
        return said.getvalue()

    rate(tmp_path / "parts.csv", 4)
    assert rate(tmp_path / "parts.csv", 10) == rate(tmp_path / "whole.csv", 10)
    first, second, third, *_rest = ladders.matches_of("three-mens-morris", tmp_path / "parts.csv")
    assert (first.games, second.games, third.games) == (10, 10, 0)
    assert ladders.ratings_of("three-mens-morris", tmp_path / "parts.csv")[first.upper] == 400 + first.rating_step


def test_a_score_of_three_in_four_is_worth_about_190_points():
    assert ladders.Match("", "", "", "", wins=7_000, draws=1_000, losses=2_000).rating_step == 191


def share_of(move, board, level):
    rules = set_up("hnefatafl", board, "attackers")
    return sum(choose_move(rules, [], LEVELS[level], seed=seed) == move for seed in range(100)) / 100


CAPTURE = """
    . . . . . . . . . . .
    . . . . . . . . K . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . . . . . . . . . . .
    . t . . . . . . . . .
    . T . . . . . . . . .
    . . {near} . . . . . . {far} .
    . . . . . . . . . . .
"""


def test_the_weaker_levels_see_a_short_capture_and_miss_a_long_one(compiled_engine):
    near, far = CAPTURE.format(near="t", far="."), CAPTURE.format(near=".", far="t")
    assert share_of("c2-b2", near, "apprentice") > 0.9
    seen = [share_of("j2-b2", far, level) for level in ("apprentice", "little.tova", "hasty.knut")]
    assert seen[0] < 0.05 < seen[1] < seen[2] < 0.8


def test_the_weakest_does_not_step_where_a_neighbour_can_take_it(compiled_engine):
    board = """
        . . . . . . .
        . . . . . K .
        . . . . . . .
        . . . . . . .
        . T . . . . .
        . . . . . . t
        . . T . . . .
    """
    rules = set_up("brandubh", board, "attackers")
    assert "g2-b2" not in {choose_move(rules, [], LEVELS["apprentice"], seed=seed) for seed in range(200)}


def test_a_hasty_turn_in_halatafl_does_not_offer_the_man_that_moves():
    rules = set_out(VARIANTS["halatafl"].rules, "d3", "d5")
    turns = {tuple(choose_turn(rules, [], LEVELS["apprentice"], seed=seed)) for seed in range(200)}
    assert {("d3-c3",), ("d3-e3",)} <= turns
    assert ("d3-d4",) not in turns
