"""A page asks the database as often for a full site as for a nearly empty one."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import blocks
from accounts.tokens import issue_token
from games.company.following import follow
from games.lobby.visits import keep_present
from games.ratings.models import Rating
from tests.games.lobby.test_seeks import DAYS, seek
from tests.games.play.match import Match, member, won

pytestmark = pytest.mark.django_db

PAGES = [
    *["/", "/lobby", "/lobby/board", "/players/Astrid", "/players/Bjorn", "/players/Astrid?result=win"],
    *["/leaderboards?variant=brandubh", "/account", "/account/tokens", "/account/data"],
    *["/api/v1/players/Astrid/games", "/api/v1/lobby", "/api/v1/leaderboards/brandubh"],
    *["/following", "/watch", "/api/v1/following", "/api/v1/watch"],
]


def test_the_number_of_queries_is_constant(client, time):
    astrid, bjorn = member("Astrid"), member("Bjorn")
    client.force_login(astrid)

    def grow(index):
        other = member(f"Other{index}")
        won(astrid, bjorn, rated=True)
        won(other, astrid, rated=True)
        Match(astrid, other, clock=DAYS).play("d2-e2").act("attackers", "chat", text="Hello")
        Match(other, opponent="Astrid")
        keep_present([seek(other, DAYS, variants=["tablut"]).pk])
        blocks.block(astrid, member(f"Pest{index}"))
        follow(astrid, other)
        issue_token(astrid)
        Rating.objects.update(established_until=time.now.replace(year=2040))

    def queries(path):
        client.get(path)  # A first visit also renews the session and the player's presence.
        with CaptureQueriesContext(connection) as captured:
            assert client.get(path).status_code == 200
        return len(captured)

    grow(0)
    few = {path: queries(path) for path in PAGES}
    for index in range(1, 12):
        grow(index)
    assert {path: queries(path) for path in PAGES} == few
