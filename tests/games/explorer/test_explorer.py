"""What the explorer counts, and for whom."""

import csv
import os
import re
from collections import Counter, defaultdict
from importlib import import_module
from pathlib import Path
from random import Random

import pytest
from django.db import connection

from accounts import members
from games.explorer import book, indexing
from games.explorer.explorer import Question, explore
from games.explorer.models import Listing, Occurrence, Tally, Unlisted
from games.play.models import Game
from games.play.policy import PLAYERS, Policy
from games.records import actions as imports
from games.rules import VARIANTS, Choice, get_variant
from tests.boards import ESCAPE, SHUFFLE
from tests.games.explorer.archive import archived, counts, explored, found
from tests.games.play.match import Match, member, won
from tests.games.records.test_keeping import exported
from tests.limits.asking import answer, post, program

pytestmark = pytest.mark.django_db

RESULTS = {"Black": "attackers", "White": "defenders", "Draw": "draw"}


@pytest.fixture
def host():
    return member("Host")


def rows(*games):
    return "".join(f"{moves},0,0,{result}\n" for moves, result in games)


def test_mirror_images_are_one_move_with_their_results(host):
    archived(host, rows(("d2-e2 d3-c3", "Black"), ("b4-b3 c4-c5", "White"), ("d6-c6", "Draw"), ("d1-c1", "Black")))
    start = explored()
    assert start["games"] == 4
    assert [(each["games"], each["wins"], each["draws"]) for each in start["moves"]] == [
        (3, {"attackers": 1, "defenders": 1}, 1),
        (1, {"attackers": 1, "defenders": 0}, 0),
    ]
    assert len(start["examples"]) == 4


def test_moves_are_shown_the_way_the_board_is_turned(host):
    archived(host, rows(("d2-e2 d3-c3", "Black")))
    assert [counts(first) for first in ("d2-e2", "d2-c2", "b4-b5")] == [{"d3-c3": 1}, {"d3-e3": 1}, {"c4-c3": 1}]


def test_transpositions_are_one_position(host):
    archived(host, rows(("d2-e2 d3-c3 b4-b6 d5-e5", "Black"), ("b4-b6 d3-c3 d2-e2 d5-e5", "White")))
    assert counts("d2-e2", "d3-c3", "b4-b6") == {"d5-e5": 2}


def test_a_position_that_a_game_repeats_counts_once(host):
    archived(host, rows((" ".join(SHUFFLE + SHUFFLE[:2]), "Black")))
    assert (explored()["games"], sum(counts().values())) == (1, 1)


def test_lopsided_special_squares_keep_mirror_images_apart():
    rules = {"camps": "b2"}
    won(member("Astrid"), member("Bjorn"), rules=rules)
    assert (counts(rules=rules), counts()) == ({SHUFFLE[0]: 1}, {})
    assert explored("d6-e6", rules=rules)["games"] == 0


def test_a_game_that_is_imported_twice_counts_once_until_both_are_deleted(host):
    text = f"[attackers:Anna][defenders:Bo][date:2020.01.02][result:-1]\n{' '.join(ESCAPE)}"
    [first], [second] = archived(host, text), archived(host, text)
    assert (explored()["games"], explored(asker=host, source="mine")["games"], len(found())) == (1, 1, 1)
    imports.delete_game(Game.objects.get(pk=first), host.pk)
    assert (explored()["games"], found()) == (1, [second])
    imports.delete_game(Game.objects.get(pk=second), host.pk)
    assert (explored()["games"], found()) == (0, [])
    assert not any(model.objects.exists() for model in (Listing, Occurrence, Tally))


def test_short_games_that_are_alike_in_one_file_all_count_once(host):
    for _ in range(2):
        archived(host, rows(*[("d2-e2", "Black")] * 20))
    assert explored()["games"] == 20


def test_an_export_that_is_imported_again_is_the_same_game():
    astrid = member("Astrid")
    match = Match(astrid, member("Bjorn")).play(*ESCAPE)
    archived(astrid, exported(match.table), is_archive=False)
    assert explored(asker=astrid, source="mine")["games"] == 1


def test_an_import_is_its_owners_unless_it_is_the_archive(host):
    [game_id], stranger = archived(host, "[attackers:Anna]\nd2-e2", is_archive=False), member("Loki")
    for asker, games in ((host, 1), (stranger, 0)):
        assert explored(asker=asker)["games"] == 0
        assert explored(asker=asker, source="mine")["games"] == games
        assert explored(asker=asker, source="player", player="anna")["games"] == games
        assert found(asker) == [game_id] * games
    assert answer(post(program(), "explorer", {"variant": "brandubh", "source": "mine"})) == (401, "unauthorized")


