"""Who may see and change a study, and what becomes of changes that cross."""

from functools import partial
from itertools import cycle

import pytest

from accounts import members, personal_data
from accounts.guests import create_guest
from games.puzzles import shipped
from games.studies import actions, limits
from games.studies.messages import parse_action
from games.studies.models import Author, Chapter, Study
from tests.boards import ESCAPE
from tests.games.play.match import Match, member, race
from tests.games.records.test_keeping import bring
from tests.games.studies.shelf import Shelf
from tests.limits.asking import answer, post, program

pytestmark = pytest.mark.django_db

PLAIN = ("", "", [])


@pytest.fixture
def astrid():
    return member("Astrid")


@pytest.fixture
def bjorn():
    return member("Bjorn")


@pytest.fixture
def shelf(astrid, bjorn):
    shelf = Shelf(astrid)
    shelf.does("add_author", player="bjorn")
    return shelf


def test_a_chapter_keeps_variations_comments_marks_and_shapes(shelf):
    shelf.does("add_moves", path=["d2-e2", "d3-a3"])
    shelf.does("add_moves", path=["D2 E2", "d3c3"])
    shelf.does("comment", path=[], text=" Begin here\r\n")
    shelf.does("mark", path=["d2-e2", "d3-c3"], mark="!?")
    shelf.does("shape", path=["d2-e2"], shape="red d3 a3")
    shelf.does("place", path=["d2-e2", "d3-c3"])
    assert list(shelf.notes.items()) == [
        ("", ("Begin here", "", [])),
        ("d2-e2", ("", "", ["red d3 a3"])),
        ("d2-e2 d3-c3", ("", "!?", [])),
        ("d2-e2 d3-a3", PLAIN),
    ]
    assert [node["parent"] for node in shelf.chapter["nodes"]] == [0, 1, 1]


@pytest.mark.parametrize(("visibility", "is_open", "is_listed"), [("private", 0, 0), ("link", 1, 0), ("public", 1, 1)])
def test_who_sees_it(astrid, client, visibility, is_open, is_listed):
    shelf, loki = Shelf(astrid, visibility), member("Loki")
    for viewer in (None, loki):
        for route in ("", f"/chapters/{shelf.chapter_id}", "/export"):
            assert shelf.read(route, by=viewer).status_code == (200 if is_open else 404)
    for page in ("", "/manage", f"/{shelf.chapter_id}"):
        assert client.get(f"/studies/{shelf.id}{page}", follow=True).status_code == (200 if is_open else 404)
    assert [shelf.id in client.get(path).text for path in ("/studies", "/api/v1/studies")] == [is_listed] * 2
    assert shelf.tries("comment", loki, path=[], text="x") == (
        (403, "not_yours") if is_open else (404, "unknown_study")
    )


def test_a_chapter_is_read_only_through_its_own_study(astrid, bjorn):
    secret, own = Shelf(astrid), Shelf(bjorn)
    assert answer(own.read(f"/chapters/{secret.chapter_id}")) == (404, "unknown_chapter")
    assert own.tries("comment", chapter=secret.chapter_id, path=[], text="x") == (404, "unknown_chapter")


def test_only_the_owner_changes_its_terms_and_an_author_may_leave(shelf, bjorn):
    member("Loki")
    for type, fields in [("change_study", {"visibility": "public"}), ("add_author", {"player": "Loki"})]:
        assert shelf.tries(type, bjorn, **fields) == (403, "not_yours")
    assert shelf.tries("remove_author", bjorn, player="Astrid") == (403, "not_yours")
    assert answer(post(program(bjorn), f"studies/{shelf.id}/delete")) == (403, "not_yours")
    shelf.does("remove_author", bjorn, player="Bjorn")
    assert shelf.read(by=bjorn).status_code == 404


def test_a_guest_makes_none_and_is_no_author(shelf):
    guest = create_guest()
    assert answer(post(program(guest), "studies", {"name": "Mine"})) == (403, "members_only")
    assert shelf.tries("add_author", player=guest.name) == (403, "members_only")


