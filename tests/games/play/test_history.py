import pytest

from tests.games.play.match import Match, member, won

pytestmark = pytest.mark.django_db


def listed(client, **filters):
    return [item["id"] for item in client.get("/api/v1/players/astrid/games", filters).json()["items"]]


def test_pages_hold_every_game_once_newest_first(client):
    astrid, bjorn = member("Astrid"), member("Bjorn")
    games = [Match(astrid, bjorn).id if index % 5 else Match(astrid, opponent="local").id for index in range(40)]
    Match(astrid, joined=False)
    first = client.get("/api/v1/players/Astrid/games").json()
    Match(astrid, bjorn)
    second = client.get("/api/v1/players/Astrid/games", {"cursor": first["next"]}).json()
    assert [item["id"] for item in first["items"] + second["items"]] == games[::-1]
    assert second["next"] is None


def test_each_filter(client):
    astrid, bjorn, dagny = member("Astrid"), member("Bjorn"), member("Dagny")
    win, loss, draw = won(astrid, bjorn), won(dagny, astrid), Match(astrid, dagny, variant="tablut")
    draw.agree("draw", "attackers")
    Match(astrid, bjorn).act("attackers", "abort")
    assert [listed(client, result=result) for result in ("win", "Loss ", "draw")] == [[win.id], [loss.id], [draw.id]]
    assert (listed(client, variant="tablut"), listed(client, side="defenders")) == ([draw.id], [loss.id])
    assert listed(client, opponent=" DAGNY") == [draw.id, loss.id]
    assert listed(client, opponent="dagny", side="attackers", result="win") == []


@pytest.mark.parametrize(
    ("filters", "code", "cause"),
    [
        ({"variant": "chess"}, "bad_filter", "variant takes one of: hnefatafl"),
        ({"side": "\0"}, "bad_filter", "side takes one of: attackers"),
        ({"result": "won"}, "bad_filter", "result takes one of: win"),
        ({"opponent": "No\0body"}, "bad_filter", "opponent: Nobody is called"),
        ({"cursor": "9" * 30}, "bad_cursor", "cursor"),
        ({"cursor": "\u00b2"}, "bad_cursor", "cursor"),
    ],
)
def test_a_bad_filter_names_its_cause_in_the_api_and_on_the_page(client, filters, code, cause):
    member("Astrid")
    answer, page = client.get("/api/v1/players/Astrid/games", filters), client.get("/players/Astrid", filters)
    assert (answer.status_code, page.status_code, answer.json()["code"]) == (400, 400, code)
    assert cause in answer.json()["message"]
    assert cause in page.text


def test_an_unknown_player_is_refused(client):
    assert client.get("/api/v1/players/%00").json()["code"] == "unknown_player"
