"""Imports in the database, and exports."""

import csv
import os
import random
from pathlib import Path

import pytest
from asgiref.sync import async_to_sync
from django.test import Client

from accounts import members
from accounts.guests import create_guest
from games.play import queries
from games.play.models import Game, Move
from games.play.table import Table
from games.records import actions, exporting
from games.records.models import Import
from games.records.queries import import_json
from games.rules import VARIANTS, BadPosition, Outcome
from games.rules.tafl import Tafl
from games.rules.tafl.switches import _ALLOWED
from tests.boards import ESCAPE, SHUFFLE
from tests.games.engine.positions import random_ground
from tests.games.play.match import Match, member, refused, won
from tests.games.records.reading import results
from tests.limits.asking import answer, post, program

pytestmark = pytest.mark.django_db

NOTED = "[attackers:<b>Anna</b>][event:=1+1 <i>][variant:brandubh]\n[before|]\n1. d2-e2 d3-a3\n[<script>|a | b]\n"


def bring(text, variant=None, owner=None):
    job = actions.request_import(owner or create_guest(), "here", text, variant)
    assert actions.add_results(job, results(text, variant))
    return import_json(job)


def imported(text, variant=None, owner=None):
    found = bring(text, variant, owner)
    assert found["problems"] == [], text
    return [Table.load(game_id) for game_id in found["games"]]


def exported(table, form="otg"):
    return exporting.game_file(table, form).text


def essence(table):
    game = queries.whole_game(table)
    names = [player["name"] for player in game["players"].values()]
    return names, *(
        game[field] for field in ("variant", "custom", "start", "rules", "moves", "position", "outcome", "last")
    )


def played_at_random(rng, variant, **terms):
    match = Match(variant=variant, opponent="local", side=None, **terms)
    for _ in range(rng.choice([0, 1, 7, 40, 120])):
        if legal := queries.state_of(match.table)["legal"]:
            match.play(rng.choice(legal))
    if not match.table.is_over:
        match.act(match.table.to_move, rng.choice(["resign", "offer"]), kind="draw")
    return match.table


def house_rules(rng, variant):
    """Any switches, and a start from the middle of a game."""
    named = VARIANTS[variant].rules
    while True:
        state = named.start()
        for _ in range(rng.randrange(12)):
            if not isinstance(turn := named.turn(state), Outcome):
                state = named.apply(state, rng.choice(getattr(turn, "moves", None) or turn.throws))
        switches = {"quiet_limit": 30} if "quiet_limit" in named.dump_switches() else {}
        if isinstance(named, Tafl):
            switches = {name: rng.choice(options) for name, options in _ALLOWED.items() if rng.random() < 0.5}
            size = switches.get("size") or named.board.size
            switches = named.switches.changed(switches | random_ground(rng, size)).dump()
        terms = {"rules": switches, "position": named.format_position(state), "turn": named.side_to_move(state)}
        if switches.get("size"):
            terms["position"] = None
        try:
            rules = named.customise(*terms.values())
        except BadPosition:
            continue
        if not isinstance(rules.turn(rules.start()), Outcome):
            return terms


@pytest.mark.parametrize("variant", VARIANTS)
def test_export_then_import_gives_the_same_game(variant):
    rng = random.Random(variant)
    for terms in ({}, {}, house_rules(rng, variant), house_rules(rng, variant), house_rules(rng, variant)):
        table = played_at_random(rng, variant, **terms)
        [again] = imported(exported(table))
        assert essence(again) == essence(table), exported(table)
        assert not again.game.losses.exists(), exported(table)
        assert essence(*imported(exported(again))) == essence(table)
        for form in ("txt", "csv") if not terms and table.game.ply else ():
            if form == "txt" or isinstance(table.rules, Tafl):
                [bare] = imported(exported(table, form), variant)
                assert (essence(bare)[1:-2], bare.game.winner) == (essence(table)[1:-2], table.game.winner)


