import pytest
from django.test import Client

from accounts.models import Player
from tests.games.classes.school import browser_of

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("kind", ["privacy", "imprint"])
def test_a_host_s_text_shows_as_text_in_the_best_language_that_there_is(kind):
    host = browser_of(Player.objects.create_superuser("Sigrun", "a long saga"))
    assert Client().get(f"/{kind}").status_code == 200
    for language, text in {"": "<b>For all</b>", "de": "Auf Deutsch"}.items():
        host.post("/admin/accounts/legaltext/add/", {"kind": kind, "language": language, "text": text})
    assert "Auf Deutsch" in Client().get(f"/{kind}", headers={"Accept-Language": "de"}).text
    assert "&lt;b&gt;For all" in Client().get(f"/{kind}", headers={"Accept-Language": "sv"}).text