def test_a_game_that_the_asker_may_not_see_counts_nowhere():
    astrid = member("Astrid")
    match = Match.under(Policy(watchers=PLAYERS), astrid, member("Bjorn")).play(*ESCAPE)
    for asker, games in ((None, 0), (member("Loki"), 0), (astrid, 1)):
        assert explored(asker=asker)["games"] == 0
        assert explored(asker=asker, source="player", player="Astrid")["games"] == games
        assert found(asker, player="Astrid") == found(asker) == [match.id] * games
        assert program(asker).get("/api/v1/players/Astrid/insights").json()["games"] == games


def test_games_in_progress_and_games_that_were_called_off_count_nowhere():
    Match().play(*SHUFFLE[:2])
    Match().play(SHUFFLE[0]).act("defenders", "abort")
    assert (explored()["games"], found()) == (0, [])


def test_a_deleted_account_takes_its_imports_out_of_the_index(host):
    archived(host, rows(("d2-e2", "Black")))
    members.delete_account(host)
    assert (explored()["games"], Tally.objects.count()) == (0, 0)


def test_one_players_games_with_either_side():
    astrid, bjorn = member("Astrid"), member("Bjorn")
    for pair in ((astrid, bjorn), (astrid, bjorn), (bjorn, astrid)):
        won(*pair)
    games = [
        explored(source="player", player="astrid", side=side)["games"] for side in ("attackers", "defenders", None)
    ]
    assert games == [2, 1, 3]


@pytest.mark.parametrize(
    ("filters", "games"),
    [
        ({"rating_from": 1800}, 1),
        ({"rating_to": 1600}, 1),
        ({"speed": "fast"}, 1),
        ({"speed": "none"}, 1),
        ({"year_from": 2020}, 1),
        ({"year_from": 2010, "year_to": 2025}, 2),
        ({"year_to": 2000}, 0),
    ],
)
@pytest.mark.parametrize("source", ["site", "mine"])
def test_filters(host, source, filters, games):
    tags = '[Date "{}"]\n[WhiteElo "{}"]\n[BlackElo "{}"]\n[TimeControl "{}"]\n\n1. d2-e2 1-0\n\n'
    text = tags.format("2021.03.04", 1900, 2000, "300+5") + tags.format("2015.??.??", 1400, 1500, "3600")
    archived(host, text + '[Event "Unknown"]\n\n1. d2-c2 0-1')
    assert explored(asker=host, source=source, **filters)["games"] == games


@pytest.mark.parametrize("variant", ["tablut", "nine-mens-morris", "halatafl", "fox-and-geese", "tabula", "berserk"])
def test_every_family_is_explored_through_a_whole_opening(host, variant):
    rules, rng, moves = get_variant(variant).rules, Random(1), []
    state = rules.start()
    for _ in range(40):
        turn = rules.turn(state)
        moves.append(rules.format_move(move := rng.choice(turn.moves if isinstance(turn, Choice) else turn.throws)))
        state = rules.apply(state, move)
    archived(host, f"[result:0]\n1. {' '.join(moves)}", variant)
    assert [sum(counts(*moves[:ply], variant=variant).values()) for ply in (0, 5, 12, 35)] == [1] * 4


def test_a_batch_that_is_stored_twice_or_after_a_deletion_changes_nothing(host):
    kept, deleted = archived(host, rows(("d2-e2", "Black"), ("d1-c1", "White")))
    indexing.queue([kept, deleted])
    batch = indexing.next_batch()
    imports.delete_game(Game.objects.get(pk=deleted), host.pk)
    for _ in range(2):
        indexing.store(batch, batch.entries())
    assert (explored()["games"], found()) == (1, [kept])


def test_an_upgrade_queues_the_finished_games(client):
    finished, _running = won(None, None), Match()
    Unlisted.objects.all().delete()
    [operation] = import_module("games.explorer.migrations.0002_queue_earlier_games").Migration.operations
    connection.cursor().execute(operation.sql)
    assert post(client, "explorer", {"variant": "brandubh"}).json()["indexing"]
    assert (found(), explored()["indexing"]) == ([finished.id], False)


@pytest.mark.parametrize("variant", book.VARIANTS)
def test_a_new_site_shows_the_engines_book_however_the_board_is_turned(variant):
    first = explored(variant=variant)["book"]
    assert len(first) >= 3
    size = VARIANTS[variant].rules.layout.size
    flipped = re.sub(r"\d+", lambda rank: str(size + 1 - int(rank[0])), first[0]["move"])
    replies = [explored(move, variant=variant)["book"] for move in (first[0]["move"], flipped)]
    assert [each["win_chance"] for each in replies[0]] == [each["win_chance"] for each in replies[1]] != []