def test_an_export_reads_as_opentafl_writes(time):
    table = Match(member("Astrid"), member("Bjorn"), clock={"initial_s": 600, "increment_s": 5}).play(*ESCAPE).table
    assert exported(table).splitlines() == [
        "[variant:brandubh]",
        *("[event:Unrated game]", "[date:2030.01.01]", "[time-control:600 5i]", "[attackers:Astrid]"),
        *("[defenders:Bjorn]", "[result:-1]", "[termination:king_escaped]"),
        "[rules:dim:7 esc:c surf:y atkf:y ka:y ks:c tfr:w cenh:t cenhe:tT start:/3t3/3t3/3T3/ttTKTtt/3T3/3t3/3t3/]",
        *("", "1. d2-e2 d3-a3", "2. e2-f2 Kd4-d2", "3. f2-f3 Kd2-a2", "4. f3-f2 Ka2-a1--"),
    ]
    assert exported(table, "csv") == f"{' '.join(ESCAPE)},0,0,White\n"


def test_imported_games_come_back_from_their_own_export():
    text = "[variant:brandubh]\n[variant:brandubh][attackers:Anna][result:1][termination:abandonment]\n1. d2-e2"
    tables = imported(text)
    again = imported("".join(exporting.texts([table.game.id for table in tables], "otg")))
    assert list(map(essence, again)) == list(map(essence, tables))
    assert again[1].game.winner == "attackers"


def test_a_form_that_cannot_hold_a_game_is_refused():
    with refused("bad_format"):
        exported(Match(variant="halatafl", side=None).table, "csv")
    with refused("bad_format"):
        exported(Match(rules={"throne": False}).table, "txt")


def test_a_whole_history_is_exported_oldest_first():
    astrid, bjorn = member("Astrid"), member("Bjorn")
    tables = [won(astrid, bjorn, variant="brandubh").table for _ in range(exporting.GAMES_A_PART + 1)]
    tables.append(Match(astrid, bjorn, variant="tabula", side=None).table)
    Match(astrid, joined=False)

    @async_to_sync
    async def text_of(response):
        return b"".join([part async for part in response.streaming_content]).decode()

    again = imported(text_of(Client().get("/api/v1/players/astrid/export")))
    assert [essence(table)[:-2] for table in again] == [essence(table)[:-2] for table in tables]
    assert again[-1].game.reason == "unfinished"
    rows = text_of(Client().get("/api/v1/players/astrid/export?format=csv&variant=brandubh"))
    assert rows == f"{' '.join(SHUFFLE[:2])},0,0,Black\n" * (len(tables) - 1)
    assert answer(Client().get("/api/v1/players/astrid/export?format=csv")) == (400, "bad_format")


def test_an_imported_game_is_marked_unrated_and_in_nobodys_history(client):
    astrid = member("Astrid")
    [table] = imported("[attackers:Astrid][result:1][variant:brandubh]\n1. d2-e2", owner=astrid)
    state = client.get(f"/api/v1/games/{table.game.id}").json()
    assert (state["status"], state["rated"], state["legal"]) == ("over", False, [])
    assert list(state["players"].values()) == [{"name": name, "kind": "imported"} for name in ("Astrid", "Unknown")]
    assert client.get("/api/v1/players/Astrid/games").json()["items"] == []
    assert not astrid.ratings.exists()
    assert "Imported" in client.get(f"/games/{table.game.id}").text
    assert answer(post(program(astrid), f"games/{table.game.id}/join")) == (409, "game_over")
    assert answer(post(program(astrid), f"games/{table.game.id}/actions", {"type": "resign"})) == (403, "not_a_player")


def test_names_and_comments_stay_text(client):
    found = bring(NOTED + "[event:Two]\n1. <img> d2-e2\n", "brandubh")
    [game_id] = found["games"]
    for path in (f"/imports/{found['id']}", f"/games/{game_id}", f"/games/{game_id}/analysis"):
        page = client.get(path).text
        assert "Anna" in page
        assert not any(markup in page for markup in ("<b>", "<i>", "<script>", "<img>"))
    text = exported(Table.load(game_id))
    [again] = imported(text)
    assert again.game.imported["attackers"] == "<b>Anna</b>"
    assert again.game.record.tags == [["event", "=1+1 <i>"]]
    assert again.game.record.comments == {"0": "before", "1": "<script>", "2": "a | b"}


