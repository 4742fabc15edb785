import pytest

from accounts import blocks
from accounts.guests import create_guest
from games.play import actions
from games.play.messages import PlainAction
from tests.games.play.match import Match, member, refused, won

pytestmark = pytest.mark.django_db


@pytest.fixture
def pair():
    return member("Astrid"), member("Bjorn")


def test_a_challenge_seats_only_the_member_it_names(pair):
    match = Match(pair[0], opponent="  bJORN ", rated=True)
    assert match.state["invited"] == "Bjorn"
    with match.refuses("seat_taken"):
        actions.join_game(match.id, member("Third"))
    assert actions.join_game(match.id, pair[1]).is_playing


def test_the_challenged_member_can_decline(pair):
    match = Match(pair[0], opponent="Bjorn")
    actions.act(match.id, pair[1].pk, PlainAction(type="abort"))
    assert match.outcome == (None, "aborted")


def test_nobody_challenges_themself_a_guest_or_nobody(pair):
    for name in ("astrid", create_guest().name, "Nobody"):
        with refused("bad_opponent"):
            Match(pair[0], opponent=name)


@pytest.mark.parametrize("blocker", [0, 1])
def test_a_block_ends_challenges_invitations_and_rematches_both_ways(pair, blocker):
    played, challenge, invitation = won(*pair), Match(pair[0], opponent="Bjorn"), Match(pair[0], joined=False)
    blocks.block(pair[blocker], pair[1 - blocker])
    assert challenge.outcome == (None, "aborted")
    with refused("blocked"):
        Match(pair[0], opponent="Bjorn")
    with refused("blocked"):
        actions.join_game(invitation.id, pair[1])
    with refused("blocked"):
        played.act("attackers", "offer", kind="rematch")
    blocks.unblock(pair[blocker], pair[1 - blocker])
    assert Match(pair[0], opponent="Bjorn").state["status"] == "waiting"