def test_the_book_keeps_silent_about_a_game_in_progress():
    move = explored()["book"][0]["move"]
    match = Match().play(move)
    assert explored(move, asker=match.player("defenders"))["book"] == []
    match.act("defenders", "abort")
    assert explored(move, asker=match.player("defenders"))["book"] != []


def test_a_review_says_where_the_game_left_known_paths(host, client, monkeypatch):
    monkeypatch.setattr(book, "VARIANTS", ())
    archived(host, rows((" ".join([*ESCAPE[:3], "d5-e5"]), "Black")))
    match = Match().play(*ESCAPE)
    indexing.index_all()
    assert client.get(f"/api/v1/games/{match.id}/novelty").json() == {"number": 4, "move": ESCAPE[3], "games": 1}


def images(squares, size):
    """The eight ways to turn some (file, rank) pairs."""
    for _ in range(4):
        squares = [(size - 1 - rank, file) for file, rank in squares]
        yield from (squares, [(rank, file) for file, rank in squares])


def squares_of(move):
    return [(ord(name[0]) - ord("a"), int(name[1:]) - 1) for name in move.split("-")]


def shape(rules, state, move=""):
    """The same for all mirror images of a position with a move. It uses none of the explorer's code."""
    ranks = re.sub(r"\d+", lambda run: "." * int(run[0]), rules.format_position(state)).strip("/").split("/")
    men = {(file, rank): man for rank, row in enumerate(ranks) for file, man in enumerate(row) if man != "."}
    turned = images([*men, *(squares_of(move) if move else [])], len(ranks))
    least = min((sorted(zip(each, men.values(), strict=False)), each[len(men) :]) for each in turned)
    return repr((least, rules.side_to_move(state)))


def check_against_a_recount(variant, games, plies):
    """`games` are pairs of moves and a result. Each position of their first moves is asked for."""
    rules, ways, tallies = get_variant(variant).rules, {}, defaultdict(Counter)
    for moves, result in games:
        state, seen = rules.start(), set()
        for ply, move in enumerate(moves[: 3 * plies]):
            if (place := shape(rules, state)) not in seen and (ply <= plies or place in ways):
                ways.setdefault(place, (moves[:ply], state))
                tallies[place][shape(rules, state, move), result] += 1
            seen.add(place)
            state = rules.apply(state, rules.parse_move(state, move))
    for place, (moves, state) in ways.items():
        told = Counter()
        for each in explore(Question(variant=variant, moves=moves), None, "")["moves"]:
            results = each["wins"] | {"draw": each["draws"]}
            results[None] = each["games"] - sum(results.values())
            told.update({(shape(rules, state, each["move"]), result): count for result, count in results.items()})
        assert +told == tallies[place], moves
    return len(ways)


def test_random_games_agree_with_a_plain_recount(host, settings):
    settings.RATE_LIMITS = False
    rules, rng, games = get_variant("brandubh").rules, Random(1), []
    for _ in range(60):
        state, moves = rules.start(), []
        for _ in range(4):
            moves.append(str(move := rng.choice(sorted(rules.turn(state).moves)[::6])))
            state = rules.apply(state, move)
        games.append((moves, rng.choice(list(RESULTS))))
    archived(host, rows(*((" ".join(moves), result) for moves, result in games)))
    assert check_against_a_recount("brandubh", [(moves, RESULTS[result]) for moves, result in games], 4) > 60


@pytest.mark.slow
@pytest.mark.timeout(1200)
@pytest.mark.one_database  # The recount of random games runs on both.
def test_the_real_archive_gives_its_known_figures_and_agrees_with_a_recount(host, settings):
    if not (folder := os.environ.get("HNEFATAFL_REAL_GAMES")):
        pytest.skip("set HNEFATAFL_REAL_GAMES to the folder of real games")
    settings.RATE_LIMITS = False
    text = Path(folder, "copenhagen.csv").read_text()
    archived(host, text, "copenhagen")
    start, replies = explored(variant="copenhagen"), explored("d1-d3", variant="copenhagen")["moves"]
    assert (start["games"], start["moves"][0]["move"], start["moves"][0]["games"]) == (1402, "d1-d3", 1101)
    wins = {each["move"]: (each["wins"]["defenders"], each["wins"]["attackers"]) for each in replies}
    assert (wins["e5-e2"], wins["f8-i8"]) == ((104, 58), (53, 57))
    games = [
        ([move.partition("x")[0] for move in written.split() if move != "timeout"], RESULTS.get(result))
        for written, _, _, result in csv.reader(text.splitlines())
    ]
    assert check_against_a_recount("copenhagen", games, 10) > 5_000