def test_text_that_no_database_holds():
    [table] = imported("[attackers:A\x00B][variant:brandubh]\n1. d2-e2")
    assert table.game.imported["attackers"] == "A\ufffdB"


def test_only_whoever_brought_a_game_deletes_it():
    astrid, bjorn = member("Astrid"), member("Bjorn")
    found, played = bring(NOTED * 2, owner=astrid), won(astrid, bjorn).id
    first, whole = f"games/{found['games'][0]}/delete", f"imports/{found['id']}/delete"
    for player, route in ((bjorn, first), (bjorn, whole), (astrid, f"games/{played}/delete")):
        assert answer(post(program(player), route)) == (403, "not_yours")
    Client().post(f"/{first}")
    Client().post(f"/{whole}")
    assert answer(post(program(astrid), first)) == 200
    assert Client().get(f"/api/v1/imports/{found['id']}").json()["games"] == found["games"][1:]
    assert answer(post(program(astrid), whole)) == 200
    assert answer(Client().get(f"/api/v1/imports/{found['id']}")) == (404, "unknown_import")
    assert {*Game.objects.values_list("pk", flat=True), *Move.objects.values_list("game", flat=True)} == {played}


def test_imports_follow_a_guest_and_go_with_a_member():
    guest, astrid = create_guest(), member("Astrid")
    bring(NOTED, owner=guest)
    members.merge_guest(guest, astrid)
    assert Import.objects.get().owner == astrid
    members.delete_account(astrid)
    assert not Import.objects.exists()
    assert not Game.objects.exists()


def test_a_batch_that_two_servers_read_is_stored_once():
    job = actions.request_import(create_guest(), "here", NOTED * 2, None)
    rival = Import.objects.get()
    assert actions.add_results(job, results(NOTED))
    assert not actions.add_results(rival, results(NOTED))
    assert Game.objects.count() == 1


def test_an_import_is_only_so_large(monkeypatch):
    monkeypatch.setattr(actions, "MOST_GAMES", 2)
    asker = program(create_guest())
    assert answer(post(asker, "imports", {"text": NOTED * 2})) == 200
    assert answer(post(asker, "imports", {"text": NOTED * 3})) == (413, "too_large")
    assert answer(post(asker, "imports", {"text": " " * (actions.MOST_BYTES + 1)})) == (413, "too_large")
    assert answer(post(asker, "imports", {"text": NOTED, "variant": "chess"})) == (400, "unknown_variant")


@pytest.mark.parametrize(("variant", "empty_rows"), [("copenhagen", []), ("brandubh", [98, 100])])
def test_the_real_games_import_with_their_moves_and_results(variant, empty_rows):
    if not (folder := os.environ.get("HNEFATAFL_REAL_GAMES")):
        pytest.skip("set HNEFATAFL_REAL_GAMES to the folder of real games")
    text = Path(folder, f"{variant}.csv").read_text()
    found = bring(text)
    assert [(problem["line"], problem["code"]) for problem in found["problems"]] == [
        (n, "no_moves") for n in empty_rows
    ]
    assert found["warnings"] == []
    rows = [row for number, row in enumerate(csv.reader(text.splitlines()), 1) if number not in empty_rows]
    games, moves = Game.objects.in_bulk(), {}
    for game_id, move in Move.objects.values_list("game", "text"):
        moves.setdefault(game_id, []).append(move)
    for (written, _, _, result), game_id in zip(rows, found["games"], strict=True):
        game = games[game_id]
        assert moves[game_id] == [move.partition("x")[0] for move in written.split() if move != "timeout"]
        assert (game.variant, game.winner) == (variant, {"Black": "attackers", "White": "defenders"}.get(result, ""))
        assert (game.reason == "unfinished") == (result == "Ongoing")
