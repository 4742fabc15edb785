"""An import's original and its warnings: on the page, for programs, and when it is deleted."""

import html
import re
from base64 import b64decode
from importlib import import_module

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F
from django.test import Client

from accounts import members, personal_data
from games.jobs.models import Job
from games.records import actions, originals
from games.records.models import Import, Loss, Original
from tests.games.play.match import member
from tests.games.records.reading import results
from tests.games.records.test_keeping import bring
from tests.limits.asking import answer, post, program

pytestmark = pytest.mark.django_db

VARIED = (
    "[attackers:Bjørn]\r\n[variant:brandubh]\r\n1. d2-e2 d3-a3\r\n1b.1.1a. ..... d3-d5\r\n"  # Its variation is illegal.
)
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))


@pytest.fixture
def astrid(client):
    client.force_login(player := member("Astrid"))
    return player


def upload(client, content, name="club.otg"):
    response = client.post("/import", {"file": SimpleUploadedFile(name, content)})
    while job := Import.objects.filter(done__lt=F("total")).first():
        actions.add_results(job, results(job.text))
        client.post(f"/imports/{job.pk}/confirm")
    return response


def download(client, import_id):
    return client.get(f"/api/v1/imports/{import_id}/original")


def test_warnings_are_apart_from_the_games_that_were_left_out(client):
    found = bring(VARIED * 2)
    assert (len(found["games"]), found["problems"]) == (2, [])
    warnings = client.get(f"/api/v1/imports/{found['id']}").json()["warnings"]
    assert [(each["line"], each["game"], each["code"]) for each in warnings] == [
        (4, found["games"][0], "variation"),
        (8, found["games"][1], "variation"),
    ]
    assert f"Line 4, and 1 other:</strong> {warnings[0]['message']}" in client.get(f"/imports/{found['id']}").text


def test_a_game_under_other_rules_says_so_where_it_is_studied(client):
    [game_id] = bring("[rules:dim:7 Ring-me-on-555 tfr:w ks:c cenhe:tT start:/3t3/3t3/3T3/ttTKTtt/3T3/3t3/3t3/]")[
        "games"
    ]
    page = client.get(f"/games/{game_id}/analysis").text
    assert ("(tfr:w)" in page, "Ring-me" in page) == (True, False)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_comes_back_byte_for_byte(client, astrid, encoding):
    page = client.get(upload(client, VARIED.encode(encoding)).url).text
    response = download(client, Import.objects.get().pk)
    assert response.content == VARIED.encode(encoding)
    assert response["Content-Disposition"] == 'attachment; filename="club.otg"'
    assert ("Download original" in page, "Bjørn" in page) == (True, True)
    assert ("read as Windows-1252" in page) == (encoding == "cp1252")


@pytest.mark.parametrize("name", ["Иван", "山田太郎", "Ἀρης 😀😀😀", "Þóra"])
def test_utf_8_is_never_taken_for_anything_else(name):
    text = f"[attackers:{name}]\nd2-e2"
    assert originals.text_of(text.encode()) == (text, [])


def test_the_original_is_its_owners_alone(astrid):
    import_id = bring(VARIED, owner=astrid)["id"]
    assert download(program(astrid), import_id).content == VARIED.encode()
    assert answer(download(program(member("Bjorn")), import_id)) == (403, "not_yours")
    assert answer(download(Client(), import_id)) == (401, "unauthorized")
    assert "Download original" not in Client().get(f"/imports/{import_id}").text


def test_originals_have_limits_in_bytes(astrid, monkeypatch):
    monkeypatch.setattr(actions, "MOST_BYTES", 100)
    monkeypatch.setattr(originals, "MOST_BYTES_KEPT", 2 * len(VARIED.encode()))
    asker = program(astrid)
    assert answer(post(asker, "imports", {"text": "ø" * 51})) == (413, "too_large")
    bring("Dear diary", owner=astrid)
    first, _second = (bring(VARIED, owner=astrid) for _ in range(2))
    assert answer(post(asker, "imports", {"text": VARIED})) == (413, "too_large")
    post(asker, f"imports/{first['id']}/delete")
    assert answer(post(asker, "imports", {"text": VARIED})) == 200


