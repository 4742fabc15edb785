"""Names in the alphabets of the site's languages."""

import unicodedata

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.test import Client

from accounts.models import Player
from tests.games.play.match import Match, member, won
from tests.limits.asking import program

pytestmark = pytest.mark.django_db

PASSWORD = "a long saga"


def signing_up(name, browser=None):
    response = (browser or Client()).post("/account/signup/", {"username": name, "password1": PASSWORD})
    return "" if response.status_code == 302 else response.context["form"].errors["username"][0]


@pytest.mark.parametrize("name", ["Bjørn", "Åsa", "Þórður", "Jürgen_Weiß", "Æsir-7", "İpek", "Ánte"])
def test_a_name_works_in_any_case_and_either_way_of_typing_it(name):
    browser = Client()
    assert signing_up(unicodedata.normalize("NFD", name), browser) == ""
    player = Player.objects.get(name=name)
    for typed in (name.upper(), name[0] + name[1:].lower(), unicodedata.normalize("NFD", name)):
        assert "taken" in signing_up(typed)
        assert Client().post("/account/login/", {"login": typed, "password": PASSWORD}).status_code == 302
        assert program().get(f"/api/v1/players/{typed}").json()["name"] == name
        assert Match(opponent=typed).table.game.invited == player
    assert name in program().get(f"/api/v1/games/{won(player, member('Astrid')).id}/export").text
    assert browser.get("/account/data")["Content-Disposition"].isascii()


def test_the_database_keeps_names_unique_in_any_case():
    member("Þór")
    with pytest.raises(IntegrityError):
        member("þÓR")


@pytest.mark.parametrize(
    "name",
    ["lvar", "1var", "Bjom", "Bj0rn", "\N{CYRILLIC CAPITAL LETTER VE}jorn", "K\N{LATIN SMALL LETTER DOTLESS I}m"],
)
def test_a_name_that_looks_like_another_is_refused(name):
    for taken in ("Ivar", "Bjorn", "Kim"):
        member(taken)
    assert signing_up(name)


def test_names_that_differ_to_the_eye_are_not():
    assert [signing_up(name) for name in ("Bjorn", "Bjørn", "Björn", "Mila", "Mia", "Asa", "Åsa", "Ása")] == [""] * 8


@pytest.mark.parametrize("name", ["Ádmin", "Mäster", "Güest-1", "Ｍaster", "Ola\u200b", "Ola×2"])  # noqa: RUF001
def test_the_site_s_own_names_and_odd_signs_are_refused(name):
    assert signing_up(name)


def test_wrong_passwords_are_counted_for_a_name_however_it_is_typed():
    member("Åsa", PASSWORD)
    for typed in ["A\u030asa", "ÅSA"] * 5:
        Client().post("/account/login/", {"login": typed, "password": "wrong"})
    assert "too many wrong" in Client().post("/account/login/", {"login": "Åsa", "password": PASSWORD}).text


def test_a_new_host_s_name_is_checked_too():
    member("Ivar")
    for name in ("IVAR", "lvar"):
        with pytest.raises(ValidationError):
            Player.objects.create_superuser(name, PASSWORD)
