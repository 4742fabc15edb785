import pytest

from accounts.guests import create_guest
from accounts.models import Token
from accounts.tokens import issue_token, token_owner

pytestmark = pytest.mark.django_db


def test_a_clash_of_names_makes_a_longer_one(monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda limit: 0)
    assert [create_guest().name for _ in range(2)] == ["Guest-1000", "Guest-10000"]


def test_a_token_opens_its_player_and_is_not_stored():
    guest = create_guest()
    token = issue_token(guest)
    assert (token_owner(token), token_owner(token[:-1])) == (guest, None)
    assert token not in str(Token.objects.values().get())
