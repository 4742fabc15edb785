import pytest
from django.test import Client
from django.utils import timezone

from accounts import blocks, clearing, members, personal_data
from accounts.guests import create_guest
from accounts.models import Player
from frontend.game.scores import Score
from games.company import following
from games.company.models import Follow
from games.lobby.visits import keep_present
from games.play import presence
from games.play.policy import PLAYERS, Policy
from tests.boards import MINUTE, SHUFFLE
from tests.games.play.match import Match, member, won
from tests.limits.asking import answer, post, program

pytestmark = pytest.mark.django_db


def follows(player, *names):
    return [answer(post(program(player), f"players/{name}/follow", {})) for name in names]


def followed(player):
    return [(each["name"], each["online"], each["game"]) for each in program(player).get("/api/v1/following").json()]


def test_those_who_are_online_come_first_with_the_game_that_they_are_at(time):
    guest, (_astrid, bjorn, cnut, dagny) = create_guest(), map(member, ["Astrid", "Bjorn", "Cnut", "Dagny"])
    follows(guest, "astrid", "Bjorn", "Cnut", "Dagny", "Bjorn")
    keep_present([bjorn.pk])
    match, hidden = Match(cnut), Match.under(Policy(watchers=PLAYERS), dagny)
    presence.visit(match.table, cnut.pk)
    presence.visit(hidden.table, dagny.pk)
    online = [("Bjorn", True, None), ("Cnut", True, match.id), ("Dagny", True, None)]
    assert followed(guest) == [*online, ("Astrid", False, None)]
    browser = Client()
    browser.force_login(guest)
    assert [player.name for player in browser.get("/").context["followed"]] == ["Bjorn", "Cnut", "Dagny"]

    time.passes(minutes=1)
    post(program(guest), "players/Cnut/unfollow", {})
    assert followed(guest) == [(name, False, None) for name in ("Astrid", "Bjorn", "Dagny")]


def test_a_block_ends_following_both_ways():
    astrid, bjorn = member("Astrid"), member("Bjorn")
    follows(astrid, "Bjorn")
    follows(bjorn, "Astrid")
    blocks.block(astrid, bjorn)
    assert not Follow.objects.exists()
    assert follows(bjorn, "Astrid") == [(409, "cannot_follow")]


def test_one_follows_only_another_person():
    Match(astrid := member("Astrid"), opponent="master")
    refusals = [(409, "cannot_follow"), (409, "cannot_follow"), (404, "unknown_player")]
    assert follows(astrid, "Astrid", "Master", "Nobody") == refusals


def test_there_is_a_most_and_a_rate(monkeypatch):
    monkeypatch.setattr(following, "MOST_FOLLOWED", 1)
    astrid, _bjorn, _cnut = map(member, ["Astrid", "Bjorn", "Cnut"])
    answers = follows(astrid, "Bjorn", "Cnut", *["Bjorn"] * 119)
    assert (answers[1], answers[2], answers[-1]) == ((409, "too_many_followed"), 200, (429, "rate_limited"))


def test_follows_pass_from_a_guest_to_their_member_and_go_with_the_account():
    guest, astrid, bjorn = create_guest(), member("Astrid"), member("Bjorn")
    follows(guest, "Astrid", "Bjorn")
    follows(bjorn, guest.name)
    members.merge_guest(guest, astrid)
    assert [personal_data.download(player)["following"] for player in (astrid, bjorn)] == [["Bjorn"], ["Astrid"]]
    members.delete_account(astrid)
    assert not Follow.objects.exists()


def test_following_does_not_keep_an_idle_guest():
    idle, playing, astrid = create_guest(), create_guest(), member("Astrid")
    Match(playing)
    follows(astrid, idle.name, playing.name)
    Player.objects.filter(pk__in=[idle.pk, playing.pk]).update(kept_until=timezone.now())
    following.clear_idle_guests(10)
    clearing._clear_together([idle.pk, playing.pk])
    assert [name for name, _online, _game in followed(astrid)] == [playing.name]
    assert not Player.objects.filter(pk=idle.pk).exists()


def test_the_score_counts_the_finished_games_that_the_reader_may_see(client):
    astrid, bjorn = member("Astrid"), member("Bjorn")
    for winner, loser in [(astrid, bjorn), (astrid, bjorn), (bjorn, astrid), (astrid, member("Cnut"))]:
        won(winner, loser)
    Match(astrid, bjorn).play(*SHUFFLE[:2]).agree("draw", "attackers")
    Match(astrid, bjorn).act("attackers", "abort")
    Match.under(Policy(watchers=PLAYERS), astrid, bjorn).play(*SHUFFLE[:2]).act("attackers", "resign")
    route = "/api/v1/players/astrid/score/Bjorn"
    assert client.get(route).json() == {"win": 2, "draw": 1, "loss": 1}
    assert program(astrid).get(route).json() == {"win": 2, "draw": 1, "loss": 2}
    for page in (f"/games/{Match(astrid, bjorn).id}", "/players/Astrid?opponent=Bjorn"):
        assert "Astrid 2½\N{EN DASH}1½ Bjorn" in client.get(page).text


def test_half_a_point_has_no_zero():
    assert Score(None, None, {"win": 0, "draw": 1, "loss": 0}).points == "½\N{EN DASH}½"
    assert Score(None, None, {"win": 0, "draw": 0, "loss": 3}).points == "0\N{EN DASH}3"


def watched(client, **filters):
    page = client.get("/api/v1/watch", filters).json()
    ids = [game["id"] for game in page["items"]]
    return ids + (watched(client, **filters | {"cursor": page["next"]}) if page["next"] else [])


def test_every_game_in_progress_is_found_though_nobody_is_at_it(client, time):
    astrid = member("Astrid")
    live, slow, untimed = Match(clock=MINUTE), Match(None, astrid, clock={"days": 3}), Match(variant="tablut")
    house = Match(rules={"escape": "edge"}, position="/3t3/7/7/t2K2t/7/7/3t3/", turn="defenders")
    alone = [Match(opponent="master"), Match(opponent="master", side="defenders"), Match(opponent="local")]
    Match(joined=False), won(None, None), Match.under(Policy(watchers=PLAYERS))
    time.passes(minutes=1)

    def ids(*matches):
        return [match.id for match in reversed(matches)]

    assert watched(client) == ids(live, slow, untimed, house, *alone)
    assert watched(client, kind="live") == ids(live)
    assert watched(client, kind="slow") == ids(slow, untimed, house)
    assert watched(client, kind="alone") == ids(*alone)
    assert watched(client, kind="people", variant="tablut") == ids(untimed)
    follows(bjorn := member("Bjorn"), "Astrid")
    assert (watched(program(bjorn), kind="followed"), watched(client, kind="followed")) == (ids(slow), [])
    assert [card.table.game.id for card in client.get("/watch").context["cards"]] == ids(live, slow, untimed, house)
    assert answer(client.get("/api/v1/watch?kind=best")) == (400, "bad_filter")


def test_the_pages_of_games_miss_none(client):
    made = [Match().id for _game in range(45)]
    assert watched(client) == made[::-1]
