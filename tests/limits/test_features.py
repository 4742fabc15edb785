"""The limits of studies, classes, events, bots, the explorer and puzzles that their own tests do not meet."""

from dataclasses import replace

import pytest

from games.classes import limits as classes
from games.events import limits as events
from games.events.formats import FORMATS
from games.explorer import search
from games.explorer.indexing import index_all
from games.play.positions import REPLAY_MS
from games.puzzles import api as puzzles
from games.puzzles.queries import daily_puzzle
from games.records import trees
from games.studies import limits as studies
from tests.games.classes.school import School
from tests.games.events.meeting import Meeting, create, named
from tests.games.play.match import member, refused, won
from tests.games.studies.shelf import Shelf
from tests.limits.asking import answer, post, program

pytestmark = pytest.mark.django_db

LIMITED = (429, "rate_limited")
TOO_LONG = (400, "too_long")
BAD_EVENT = (400, "bad_event")


@pytest.mark.parametrize(
    ("rate", "route", "body"),
    [
        ("study", "studies", {"name": "Openings"}),
        ("class", "classes", {"name": "5B"}),
        ("bot", "bots", {"terms": {"variants": ["tablut"]}}),
        ("event", "events", {"name": "Cup", "variant": "tablut", "format": "swiss", "clock": {"days": 3}}),
    ],
)
def test_a_member_makes_only_so_many_in_a_short_time(lower, rate, route, body):
    lower(rate, 1)
    hasty, neighbour = program(member("Astrid")), program(member("Bjorn"))
    assert [answer(post(each, route, body)) for each in (hasty, hasty, neighbour)] == [200, LIMITED, 200]


@pytest.mark.parametrize(
    ("rate", "ask"),
    [
        ("explorer", lambda client: post(client, "explorer", {"variant": "brandubh"})),
        ("search", lambda client: client.get("/api/v1/search")),
        ("search", lambda client: client.get("/api/v1/search/export")),
        ("insight", lambda client: client.get("/api/v1/players/Astrid/insights")),
        ("puzzle_try", lambda client: post(client, f"puzzles/{daily_puzzle().pk}/hint")),
        ("puzzle_try", lambda client: post(client, f"puzzles/{daily_puzzle().pk}/solution")),
        ("puzzle_try", lambda client: attempt(client, daily_puzzle().lines[0].split()[:1])),
    ],
    ids=["explorer", "search", "export of a search", "insights", "hint", "solution", "attempt"],
)
def test_an_address_asks_only_so_often(lower, rate, ask):
    lower(rate, 1)
    astrid = member("Astrid")
    askers = [program(astrid), program(member("Bjorn")), program(astrid, "192.0.2.2")]
    assert [answer(ask(each)) for each in askers] == [200, LIMITED, 200]


def attempt(client, moves):
    return post(client, f"puzzles/{daily_puzzle().pk}/attempts", {"moves": moves})


def test_an_attempt_at_a_puzzle_has_only_so_many_moves():
    assert answer(attempt(program(), ["x"] * puzzles.LONGEST_LINE)) == (400, "illegal_move")
    assert answer(attempt(program(), ["x"] * (puzzles.LONGEST_LINE + 1))) == (400, "bad_request")


def test_the_export_of_a_search_has_only_so_many_games(monkeypatch):
    monkeypatch.setattr(search, "MOST_EXPORTED", 1)
    players = member("Astrid"), member("Bjorn")
    for expected in (200, (413, "too_large")):
        won(*players)
        index_all()
        assert answer(program().get("/api/v1/search/export")) == expected


def test_the_explorer_and_studies_are_refused_once_the_time_for_replaying_is_spent():
    shelf = Shelf(member("Astrid"))
    with refused("rate_limited"):
        REPLAY_MS.spend("192.0.2.1", cost=REPLAY_MS.limit.amount + 1)
    assert answer(post(program(), "explorer", {"variant": "brandubh", "moves": ["d2-e2"]})) == LIMITED
    assert shelf.tries("add_moves", path=["d2-e2"]) == answer(shelf.read("/export")) == LIMITED


