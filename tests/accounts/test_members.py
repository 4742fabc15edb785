import io
import re

import pytest
from django.core.management import call_command
from django.test import Client

from accounts import rates
from accounts.models import Player, Report
from accounts.tokens import token_owner
from tests.boards import SHUFFLE
from tests.frontend.test_pages import start
from tests.games.play.match import Match, member, refused, won

pytestmark = pytest.mark.django_db

PASSWORD = "four ravens flying"


def sign_up(client, name):
    return client.post("/account/signup/", {"username": name, "password1": PASSWORD})


def sign_in(client, name, password=PASSWORD):
    return client.post("/account/login/", {"login": name, "password": password})


def who(client):
    return getattr(client.get("/").context["user"], "name", None)


def signed_in(name):
    player, client = member(name, PASSWORD), Client()
    sign_in(client, name)
    return player, client


def test_sign_up_out_and_in_by_any_case_and_change_the_password(client):
    sign_up(client, " Astrid ")
    assert who(client) == "Astrid"
    change = {"oldpassword": PASSWORD, "password1": "a new long phrase", "password2": "a new long phrase"}
    client.post("/account/password/change/", change)
    client.post("/account/logout/")
    sign_in(client, "Astrid")
    assert who(client) is None
    sign_in(client, " aSTRID ", "a new long phrase")
    assert who(client) == "Astrid"


@pytest.mark.parametrize(
    "name",
    [
        *["ASTRID", "Guest-4821", "guest4821", "Gu3st_1", "MASTER", "Master_2", "Ma5ter", "Joumeyman", "App-rentice"],
        *["friend", "Deleted-7", "M\u0430ster", "<b>", "a b", "x", "x" * 21, "1st", "a\0b"],
    ],
)
def test_a_name_that_is_taken_or_could_pass_for_another_is_refused(client, name):
    member("Astrid")
    assert "username" in sign_up(client, name).context["form"].errors


@pytest.mark.parametrize("name", ["Mastermind", "Bo", "Hostile_7", "friendly-Al"])
def test_a_name_that_only_begins_like_a_reserved_one_is_free(client, name):
    sign_up(client, name)
    assert who(client) == name


def test_a_guest_who_signs_up_in_mid_game_keeps_the_seat(client):
    match = start(client, "computer").play(*SHUFFLE)
    version = match.state["version"]
    sign_up(client, "Astrid")
    assert match.state["players"]["attackers"] == {"name": "Astrid", "kind": "member"}
    assert match.state["version"] > version
    assert client.get(f"/games/{match.id}").context["own_sides"] == ["attackers"]


@pytest.mark.parametrize("adopt", [True, False])
def test_signing_in_asks_about_the_guests_games_and_never_fills_both_seats(client, adopt):
    astrid, running = member("Astrid", PASSWORD), start(client, "computer")
    guest = running.player("attackers")
    finished, between = won(guest, member("Bjorn")), [Match(guest, astrid), won(guest, astrid)]
    question = sign_in(client, "Astrid").url
    assert guest.name in client.get(question).text
    assert running.player("attackers") == guest
    assert client.post(question, {"guest": guest.pk} | ({"adopt": ""} if adopt else {})).url == "/"
    client.post(question, {"guest": guest.pk, "adopt": ""})
    owner = astrid if adopt else guest
    assert [match.player("attackers") for match in (running, finished, *between)] == [owner, owner, guest, guest]
    assert sum(tally.win for tally in astrid.tallies.all()) == adopt
    assert finished.table.seats["defenders"].opponent == owner


def test_a_token_is_shown_once_and_can_be_revoked_by_its_owner_alone():
    (astrid, client), (_, other) = signed_in("Astrid"), signed_in("Bjorn")
    token = client.post("/account/tokens", {"label": "<i>bot</i>"}, follow=True).context["token"]
    page = client.get("/account/tokens").text
    assert (token in page, "&lt;i&gt;bot" in page) == (False, True)
    revoke = {"revoke": astrid.tokens.get().pk}
    other.post("/account/tokens", revoke)
    assert token_owner(token) == astrid
    client.post("/account/tokens", revoke)
    assert token_owner(token) is None


def test_without_mail_the_host_resets_a_password():
    _, client = signed_in("Astrid")
    assert "reset_password" in client.get("/account/password/reset/").text
    call_command("reset_password", "astrid", stdout=(printed := io.StringIO()))
    assert who(client) is None
    sign_in(client, "Astrid", printed.getvalue().splitlines()[-1])
    assert who(client) == "Astrid"


