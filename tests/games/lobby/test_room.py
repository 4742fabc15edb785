"""The lobby's room reads only the players who may have news."""

import pytest

from games.lobby import queries, sharing, visits
from games.lobby.models import Visit
from games.lobby.room import LobbyRoom
from games.lobby.sharing import Shared
from tests.games.live.test_rooms import Watcher
from tests.games.play.match import Match, member

pytestmark = pytest.mark.django_db


@pytest.fixture
def sockets(monkeypatch):
    """Of two players. Another server shares the revision."""
    monkeypatch.setattr(visits, "_held", set())
    monkeypatch.setattr(sharing, "revision", heard(Shared("", fresh_for_s=600, trusted_for_s=600), "abc"))
    both = [Watcher(), Watcher()]
    for socket, name in zip(both, ("Astrid", "Bjorn"), strict=True):
        socket.player_id = member(name).pk
    return both


def heard(shared, value):
    shared.hear("", {"by": "another", "value": value})
    return shared


def read(room, sockets):
    return LobbyRoom.read({room: sockets}).get(room)


def test_players_who_only_wait_cost_no_query(sockets, django_assert_num_queries):
    assert read(room := LobbyRoom(""), sockets).keys() == set(sockets)
    with django_assert_num_queries(0):
        assert read(room, sockets) == {}


def test_a_player_is_read_when_named_and_then_until_their_news_is_gone(sockets):
    read(room := LobbyRoom(""), sockets)
    match, astrid = Match(joined=False, opponent="Astrid"), sockets[0]
    room.apply({"players": [astrid.player_id]})
    assert [news["challenges"][0]["game"] for news, _ in read(room, sockets).values()] == [match.id]
    match.act("attackers", "abort")
    seen = []
    for _ in range(2):
        room.apply({"seeks": True})
        seen.append([news["challenges"] for news, _ in read(room, sockets).values()])
    assert seen == [[[]], []]


def test_a_visit_is_held_until_the_last_socket_closes(sockets):
    read(room := LobbyRoom(""), sockets)
    read(room, sockets[:1])
    assert list(Visit.objects.exclude(held_by=None).values_list("player", flat=True)) == [sockets[0].player_id]


def test_a_shared_roster_saves_the_search_but_shows_no_closed_account(monkeypatch):
    listed, closed, unlisted = (member(name) for name in ("Astrid", "Bjorn", "Cnut"))
    visits.keep_present([listed.pk, closed.pk, unlisted.pk])
    roster = heard(Shared("", fresh_for_s=600, trusted_for_s=600), [[listed.pk, closed.pk], []])
    monkeypatch.setattr(queries, "roster", roster)
    closed.is_active = False
    closed.save()
    assert queries.overview().online == [listed]
