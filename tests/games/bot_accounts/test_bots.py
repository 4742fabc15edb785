"""A bot's account, and how it is kept apart from people."""

import pytest

from accounts import members, personal_data
from accounts.guests import create_guest
from games.bot_accounts.models import BotProfile
from games.bot_accounts.terms import BotTerms
from games.lobby import matching
from tests.games.explorer.archive import explored
from tests.games.play.match import Match, member, won
from tests.limits.asking import answer, post, program

pytestmark = pytest.mark.django_db

NEW_BOT = {"engine": "Mjolnir <b>2</b>", "terms": {"variants": ["brandubh"]}}
SEEK = {"type": "seek", "variants": ["brandubh"], "clocks": [{"days": 3}], "rated": False}


def bot(name="Golem"):
    player = member(name)
    assert answer(post(program(player), "bots", NEW_BOT)) == 200
    player.refresh_from_db()
    return player


def test_only_a_new_members_account_becomes_one():
    won(astrid := member("Astrid"), None)
    assert answer(post(program(astrid), "bots", NEW_BOT))[1] == "not_a_bot"
    assert answer(post(program(create_guest()), "bots", NEW_BOT)) == (403, "members_only")
    assert not BotProfile.objects.exists()


def test_it_is_marked_wherever_its_name_shows(client):
    match = won(bot(), member("Astrid"), rated=True)
    for path in ("/players/Golem", "/players/Astrid", f"/games/{match.id}", f"/games/{match.id}/analysis", "/bots"):
        assert "Golem (bot)" in client.get(path).text, path
    assert "<b>" not in client.get("/bots").text
    players = client.get(f"/api/v1/games/{match.id}").json()["players"]
    assert (players["attackers"]["bot"], "bot" in players["defenders"]) == (True, False)


def test_it_has_a_ladder_of_its_own_and_is_in_no_table_of_people(client):
    golem, astrid = bot(), member("Astrid")
    for _ in range(3):
        won(golem, astrid, rated=True)
    assert "Golem" not in client.get("/leaderboards?variant=brandubh").text
    assert "Golem" not in client.get("/api/v1/leaderboards/brandubh").text
    ladder = client.get("/api/v1/leaderboards/brandubh/bots").text
    assert ("Golem" in ladder, "Astrid" in ladder, explored()["games"]) == (True, False, 0)


@pytest.mark.parametrize("is_asked_for", [False, True])
def test_it_meets_only_seeks_that_ask_for_bots(is_asked_for):
    golem, astrid = program(bot()), program(member("Astrid"))
    post(astrid, "lobby/actions", SEEK | {"bots": is_asked_for})
    post(golem, "lobby/actions", SEEK)
    matching.pair_seeks()
    assert len(golem.get("/api/v1/playing").json()) == is_asked_for


def test_it_cannot_take_a_seek_that_does_not_ask_for_bots():
    golem, astrid = program(bot()), program(member("Astrid"))
    post(astrid, "lobby/actions", SEEK)
    [seek] = astrid.get("/api/v1/lobby").json()["own_seeks"]
    assert answer(post(golem, "lobby/actions", {"type": "accept", "seek": seek["id"]})) != 200


@pytest.mark.parametrize(
    ("terms", "objection"),
    [
        ({}, None),
        ({"variants": ["tablut"]}, "does not play brandubh"),
        ({"rated": False}, "only unrated"),
        ({"shortest_s": 261}, "too short"),
        ({"longest_s": 259}, "too long"),
    ],
)
def test_a_challenge_carries_the_terms_that_a_bot_judges_it_by(terms, objection):
    golem = program(bot())
    Match(member("Astrid"), opponent="Golem", rated=True, clock={"initial_s": 180, "increment_s": 2})
    [challenge] = golem.get("/api/v1/lobby").json()["challenges"]
    assert (challenge["side"], challenge["legs"]) == ("defenders", 1)
    said = BotTerms(**{"variants": ["brandubh"]} | terms).objection(challenge)
    assert said is None if objection is None else objection in said


def test_its_terms_are_in_its_download_and_go_with_it():
    golem = bot()
    assert personal_data.download(golem)["bot"]["engine"] == NEW_BOT["engine"]
    members.delete_account(golem)
    assert not BotProfile.objects.exists()