def test_a_download_holds_the_members_games_and_only_their_own_chat():
    astrid, client = signed_in("Astrid")
    match = won(astrid, member("Bjorn"), rated=True)
    match.act("attackers", "chat", text="Mine")
    match.act("defenders", "chat", text="Theirs")
    data = client.get("/account/data").json()
    assert (data["games"][0]["moves"], data["ratings"]["brandubh"]["games"]) == (SHUFFLE[:2], 1)
    assert [line["text"] for line in data["chat"]] == ["Mine"]
    assert Client().get("/account/data").status_code == 302


def test_deleting_an_account_leaves_the_opponents_games_whole():
    (astrid, client), bjorn = signed_in("Astrid"), member("Bjorn")
    finished, running = won(astrid, bjorn, rated=True), Match(astrid, bjorn, rated=True).play(*SHUFFLE)
    challenge = Match(bjorn, opponent="Astrid")
    finished.act("attackers", "chat", text="I am Astrid")
    assert "not your password" in client.post("/account/delete", {"password": "wrong"}).text
    client.post("/account/delete", {"password": PASSWORD})
    assert (running.outcome, challenge.outcome) == (("defenders", "resignation"), (None, "aborted"))
    assert (len(finished.state["moves"]), bjorn.ratings.get().games, astrid.ratings.count()) == (2, 2, 0)
    assert "Astrid" not in client.get(f"/games/{finished.id}").text + client.get("/players/Bjorn").text
    assert not finished.table.seats["attackers"].chat_lines.exists()
    sign_up(client, "Astrid")
    assert client.get("/api/v1/players/Astrid/games").json()["items"] == []


def test_a_report_reaches_the_admin_where_the_host_closes_the_account():
    (astrid, client), (bjorn, bjorns) = signed_in("Astrid"), signed_in("Bjorn")
    match = Match(astrid, bjorn).play(*SHUFFLE)
    match.act("defenders", "chat", text="<script>rude</script>")
    client.post(f"/players/bjorn/report?game={match.id}", {"text": "See the chat"})
    report = Report.objects.get()
    assert client.get("/admin/accounts/report/").status_code == 302

    Player.objects.create_superuser("Hilda", PASSWORD)
    sign_in(host := Client(), "Hilda")
    for path in (f"accounts/report/{report.pk}/change/", f"play/chatline/?q={match.id}"):
        assert "&lt;script&gt;rude" in host.get(f"/admin/{path}").text
    assert host.get(f"/admin/accounts/player/{bjorn.pk}/change/").status_code == 200
    host.post("/admin/accounts/report/", {"action": "close", "_selected_action": report.pk})
    sign_in(bjorns, "Bjorn")
    assert (who(bjorns), match.outcome) == (None, ("attackers", "resignation"))


def test_a_report_cannot_pull_in_the_chat_of_somebody_elses_game():
    match, (_, client) = Match(), signed_in("Astrid")
    match.act("defenders", "chat", text="Private")
    client.post(f"/players/{match.player('defenders')}/report?game={match.id}", {"text": "Hm"})
    assert Report.objects.get().evidence == ""


def test_a_class_of_40_behind_one_address_signs_up_mistypes_and_signs_in():
    for pupil in range(40):
        sign_up(Client(), f"Pupil{pupil}")
        for password in ("oops", "oops again", PASSWORD):
            response = sign_in(Client(), f"pupil{pupil}", password)
        assert response.status_code == 302


def test_guessing_one_members_password_is_stopped(client):
    member("Astrid", PASSWORD)
    for name in ["Astrid", "ASTRID "] * 5:
        sign_in(client, name, "guess")
    assert re.search("too many wrong passwords", sign_in(client, "Astrid").text)


@pytest.mark.parametrize("rate", ["chat", "seek", "challenge"])
def test_a_players_allowance_runs_out_unless_limits_are_off(rate, settings, client):
    match, _ = Match(), member("Astrid")
    player = match.player("attackers")
    client.force_login(player)
    route, body = {
        "chat": (f"games/{match.id}/actions", {"type": "chat", "text": "Hi"}),
        "seek": ("lobby/actions", {"type": "seek", "variants": ["tablut"], "clocks": [None]}),
        "challenge": ("games", {"variant": "tablut", "opponent": "Astrid"}),
    }[rate]

    def status():
        return client.post(f"/api/v1/{route}", body, content_type="application/json").status_code

    allowed = rates.RATES[rate].limit.amount
    assert [status() for _ in range(allowed + 1)] == [200] * allowed + [429]
    with refused("rate_limited"):
        rates.RATES[rate].spend(player.pk)
    rates.RATES[rate].spend(match.player("defenders").pk)
    settings.RATE_LIMITS = False
    assert status() == 200


def test_a_request_that_signing_in_overtook_does_not_sign_out_again(client, settings):
    client.cookies[settings.SESSION_COOKIE_NAME] = "a-key-that-has-been-replaced"
    assert settings.SESSION_COOKIE_NAME not in client.get("/api/v1/lobby").cookies