class TestStudies:
    @pytest.fixture
    def shelf(self):
        return Shelf(member("Astrid"))

    def test_a_member_owns_only_so_many(self, shelf, monkeypatch):
        monkeypatch.setattr(studies, "MOST_STUDIES", 2)
        answers = [answer(post(program(shelf.owner), "studies", {"name": "Endings"})) for _ in range(2)]
        assert answers == [200, (409, "too_many_studies")]

    @pytest.mark.parametrize("type", ["change_study", "change_chapter"])
    def test_a_name_has_a_longest(self, shelf, type):
        assert [shelf.tries(type, name="x" * (studies.LONGEST_NAME + over)) for over in (0, 1)] == [
            200,
            (400, "bad_name"),
        ]

    def test_a_new_chapters_name_is_only_so_long(self, shelf):
        names = "x" * studies.LONGEST_NAME, "x" * (studies.LONGEST_NAME + 1)
        assert [shelf.tries("add_chapter", name=name) for name in names] == [200, (400, "bad_name")]

    def test_variations_lie_only_so_deep(self, shelf, monkeypatch):
        monkeypatch.setattr(trees, "DEEPEST", 1)
        paths = [["d2-e2"], ["d2-c2", "d3-c3"], ["d2-c2", "d3-e3"]]
        assert [shelf.tries("add_moves", path=path) for path in paths] == [200, 200, TOO_LONG]

    def test_a_move_has_only_so_many_shapes(self, shelf, monkeypatch):
        monkeypatch.setattr(studies, "MOST_SHAPES", 1)
        assert [shelf.tries("shape", path=[], shape=shape) for shape in ("green d1", "green d2")] == [200, TOO_LONG]

    def test_a_text_has_a_longest(self, shelf, monkeypatch):
        text = "[variant:brandubh]\nd2-e2"
        monkeypatch.setattr(studies, "LONGEST_IMPORT", len(text))
        assert [shelf.tries("add_chapter", text=each) for each in (text, text + " ")] == [200, (413, "too_large")]

    def test_changes_are_counted(self, shelf, lower):
        lower("study_change", 1)
        assert [shelf.tries("comment", path=[], text=text) for text in "ab"] == [200, LIMITED]

    def test_new_authors_are_counted(self, shelf, lower):
        lower("study_author", 1)
        assert [shelf.tries("add_author", player=member(name).name) for name in ("Bjorn", "Cnut")] == [200, LIMITED]


class TestClasses:
    def test_pairings_and_other_actions_are_counted_apart(self, lower):
        lower("class_pairing", 1)
        lower("class_action", 1)
        school = School(2)
        assert [answer(school.asking("pair", variant="brandubh")) for _ in range(2)] == [200, LIMITED]
        assert [answer(school.asking("new_code")) for _ in range(2)] == [200, LIMITED]

    def test_only_the_newest_games_are_listed(self, monkeypatch):
        school = School(4)
        games = school.act("pair", variant="brandubh")["games"]
        monkeypatch.setattr(classes, "MOST_GAMES_LISTED", 1)
        assert len(games) == 2
        assert [game["id"] for game in school.read()["games"]] == [school.running[-1].id]


class TestEvents:
    @pytest.mark.parametrize(("field", "most"), [("name", events.LONGEST_NAME), ("description", events.LONGEST_TEXT)])
    def test_a_name_and_a_description_have_a_longest(self, field, most):
        meeting = Meeting(**{field: "x" * most})
        longer = {field: "x" * (most + 1)}
        assert answer(create(**longer)) == answer(meeting.tries("Olga", "edit", **longer)) == BAD_EVENT

    @pytest.mark.parametrize(("type", "field"), [("announce", "text"), ("cancel", "reason")])
    def test_an_announcement_and_a_reason_have_a_longest(self, type, field):
        meeting = Meeting()
        texts = ["x" * (events.LONGEST_TEXT + over) for over in (1, 0)]
        assert [answer(meeting.tries("Olga", type, **{field: text})) for text in texts] == [BAD_EVENT, 200]

    @pytest.mark.parametrize("format", ["round_robin", "groups", "swiss", "arena"])
    def test_each_format_has_its_most_entrants(self, monkeypatch, format):
        monkeypatch.setitem(FORMATS, format, replace(FORMATS[format], most=1))
        meeting = Meeting(format=format, legs=None)
        assert [answer(meeting.tries(name, "join")) for name in ("Astrid", "Bjorn")] == [200, (409, "event_full")]

    @pytest.mark.parametrize(("limit", "type"), [("MOST_UMPIRES", "appoint"), ("MOST_INVITED", "invite")])
    def test_there_are_only_so_many_umpires_and_invitations(self, monkeypatch, limit, type):
        monkeypatch.setattr(events, limit, 1)
        meeting = Meeting()
        answers = [answer(meeting.tries("Olga", type, player=named(name).name)) for name in ("Astrid", "Bjorn")]
        assert answers == [200, BAD_EVENT]

    @pytest.mark.parametrize("rate", ["event_action", "announcement"])
    def test_actions_and_announcements_are_counted(self, lower, rate):
        lower(rate, 1)
        meeting = Meeting()
        assert [answer(meeting.tries("Olga", "announce", text=text)) for text in "ab"] == [200, LIMITED]

    def test_each_invited_player_is_counted(self, lower):
        lower("invitation", 2)
        meeting = Meeting(invited=[named(name).name for name in ("Astrid", "Bjorn")])
        assert answer(meeting.tries("Olga", "invite", player=named("Cnut").name)) == LIMITED