@pytest.mark.parametrize(
    ("seen", "first", "second", "both"),
    [
        ("", "Mine", "Yours", "Mine\nYours"),
        ("Good", "Good, and quick", "Good. Now f2", "Good, and quick\n. Now f2"),
        ("", "This is not good", "good", "This is not good\ngood"),
        ("Teh king. He stays.", "The king. He stays.", "Teh king. He stays home.", "The king. He stays home."),
        ("Mine", "Mine and yours", "", "and yours"),
        ("Good", "Bad", "", "Bad"),
        ("Good", "", "Very good", "Very good"),
        ("Yours", "Mine\nYours", "Yours truly", "Mine\nYours truly"),
    ],
)
def test_two_comments_that_cross_are_both_kept(shelf, bjorn, seen, first, second, both):
    shelf.does("comment", path=[], text=seen)
    shelf.does("comment", path=[], text=first, was=seen)
    shelf.does("comment", bjorn, path=[], text=second, was=seen)
    assert shelf.notes[""][0] == both


def test_two_who_keep_typing_in_one_comment_lose_no_word_and_double_none(shelf, astrid, bjorn):
    shelf.does("comment", path=[], text="Begin here")
    fields = dict.fromkeys((astrid, bjorn), "Begin here")
    for author, word in zip(cycle(fields), ["one", "red", "two", "green", "three", "blue", "four", "pink"]):
        for letters in (f" {word[:2]}", word[2:]):
            shelf.does("comment", author, path=[], text=fields[author] + letters, was=fields[author])
            fields[author] += letters
    assert sorted(shelf.notes[""][0].split()) == sorted({*fields[astrid].split(), *fields[bjorn].split()})


def test_undoing_a_mark_leaves_anothers_later_one(shelf, bjorn):
    shelf.does("mark", bjorn, path=ESCAPE[:1], mark="??")
    shelf.does("mark", path=ESCAPE[:1], mark="", was="!")
    assert shelf.notes[ESCAPE[0]][1] == "??"


def test_a_new_author_is_told_until_they_open_the_study(shelf, bjorn, client):
    client.force_login(bjorn)
    assert [each["kind"] for each in client.get("/api/v1/lobby").json()["notices"]] == ["made_author"]
    client.get(f"/studies/{shelf.id}", follow=True)
    assert client.get("/api/v1/lobby").json()["notices"] == []


def test_a_deletion_spares_what_its_sender_had_not_seen(shelf, bjorn):
    shelf.does("add_moves", path=ESCAPE[:4])
    seen = shelf.chapter["version"]
    shelf.does("add_moves", path=[ESCAPE[0], "d3-c3"], editor="a")
    shelf.does("comment", bjorn, path=ESCAPE[:2], text="Keep this", editor="b")
    shelf.does("cut", path=ESCAPE[:1], version=seen, editor="a")
    assert shelf.notes == {"": PLAIN, ESCAPE[0]: PLAIN, " ".join(ESCAPE[:2]): ("Keep this", "", [])}


def test_undoing_ones_own_changes_spares_anothers_between_them(shelf, bjorn):
    seen, path = shelf.chapter["version"], ESCAPE[:1]
    shelf.does("add_moves", path=path, editor="a")
    shelf.does("comment", bjorn, path=path, text="Keep this", editor="b")
    for mark in ("!", ""):
        shelf.does("mark", path=path, mark=mark, editor="a")
    shelf.does("cut", path=path, version=seen, editor="a")
    assert shelf.notes[path[0]] == ("Keep this", "", [])


def test_a_note_from_somebody_who_was_offline_brings_its_move_back(shelf, bjorn):
    shelf.does("add_moves", path=ESCAPE[:2])
    shelf.does("cut", path=ESCAPE[:1])
    shelf.does("change_chapter", deleted=True)
    shelf.does("comment", bjorn, path=ESCAPE[:2], text="Late", was="")
    shelf.does("change_chapter", deleted=False)
    assert shelf.notes[" ".join(ESCAPE[:2])][0] == "Late"


def test_an_action_that_arrives_twice_is_carried_out_once(shelf):
    for _ in range(2):
        shelf.does("add_chapter", action_id="once")
    assert len(shelf.read().json()["chapters"]) == 2


