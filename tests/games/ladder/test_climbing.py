"""Rated games against the computer."""

from random import Random

import pytest

from accounts import personal_data
from accounts.guests import create_guest
from accounts.models import Player
from accounts.signals import guest_merged
from games.bots import turns
from games.engine.ladders import ladder_of, ratings_of
from games.ladder.models import Climb
from games.ladder.queries import next_step
from games.play import fair_play
from games.ratings.models import Rating
from games.rules import get_variant
from tests.boards import SHUFFLE, quiet_game
from tests.games.play.match import Match, member, refused

pytestmark = pytest.mark.django_db

RULES = get_variant("brandubh").rules


def finished(player, opponent="apprentice", side="attackers", *, wins=True, rated=True):
    match = Match(player, opponent=opponent, side=side, rated=rated).play(*SHUFFLE[:2])
    match.act(match.table.other(side) if wins else side, "resign")
    return match


def ladder(client, player):
    return client.get(f"/api/v1/players/{player.name}/ladder").json()


def test_every_listed_computer_can_be_played_by_its_key_and_has_a_profile(client):
    computers = client.get("/api/v1/computers?variant=brandubh").json()
    assert {each["key"]: each["rating"] for each in computers} == ratings_of("brandubh")
    for each in computers:
        match = Match(opponent=each["key"], side="defenders", rated=True)
        assert match.state["players"]["attackers"] == {"name": each["name"], "kind": "computer"}
        assert turns._turn(match.table).search.level == each["key"]
        assert client.get(f"/api/v1/players/{each['name']}").json()["kind"] == "computer"
    assert client.get("/api/v1/computers?variant=chess").status_code == 400


def test_a_guests_win_raises_a_rating_of_its_own_and_is_remembered_by_side(client):
    guest = create_guest()
    changes = finished(guest, "little.tova").state["rating_changes"]
    climb = ladder(client, guest)["brandubh"]
    assert round(climb["rating"]) == 500 + changes["attackers"]["change"] > 500
    assert changes["defenders"] == {"before": ratings_of("brandubh")["little.tova"], "change": 0}
    assert (climb["beaten"], climb["games"]) == ({"attackers": ["little.tova"], "defenders": []}, 1)
    assert climb["next"] == {"opponent": "little.tova", "name": "Little Tova", "side": "defenders"}
    assert not Rating.objects.exists()


def test_a_loss_lowers_it_and_a_win_with_the_harder_side_is_worth_more():
    assert finished(create_guest(), wins=False).state["rating_changes"]["attackers"]["change"] < 0
    gains = [finished(create_guest(), side=side).state["rating_changes"][side]["change"] for side in RULES.sides]
    assert gains[0] > gains[1] > 0


def test_unrated_and_aborted_games_count_for_nothing():
    finished(create_guest(), rated=False)
    Match(opponent="apprentice", rated=True).act("attackers", "resign")
    assert not Climb.objects.exists()


def test_walking_away_from_a_rated_game_loses_it(time):
    match = Match(opponent="apprentice", rated=True).play(*SHUFFLE[:2])
    time.passes(days=31)
    assert match.sweep() == ("defenders", "abandonment")
    assert Climb.objects.get().rating < 500


def test_a_game_that_closes_while_the_computer_cannot_move_is_not_rated(time):
    match = Match(opponent="master", rated=True, clock={"days": 3}).play(*SHUFFLE[:3])
    time.passes(days=31)
    assert match.sweep() == (None, "abandonment")
    assert not Climb.objects.exists()


def test_only_the_variants_own_ladder_is_rated():
    assert "seeress.groa" not in ladder_of("brandubh")
    with refused("cannot_rate"):
        Match(opponent="seeress.groa", rated=True)
    assert Match(opponent="seeress.groa").state["status"] == "playing"


def test_a_rated_game_has_no_takeback_and_no_advice():
    match = Match(player := create_guest(), opponent="apprentice", rated=True).play(*SHUFFLE[:2])
    with match.refuses("cannot_take_back"):
        match.act("attackers", "offer", kind="takeback")
    with refused("in_play"):
        fair_play.check_not_in_play(RULES, match.state["position"], player.pk)


def test_the_computer_moves_in_rated_games_but_will_not_be_used_to_cheat_in_one(time):
    moves, cheat = quiet_game(RULES, 12, Random(1)), create_guest()
    rated = Match(cheat, opponent="apprentice", rated=True).play(*moves[:11])
    assert turns._turn(rated.table)
    rated.play(moves[11])
    copies = [Match(player, opponent="master", side="defenders").play(*moves) for player in (cheat, create_guest())]
    assert [bool(turns._turn(copy.table)) for copy in copies] == [False, True]
    with refused("in_play"):
        fair_play.check_not_in_play(RULES, rated.state["position"], None)
    time.passes(hours=2)
    silent = [fair_play.silent_positions(RULES, [rated.state["position"]], asker) for asker in (None, cheat.pk)]
    assert list(map(bool, silent)) == [False, True]


def test_an_opening_that_waits_in_a_rated_game_does_not_hold_up_the_players_other_games():
    player = create_guest()
    Match(player, opponent="apprentice", side="defenders", rated=True).play(SHUFFLE[0])
    assert turns._turn(Match(player, opponent="apprentice").play(SHUFFLE[0]).table)


@pytest.mark.parametrize("rated", [True, False])
def test_after_a_game_comes_the_same_again_then_the_other_side_then_the_next_opponent(client, rated):
    player = create_guest()

    def step_after(*game, **result):
        step = client.get(f"/api/v1/games/{finished(player, *game, rated=rated, **result).id}/next-step").json()["next"]
        return step and (step["opponent"], step["side"])

    assert step_after("apprentice", "defenders", wins=False) == ("apprentice", "defenders")
    assert step_after("apprentice", "defenders") == ("apprentice", "attackers")
    assert step_after("apprentice", "attackers") == ("little.tova", "defenders")
    assert [step_after("master", side) for side in RULES.sides] == [("master", "defenders"), None]


def test_the_ladder_goes_on_from_the_highest_win():
    assert next_step("brandubh", {}) == ("apprentice", "defenders")
    assert next_step("brandubh", {"attackers": ["journeyman"], "defenders": ["journeyman"]}) == (
        "young.leif",
        "defenders",
    )
    assert next_step("brandubh", dict.fromkeys(RULES.sides, ("master",))) is None


def test_a_guest_who_signs_in_brings_their_wins(client):
    guest, astrid, bjorn = create_guest(), member("Astrid"), member("Bjorn")
    finished(guest, "little.tova")
    finished(astrid)
    own = ladder(client, astrid)["brandubh"]["rating"]
    guest_merged.send(Player, guest=guest, member=astrid)
    climb = ladder(client, astrid)["brandubh"]
    assert (round(climb["rating"]), climb["beaten"]["attackers"]) == (round(own), ["apprentice", "little.tova"])
    finished(guest := create_guest())
    guest_merged.send(Player, guest=guest, member=bjorn)
    assert (ladder(client, bjorn)["brandubh"]["games"], ladder(client, guest)) == (1, {})


def test_a_climb_is_in_a_members_download_and_goes_with_the_account():
    finished(astrid := member("Astrid"))
    assert personal_data.download(astrid)["ladder"]["brandubh"]["beaten"]["attackers"] == ["apprentice"]
    personal_data.erase(astrid)
    assert not Climb.objects.exists()
