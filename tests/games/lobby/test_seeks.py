import json
from functools import partial

import pytest
from django.db import IntegrityError, transaction

from accounts import blocks
from accounts.guests import create_guest
from accounts.refusal import Refusal
from games.live.messages import parse_frame
from games.lobby import actions, queries, visits
from games.lobby.matching import pair_seeks
from games.lobby.messages import LOBBY_ACTION
from games.lobby.models import Placement, Seek
from games.play.models import Game
from tests.boards import MINUTE, SHUFFLE
from tests.games.play.match import Match, member, race, refused

pytestmark = pytest.mark.django_db
really_at_once = pytest.mark.django_db(transaction=True)

DAYS = {"days": 3}


def send(player, type, **fields):
    actions.act(player.pk, parse_frame(LOBBY_ACTION, json.dumps({"type": type, **fields})))


def seek(player=None, clock=MINUTE, **fields):
    player = player or create_guest()
    send(player, "seek", **{"variants": ["brandubh"], "clocks": [clock]} | fields)
    return player


def news(player):
    return queries.news_for([player.pk])[player.pk]


def paired(player):
    """Pairs, and gives the player's newest game from the lobby."""
    pair_seeks()
    placement = player.placements.order_by("pk").last()
    return placement and Match.of(placement.game_id)


def test_two_seeks_become_a_game_that_is_aborted_without_a_first_move(time):
    first, second = seek(member("Astrid"), rated=True), seek(member("Bjorn"), rated=None)
    match = paired(first)
    assert (match.state["rated"], match.state["clock"], Seek.objects.count()) == (True, MINUTE, 0)
    assert news(second)["new_games"] == [{"game": match.id, "live": True}]
    time.passes(seconds=29)
    match.play("d2-e2")
    time.passes(seconds=30)
    assert (match.sweep(), match.state["rating_changes"]) == ((None, "aborted"), None)


def test_a_live_seek_lapses_15_seconds_after_its_owner_and_a_slow_one_waits(time):
    here, gone, away = seek(variants=["tablut"]), seek(), seek(clock=DAYS)
    time.passes(seconds=14)
    visits.keep_present([here.pk])
    time.passes(seconds=2)
    assert paired(seek()) is None
    assert [len(news(player)["own_seeks"]) for player in (here, gone, away)] == [1, 0, 1]
    time.passes(days=100)
    match = paired(seek(clock=DAYS))
    assert news(away)["new_games"] == [{"game": match.id, "live": False}]
    time.passes(days=2, hours=23)
    assert match.sweep() is None


@pytest.mark.parametrize(
    ("fields", "code", "cause"),
    [
        ({"variants": []}, "bad_request", "variants"),
        ({"variants": ["chess"]}, "unknown_variant", "chess"),
        ({"clocks": []}, "bad_request", "clocks"),
        ({"clocks": [{"days": 99}]}, "bad_clock", "14 days"),
        ({"rated": True}, "cannot_rate", "members"),
    ],
)
def test_a_bad_seek_names_its_cause_and_leaves_the_standing_one(fields, code, cause):
    player = seek()
    standing = news(player)
    with pytest.raises(Refusal, match=cause) as refusal:
        seek(player, **fields)
    assert (refusal.value.code, news(player)) == (code, standing)


def test_one_click_accepts_a_seek_but_not_ones_own_or_a_blockers():
    owner, blocked, taker = seek(), create_guest(), create_guest()
    seek_id = owner.seeks.get().pk
    blocks.block(owner, blocked)
    assert paired(seek(blocked)) is None
    with refused("own_seek"):
        send(owner, "accept", seek=seek_id)
    with refused("seek_gone"):
        send(blocked, "accept", seek=seek_id)
    send(taker, "accept", seek=seek_id)
    assert owner.placements.get().game == taker.placements.get().game


def test_a_seeker_playing_the_computer_is_asked_first():
    busy = seek(Match(opponent="apprentice").player("attackers"))
    other = seek()
    assert (paired(busy), news(busy)["found"], news(other)["found"]) == (None, True, False)
    assert paired(seek(variants=["brandubh", "tablut"])) is None
    send(other, "confirm")
    assert paired(busy) is None
    send(busy, "confirm")
    assert paired(busy).id == paired(other).id


def test_an_unanswered_question_drops_that_seek_and_frees_the_other(time):
    busy, other = seek(Match(opponent="apprentice").player("attackers")), seek()
    pair_seeks()
    time.passes(seconds=10)
    visits.keep_present([busy.pk, other.pk])
    time.passes(seconds=5)
    with refused("seek_gone"):
        send(busy, "confirm")
    assert paired(seek()).table.sides_of(other.pk)
    assert not busy.seeks.exists()