def test_originals_and_warnings_are_in_their_owners_data_and_go_with_them(astrid):
    bring(VARIED, owner=astrid)
    [held] = personal_data.download(astrid)["imports"]
    assert (b64decode(held["original_base64"]), len(held["warnings"])) == (VARIED.encode(), 1)
    assert (Original.objects.count(), Loss.objects.count()) == (1, 1)
    members.delete_account(astrid)
    assert (Original.objects.count(), Loss.objects.count()) == (0, 0)


def test_an_earlier_import_has_an_original_only_if_its_text_was_left(astrid):
    finished, unread = bring(VARIED, owner=astrid)["id"], actions.request_import(astrid, "here", "d2-e2 ø", None).pk
    Original.objects.all().delete()
    import_module("games.records.migrations.0002_originals_losses_jobs").keep_unread_text(apps, None)
    assert download(program(astrid), unread).content == "d2-e2 ø".encode()
    assert answer(download(program(astrid), finished)) == (404, "no_original")


@pytest.mark.parametrize("content", [PNG, bytes(100), b"PK\x03\x04\x14\0\0\0\x08\0\x81\x8d\x90"])
def test_a_binary_file_gets_a_hint_and_makes_no_import(client, content):
    response = upload(client, content)
    assert (response.status_code, "This file is not text" in response.text) == (400, True)
    assert not Import.objects.exists()


def test_the_box_for_mending_keeps_its_games_apart(client, astrid):
    found = bring("Game one\nd2-d9 d3-a3 ---\nd2-c2 d3-a9\n", "brandubh", astrid)
    page = client.get(f"/imports/{found['id']}").text
    text = html.unescape(re.search("<textarea[^>]*>(.*?)</textarea>", page, re.DOTALL)[1])
    mended = bring(text.replace("d9", "e2").replace("a9", "a3").replace("---", ""), "brandubh")
    assert (len(mended["games"]), mended["problems"]) == (2, [])


def test_an_empty_import_is_in_no_list_and_is_cleared_away(client, time, astrid):
    empty, whole = bring("Dear diary", owner=astrid)["id"], bring(VARIED, owner=astrid)["id"]
    unread, failed = (actions.request_import(astrid, "here", VARIED, None).pk for _ in range(2))
    Job.objects.filter(key=failed).update(due_at=None)
    assert set(re.findall(r'href="/imports/(\w+)"', client.get("/import").text)) == {whole, unread, failed}
    assert "cleared away after 8 Jan 2030" in client.get(f"/imports/{empty}").text
    assert actions.clear_empty(10) == 0
    time.passes(days=7, seconds=1)
    assert actions.clear_empty(10) == 1
    assert set(Import.objects.values_list("pk", flat=True)) == {whole, unread, failed}


def test_deleting_its_last_game_on_the_page_deletes_the_import(client, astrid):
    found = bring(VARIED * 2, owner=astrid)
    places = [client.post(f"/games/{game_id}/delete").url for game_id in found["games"]]
    assert places == [f"/imports/{found['id']}", "/import"]
    assert not Original.objects.exists()


def test_games_without_names_are_told_apart(client, astrid):
    found = bring("1. d2-e2 d3-a3\n1. d2-c2 d3-c3\n[event:Final][date:2019]\n1. d2-e2 d3-a3", "brandubh", astrid)
    cards = re.findall("<strong>(.*?)</strong><small>.*?(line .)", client.get(f"/imports/{found['id']}").text)
    assert cards == [("d2-e2 d3-a3", "line 1"), ("d2-c2 d3-c3", "line 2"), ("Final · 2019", "line 3")]
    assert ">d2-e2 d3-a3</a>" in client.get("/import").text