@pytest.mark.django_db(transaction=True)
def test_changes_at_the_same_moment_are_all_kept(shelf, astrid, bjorn):
    moves = ["d2-e2", "d2-c2", "d1-c1", "d1-e1", "b4-b5", "b4-b3"]
    edits = [
        parse_action({"type": "comment", "chapter": shelf.chapter_id, "path": [move], "text": move}) for move in moves
    ]
    race(*(partial(actions.act, shelf.id, (astrid, bjorn)[index % 2], edit, "") for index, edit in enumerate(edits)))
    assert shelf.notes == {"": PLAIN} | {move: (move, "", []) for move in moves}


@pytest.mark.parametrize(
    ("type", "fields", "code"),
    [
        ("add_moves", {"path": ["d2-e2", "d2-e2"]}, "illegal_move"),
        ("add_moves", {"path": [*ESCAPE, "d1-c1"]}, "game_over"),
        ("add_moves", {"path": [], "nodes": [{"parent": 1, "move": "d2-e2"}]}, "bad_request"),
        ("comment", {"path": ["d2-e2"], "text": "x" * (limits.LONGEST_COMMENT + 1)}, "too_long"),
        ("shape", {"path": [], "shape": "green d1 z9"}, "bad_shape"),
        ("shape", {"path": [], "shape": "pink d1"}, "bad_shape"),
        ("change_chapter", {"name": " "}, "bad_name"),
        ("add_chapter", {"text": "[variant:brandubh]\nd2-e2\n\n[variant:brandubh]\nd2-d9"}, "unreadable"),
    ],
)
def test_a_bad_change_says_why_and_changes_nothing(shelf, type, fields, code):
    before = shelf.read().json(), shelf.chapter
    assert shelf.tries(type, **fields)[1] == code
    assert (shelf.read().json(), shelf.chapter) == before


@pytest.mark.parametrize(
    ("limit", "type", "fields"),
    [
        ("MOST_CHAPTERS", "add_chapter", {}),
        ("MOST_NODES", "add_moves", {"path": ESCAPE[:2]}),
        ("MOST_OWNED_NODES", "add_moves", {"path": ESCAPE[:2]}),
        ("MOST_COMMENT_CHARACTERS", "comment", {"path": [], "text": "ab"}),
        ("MOST_AUTHORS", "add_author", {"player": "Loki"}),
    ],
)
def test_limits(shelf, monkeypatch, limit, type, fields):
    member("Loki")
    monkeypatch.setattr(limits, limit, 1)
    assert shelf.tries(type, **fields) == (400, "too_long")


def test_a_deleted_chapter_is_kept_for_a_week(shelf, time):
    shelf.does("change_chapter", deleted=True)
    assert (shelf.read().json()["chapters"], actions.clear_deleted(9)) == ([], 0)
    time.passes(days=7, seconds=1)
    assert actions.clear_deleted(9) == 1


def test_viewers_are_told_where_the_presenter_is_until_she_stops_or_leaves(shelf, bjorn, time):
    shelf.does("present", bjorn, path=ESCAPE[:2])
    assert shelf.read().json()["presenter"] == {"name": "Bjorn", "chapter": shelf.chapter_id, "path": ESCAPE[:2]}
    shelf.does("present", bjorn, chapter=None)
    assert shelf.read().json()["presenter"] is None
    shelf.does("present", path=[])
    time.passes(hours=2)
    assert shelf.read().json()["presenter"] is None


def kept(client, **fields):
    response = client.post("/studies/keep", fields)
    return Chapter.objects.get(pk=response.url.rpartition("/")[2])


def test_a_game_an_analysis_and_a_puzzle_become_chapters_in_one_step(client, astrid):
    client.force_login(astrid)
    game = kept(client, game=Match(astrid).play(*ESCAPE).id, moves="@1 d3-c3")
    assert (game.size, game.name.startswith("Astrid against")) == (len(ESCAPE) + 1, True)
    analysis = kept(client, study=game.study_id, variant="tablut", rules='{"king_armed":false}', moves="d1-c1")
    assert (analysis.study_id, analysis.size, analysis.rules.switches.king_armed) == (game.study_id, 1, False)
    first, second = (kept(client, puzzle=puzzle_id) for puzzle_id in list(shipped.read())[:2])
    assert (first.study_id, first.size > 0) == (second.study_id, True)


