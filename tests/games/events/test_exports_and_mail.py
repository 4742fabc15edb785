"""What leaves the site: files and mail. People's own words stay text in both."""

import csv
import io

import pytest
from allauth.account.models import EmailAddress

from games.events import background, notices
from games.notices.models import MutedTopic
from tests.games.events.meeting import NAMES, Meeting, named
from tests.games.jobs.stepping import run_due
from tests.limits.asking import program

pytestmark = pytest.mark.django_db


def test_the_table_is_csv_in_which_no_name_is_a_formula():
    meeting = Meeting(2, started=False, name='=HYPERLINK("x");@Þing, 1')
    meeting.does("-A1", "join")
    meeting.does("Olga", "start")
    meeting.play_out()
    text = program().get(f"/api/v1/events/{meeting.id}/table").content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [(row["name"], row["points"], row["place"]) for row in rows] == [
        ("'-A1", "2", "1"),
        ("Astrid", "1", "2"),
        ("Bjorn", "0", "3"),
    ]
    assert (rows[0]["event"], rows[0]["sonneborn_berger"]) == ("'=HYPERLINK(\"x\");'@Þing, 1", "1")


@pytest.mark.django_db(transaction=True)  # An export is read in other threads.
@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
def test_the_games_are_exported_with_their_event_and_round(monkeypatch):
    meeting = Meeting(3, name="Cup [1]", legs=2)
    ids = [game["id"] for game in meeting.play_out()["games"]]
    text = b"".join(program().get(f"/api/v1/events/{meeting.id}/export")).decode()
    assert (text.count("[event:Cup &#91;1&#93;]"), text.count("[round:3.2]")) == (6, 1)
    monkeypatch.setattr("games.events.api.GAMES_A_PAGE", 4)
    first = program().get(f"/api/v1/events/{meeting.id}/games").json()
    second = program().get(f"/api/v1/events/{meeting.id}/games?cursor={first['next']}").json()
    assert ([game["id"] for game in first["items"] + second["items"]], second["next"]) == (ids, None)


def test_a_reader_can_ask_for_fewer_games():
    meeting = Meeting(4)
    meeting.play_games()
    meeting.read()
    astrid = program(named("Astrid"))
    asked = {
        games: astrid.get(f"/api/v1/events/{meeting.id}?games={games}") for games in ("all", "playing", "mine", "none")
    }
    assert [len(response.json()["games"]) for response in asked.values()] == [4, 2, 2, 0]


@pytest.fixture
def letters(mailbox, time, monkeypatch):
    """Runs the jobs once the wait for mail is over. Returns Astrid's new letters."""
    monkeypatch.delitem(background.runner.KINDS, background.JOB)  # These tests run the director themselves.
    EmailAddress.objects.create(user=named(NAMES[0]), email="astrid@example.org", verified=True, primary=True)

    def new():
        had = len(mailbox.letters)
        time.passes(minutes=2)
        run_due()
        return mailbox.letters[had:]

    return new


def subjects(letters):
    return [letter["Subject"].removeprefix("[Hnefatafl] ") for letter in letters]


def test_an_invitation_a_round_an_announcement_and_the_result_are_mailed(letters):
    meeting = Meeting(name="<b>Cup</b>\r\nBcc: x@example.org", invited=["Astrid"], clock={"days": 3})
    name = "<b>Cup</b> Bcc: x@example.org"
    assert subjects(letters()) == [f"You are invited to {name}."]
    for player, type in (("Astrid", "join"), ("Bjorn", "join"), ("Olga", "start")):
        meeting.does(player, type)
    assert subjects(letters()) == [f"{name}: your games have begun."]
    meeting.does("Olga", "announce", text="<i>Skål</i> & %(name)s")
    [letter] = letters()
    assert (letter.get_content_type(), letter["Bcc"]) == ("text/plain", None)
    assert "<i>Skål</i> & %(name)s" in letter.get_content()
    assert f"/events/{meeting.id}" in letter.get_content()
    meeting.play_out()
    assert subjects(letters()) == [f"{name} is over. Your place: 1 of 2."]


def test_no_mail_goes_to_a_player_who_came_by_herself_or_muted_the_topic(letters):
    meeting = Meeting(2, first_move_s=600)
    program(named("Astrid")).get(f"/api/v1/games/{meeting.running[0].id}")
    assert letters() == []
    MutedTopic.objects.create(player=named("Astrid"), topic="events")
    meeting.does("Olga", "announce", text="Hello")
    meeting.play_out()
    assert subjects(letters()) == ["Yule cup is over. Your place: 1 of 2."]


def test_an_official_cannot_flood_a_mailbox(letters):
    meeting = Meeting(1, started=False)
    for number in range(notices.MOST_MAILS_A_DAY + 2):
        meeting.does("Olga", "announce", text=str(number))
    assert len(letters()) == notices.MOST_MAILS_A_DAY
