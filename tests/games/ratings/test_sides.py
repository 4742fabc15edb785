"""Whoever picks the stronger side of a rated game gains nothing by it."""

import random

import pytest

from games.ratings.glicko import Offset, Skill
from games.ratings.models import Rating, SideOffset
from games.ratings.queries import offset_of
from tests.games.play.match import Match, member, won

pytestmark = pytest.mark.django_db


def test_a_win_with_the_stronger_side_earns_less(time):
    SideOffset.objects.create(variant="saxon-15", points=400, deviation=200)
    gains = {}
    for loser in ("attackers", "defenders"):
        match = Match(member(f"A-{loser}"), member(f"B-{loser}"), variant="saxon-15", rated=True)
        for _ in range(2):
            match.play(match.state["legal"][0])
        changes = match.act(loser, "resign")["rating_changes"]
        gains[match.table.other(loser)] = changes[match.table.other(loser)]["change"]
    assert 0 < gains["defenders"] < gains["attackers"] / 3


def test_games_between_established_players_refine_the_offset_and_newcomers_do_not(time, client):
    pair, guess = (member("Astrid"), member("Bjorn")), offset_of("brandubh")
    won(*pair, rated=True)
    assert offset_of("brandubh") == guess
    Rating.objects.update(rating=1500, deviation=60)
    won(*pair, rated=True)
    learnt = client.get("/api/v1/leaderboards/brandubh/offset").json()
    assert learnt["side"] == "defenders"
    assert learnt["points"] < guess.points
    assert learnt["deviation"] < guess.deviation


@pytest.mark.parametrize("points", [-100, 0, 700])
def test_a_wrong_guess_is_outgrown(points):
    dice, offset, player = random.Random(1), Offset(400, 200), Skill(1500, 45)
    for _ in range(600):
        offset = offset.after(player, player, dice.random() < 1 / (1 + 10 ** (-points / 400)))
    assert abs(offset.points - points) < abs(400 - points) / 3