def test_an_analysis_that_cannot_be_kept_leads_back_to_its_moves_and_leaves_no_study(client, astrid):
    client.force_login(astrid)
    response = client.post("/studies/keep", {"variant": "brandubh", "moves": "d2-e2 d2-e2"})
    assert (response.url, Study.objects.count()) == ("/analysis?variant=brandubh&moves=d2-e2+d2-e2", 0)


def test_an_imports_notes_come_along_into_a_chapter_and_onto_its_analysis_board(client, astrid):
    [game_id] = bring('[Event "Cup"]\n\n1. d2-e2! {Sharp [%cal Gd3a3]} d3-a3 (1... d3-c3?) *', "brandubh")["games"]
    notes = {"d2-e2": ("Sharp", "!", ["green d3 a3"]), "d2-e2 d3-a3": PLAIN, "d2-e2 d3-c3": ("", "?", [])}
    assert Shelf(astrid, game=game_id).notes == {"": PLAIN, **notes}
    setup = client.get(f"/games/{game_id}/analysis").context["setup"]
    assert ([node.get("mark") for node in setup["nodes"]], setup["at"], setup["recorded"]) == (["!", None, "?"], 2, 3)


def test_what_a_text_loses_is_said(shelf, client):
    client.force_login(shelf.owner)
    sent = {"text": "1. d2-e2 $1 $14 {+-} d3-a3 $2 $6", "variant": "brandubh"}
    page = client.post(f"/studies/{shelf.id}/manage", sent, follow=True)
    assert ("only $1 to $6" in page.text, "the last of its marks" in page.text) == (True, True)
    assert page.context["setup"]["chapter"]["nodes"][0]["comment"] == "+-"


def test_variations_without_end_are_refused(shelf):
    text = "1. d2-e2 " + "(1. d2-c2 " * 600 + ")" * 600
    assert shelf.tries("add_chapter", text=text, variant="brandubh") == (400, "unreadable")


def test_a_deleted_members_name_leaves_the_chapters_made_of_their_games(astrid, bjorn):
    shelf = Shelf(bjorn, game=Match(astrid, bjorn).play(*ESCAPE).id)
    assert shelf.read("/export").text.count("Astrid") == 2
    members.delete_account(astrid)
    assert "Astrid" not in shelf.read("/export").text


@pytest.mark.django_db(transaction=True)
def test_a_study_is_deleted_while_it_is_edited(shelf, astrid, bjorn):
    edit, study = parse_action({"type": "add_chapter"}), Study.objects.get()
    race(*[partial(actions.act, shelf.id, bjorn, edit, "")] * 3, partial(actions.delete, study, astrid))
    assert (Study.objects.count(), Chapter.objects.count()) == (0, 0)


def test_names_and_comments_stay_text(astrid, client):
    shelf = Shelf(astrid, "public", name="<i>One</i>")
    shelf.does("change_study", name="<b>Mine</b>")
    shelf.does("comment", path=[], text="</script><img>")
    client.force_login(astrid)
    for path in ("/studies", f"/studies/{shelf.id}", f"/studies/{shelf.id}/manage", "/analysis"):
        page = client.get(path, follow=True).text
        assert "&lt;b&gt;Mine" in page
        assert not any(markup in page for markup in ("<b>", "<i>", "<img>"))


def test_games_that_are_refused_on_the_page_stay_in_their_box(shelf, client):
    client.force_login(shelf.owner)
    response = client.post(f"/studies/{shelf.id}/manage", {"text": "1. d2-d9", "variant": "brandubh"})
    assert (response.status_code, "1. d2-d9</textarea>" in response.text, "Line 1" in response.text) == (
        400,
        True,
        True,
    )


def test_studies_are_in_a_members_download_and_go_with_their_account(shelf, astrid, bjorn):
    shelf.does("comment", bjorn, path=["d2-e2"], text="Þetta er gott")
    own = Shelf(bjorn)
    assert ["Þetta er gott" in each["pgn"] for each in personal_data.download(bjorn)["studies"]] == [False, True]
    members.delete_account(bjorn)
    assert (Study.objects.get().pk, Author.objects.get().player) == (shelf.id, astrid)
    assert not Chapter.objects.filter(pk=own.chapter_id).exists()