def test_accepting_a_seek_that_is_then_withdrawn_leaves_ones_own_as_it_was():
    busy, other = seek(Match(opponent="apprentice").player("attackers")), seek(variants=["tablut"])
    before = news(other)
    send(other, "accept", seek=busy.seeks.get().pk)
    send(busy, "cancel")
    assert (paired(seek()), news(other)) == (None, before)


@really_at_once
def test_a_real_time_game_with_a_person_ends_a_live_seek_and_other_games_do_not():
    player = seek(seek(clock=DAYS))
    Match(player, opponent="master", clock=MINUTE)
    Match(player, clock=DAYS)
    assert player.seeks.count() == 2
    Match(player, clock=MINUTE)
    assert not player.seeks.get().is_live


def side_dealt(player, ending):
    seek()
    match = paired(seek(player))
    [side] = match.table.sides_of(player.pk)
    match.act(side, ending)
    return side


def test_sides_alternate():
    player = create_guest()
    sides = [side_dealt(player, "resign") for _ in range(6)]
    assert sides == sides[:2] * 3
    assert sides[0] != sides[1]


def test_scenario_21_an_abort_does_not_advance_the_alternation():
    player = create_guest()
    sides = [side_dealt(player, ending) for ending in ["abort"] * 6 + ["resign", "abort", "abort", "resign"]]
    assert len(set(sides[:7])) == len(set(sides[7:])) == 1
    assert sides[6] != sides[7]


@pytest.mark.parametrize("clock", [DAYS, {"initial_s": 86400 * 6, "increment_s": 36000}])
def test_scenario_15_a_correspondence_game_cannot_be_claimed(time, clock):
    match = Match(clock=clock).play(*SHUFFLE[:2])
    time.passes(days=2, hours=23)
    assert match.state["presence"]["claim_in_ms"] is None
    with match.refuses("cannot_claim"):
        match.act("defenders", "claim", result="win")


@pytest.mark.parametrize(("clock", "hours"), [(DAYS, 72), ({"initial_s": 86400 * 6, "increment_s": 36000}, 106)])
def test_days_a_move_start_afresh_and_a_bank_runs_down(time, clock, hours):
    match = Match(clock=clock).play(*SHUFFLE[:2])
    time.passes(days=2)
    assert match.play(SHUFFLE[2]).seconds[0] == hours * 3600
    time.passes(days=7)
    assert match.sweep() == ("attackers", "timeout")


@really_at_once
def test_scenario_15_nor_can_it_be_claimed_as_the_absent_player_returns(time):
    match = Match(clock=DAYS).play(*SHUFFLE[:2])
    time.passes(days=2)
    claim = partial(match.act, "defenders", "claim", result="win")
    *claims, _ = race(claim, claim, partial(match.play, SHUFFLE[2]))
    assert ([each.code for each in claims], match.outcome, match.state["ply"]) == (["cannot_claim"] * 2, None, 3)


@really_at_once
def test_scenario_21_nor_do_aborts_and_pairings_that_race():
    player, sides = create_guest(), set()
    for _ in range(6):
        seek()
        seek(player)
        race(pair_seeks, pair_seeks)
        match = paired(player)
        [side] = match.table.sides_of(player.pk)
        sides.add(side)
        race(partial(match.act, side, "abort"), partial(match.act, match.table.other(side), "abort"), pair_seeks)
    assert (len(sides), player.seats.count()) == (1, 6)


@really_at_once
def test_scenario_16_one_account_on_two_devices_never_meets_itself():
    player = create_guest()
    for _ in range(5):
        mixed = partial(seek, player, clocks=[DAYS, MINUTE])
        race(mixed, mixed, partial(seek, player, DAYS), pair_seeks, pair_seeks)
        assert (paired(player), player.seeks.count()) == (None, 2)


def test_scenarios_16_and_17_are_backed_by_constraints():
    seek()
    placement = paired(seek()).table.player("attackers").placements.get()
    other_game = Match().table.game
    twins = [{"game": placement.game, "seek_id": None}, {"game": other_game, "seek_id": placement.seek_id}]
    for twin in twins:
        with pytest.raises(IntegrityError), transaction.atomic():
            Placement.objects.create(player=placement.player, side_index=0, created_at=placement.created_at, **twin)


@really_at_once
def test_scenario_17_servers_that_pair_at_once_use_each_seek_once():
    players = [seek() for _ in range(20)]
    race(*[pair_seeks] * 4)
    assert (Game.objects.count(), [player.seats.count() for player in players]) == (10, [1] * 20)


@really_at_once
def test_scenario_17_two_clicks_and_a_pairing_on_one_seek_make_one_game():
    for _ in range(8):
        owner, rival = seek(), seek()
        clicks = [partial(send, create_guest(), "accept", seek=owner.seeks.get().pk) for _ in range(2)]
        race(*clicks, pair_seeks)
        assert owner.seats.count() == 1
        send(rival, "cancel")
