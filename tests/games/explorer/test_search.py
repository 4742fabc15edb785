"""The search, and insights."""

import pytest
from django.utils import timezone
from django.utils.html import escape

from frontend.explorer.endings import ENDINGS
from games.engine.version import ENGINE_VERSION
from games.explorer import search
from games.review.models import Review
from tests.boards import ESCAPE, SHUFFLE
from tests.games.events.meeting import Meeting
from tests.games.explorer.archive import archived, found
from tests.games.play.match import Match, member, won
from tests.games.records.reading import results
from tests.limits.asking import answer, post, program

pytestmark = pytest.mark.django_db

TEXT = f"""[attackers:Anna][defenders:Bo][event:Yule Cup][date:2019.12.24][variant:brandubh]
{" ".join(ESCAPE)}

[attackers:Bo][defenders:Anna][date:2021.05.01][result:1][variant:brandubh]
d2-c2 d3-e3

[attackers:Åse][defenders:Bo][result:0][variant:tablut]
d1-c1
"""


@pytest.fixture
def games():
    ids = dict(zip(("yule", "may", "undated"), archived(member("Host"), TEXT, None), strict=True))
    return ids | {"here": won(member("Anna"), member("Cnut")).id}


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({}, "here may yule undated"),
        ({"player": " ANNA "}, "here may yule"),
        ({"player": "åse"}, "undated"),
        ({"player": "Anna", "side": "defenders"}, "may"),
        ({"player": "Anna", "result": "win"}, "here"),
        ({"player": "Anna", "result": "loss"}, "may yule"),
        ({"result": "attackers"}, "here may"),
        ({"result": "draw"}, "undated"),
        ({"variant": "tablut"}, "undated"),
        ({"ending": "king_escaped"}, "yule"),
        ({"moves_from": "3"}, "yule"),
        ({"moves_to": "1"}, "undated"),
        ({"since": "2019-12-24", "until": "2021-05-01"}, "may yule"),
        ({"until": "2019-12-23"}, ""),
        ({"event": "yule  cup"}, "yule"),
        ({"mine": "true"}, ""),
    ],
)
def test_each_filter(games, filters, expected):
    assert found(**filters) == [games[name] for name in expected.split()]


def test_a_common_length_is_found_as_a_rare_one_is(games, monkeypatch):
    rare = found(moves_from="2", moves_to="2")
    monkeypatch.setattr(search, "_FEW", 1)
    assert found(moves_from="2", moves_to="2") == rare == [games["here"], games["may"]]


def test_every_ending_of_a_listed_game_has_a_name():
    assert set(ENDINGS) == set(search.ENDINGS) - {"aborted", "annulled"}


def test_a_position_is_found_in_any_mirror_image(games):
    position = post(program(), "position", {"variant": "brandubh", "moves": ["f4-f5", "e4-e3"]}).json()["position"]
    assert games["may"] in found(variant="brandubh", position=position, turn="attackers")
    assert games["yule"] not in found(variant="brandubh", position=position, turn="attackers")
    assert found(variant="brandubh", position=position, turn="defenders") == []


def test_an_event_of_this_site_is_found_by_its_name():
    played = {game["id"] for game in Meeting(2, name="Althing").play_out()["games"]}
    won(None, None)
    assert set(found(event="althing")) == played != set()


@pytest.mark.parametrize(
    "filters",
    [{"side": "attackers"}, {"result": "win"}, {"since": "24.12.2019"}, {"moves_to": "-1"}, {"position": "/7/"}],
)
def test_a_filter_that_cannot_be_followed_says_why(client, filters):
    assert answer(client.get("/api/v1/search", filters)) == (400, "bad_filter")
    page = client.get("/search", filters)
    assert (page.status_code, escape(client.get("/api/v1/search", filters).json()["message"]) in page.text) == (
        400,
        True,
    )


def test_pages_follow_each_other_with_no_game_twice(client):
    ids, seen, cursor = archived(member("Host"), "d2-e2,0,0,Black\n" * 60), [], ""
    while cursor is not None:
        page = client.get("/api/v1/search", {"cursor": cursor}).json()
        seen, cursor = seen + [each["id"] for each in page["items"]], page["next"]
    assert sorted(seen) == sorted(ids)


@pytest.mark.django_db(transaction=True)  # An export is read in other threads.
@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
@pytest.mark.parametrize("form", ["otg", "pgn"])
def test_the_results_are_exported(client, games, form):
    text = b"".join(client.get("/api/v1/search/export", {"player": "Bo", "format": form})).decode()
    assert [each["game"]["names"]["attackers"] for each in results(text)] == ["Bo", "Anna", "Åse"]


def test_names_in_the_results_stay_text(client):
    archived(member("Host"), "[attackers:<b>Anna</b>]\nd2-e2")
    page = client.get("/search", {"player": "<b>anna</b>"}).text
    assert ("&lt;b&gt;Anna" in page, "<b>" in page) == (True, False)


def opinion(side, best, played):
    def line(move, chance):
        return {"moves": [move], "win_chance": chance, "ends_in": None}

    return {"side": side, "lines": [line("a2-a3", best)], "tried": line("b2-b3", played), "reason": None}


def test_insights_give_results_by_side_opening_and_ending(client):
    astrid, bjorn = member("Astrid"), member("Bjorn")
    won(astrid, bjorn), won(bjorn, astrid), Match(astrid, bjorn).play(*ESCAPE)
    won(astrid, bjorn, rules={"king_armed": False})
    Match(astrid, bjorn).play(*SHUFFLE[:2])
    told = client.get("/api/v1/players/Astrid/insights").json()

    def scores(name):
        return {each["key"]: (each["win"], each["draw"], each["loss"]) for each in told[name]}

    assert (told["variant"], told["games"], told["reviewed"]) == ("brandubh", 3, 0)
    assert scores("by_side") == {"attackers": (1, 0, 1), "defenders": (0, 0, 1)}
    assert scores("by_ending") == {"resignation": (1, 0, 1), "king_escaped": (0, 0, 1)}
    assert sum(each["win"] + each["loss"] for each in told["by_opening"]) == 3
    assert "1 won, 0 drawn, 1 lost" in client.get("/players/Astrid/insights").text


def test_insights_say_where_in_a_game_the_mistakes_come(client):
    match = Match(member("Astrid"), member("Bjorn")).play(*ESCAPE)
    opinions = [opinion(side, 0.5, 0.5) for side in ("attackers", "defenders") * 4]
    opinions[6] = opinion("attackers", 0.5, 0.02)
    opinions[7] = opinion("defenders", 0.02, 0.02)
    Review.objects.create(
        game_id=match.id, opinions=opinions, done=8, requested_at=timezone.now(), engine=ENGINE_VERSION
    )
    parts = client.get("/api/v1/players/Astrid/insights").json()["mistakes"]
    assert ([part["blunders"] for part in parts], sum(part["moves"] for part in parts)) == ([0, 0, 0, 1, 0], 4)
    assert "Blunders: 1." in client.get("/players/Astrid/insights").text
