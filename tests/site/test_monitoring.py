import logging
import re

import pytest
from prometheus_client.parser import text_string_to_metric_families

from hnefatafl_site.serving.logs import PlainFormatter
from tests.rig.program import Program, http_client, seated
from tests.rig.services import Postgres
from tests.rig.waiting import until
from tests.site.visits import become_guest

TOKEN = "only-for-prometheus"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


def scrape(server):
    with http_client(server.url) as prometheus:
        text = prometheus.get("/metrics", headers=BEARER | {"Host": "site:8000"}).raise_for_status().text
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    return {" ".join([sample.name, *sample.labels.values()]): sample.value for sample in samples}


@pytest.mark.parametrize(
    ("token", "sent"), [("", "Bearer "), ("", ""), (TOKEN, ""), (TOKEN, "Bearer wröng"), (TOKEN, f"Basic {TOKEN}")]
)
def test_the_public_finds_no_metrics(client, settings, token, sent):
    settings.METRICS_TOKEN = token
    response = client.get("/metrics", headers={"Authorization": sent})
    assert (response.status_code, response.content) == (404, b"")


@pytest.mark.server
def test_the_token_opens_the_metrics_of_a_private_site_and_nothing_else(new_site):
    server = new_site(HNEFATAFL_METRICS_TOKEN=TOKEN, HNEFATAFL_ACCESS_CODE="raven").serve()
    host = Program.member(server, "Hilda")
    host.create()
    host.create(opponent="local")
    host.create(opponent="apprentice", side="defenders")
    until(lambda: scrape(server)["hnefatafl_searches_waiting"] == 1)
    figures = scrape(server)
    assert (figures["hnefatafl_games_playing"], figures["hnefatafl_engine_ready"]) == (2, 0)
    assert "python_gc_collections_total 0" in figures
    with http_client(server.url) as stranger:
        assert stranger.get("/metrics").status_code == 404
        assert stranger.get("/api/v1/variants", headers=BEARER).status_code == 403


def test_a_scrape_outlives_redis_and_the_database(new_site):
    postgres = Postgres()
    try:
        server = new_site(postgres, HNEFATAFL_METRICS_TOKEN=TOKEN).serve()
        seated(server)
        server.site.redis.stop()
        figures = scrape(server)
        assert (figures["hnefatafl_part_up redis"], figures["hnefatafl_games_playing"]) == (0, 1)
        assert "hnefatafl_searches_waiting" not in figures
        until(lambda: "Pushes._subscribe failed" in server.log)
        assert "Traceback" not in server.log
    finally:
        postgres.close()
    figures = scrape(server)
    assert figures["hnefatafl_part_up database"] == 0
    assert "hnefatafl_games_playing" not in figures


@pytest.mark.parametrize(
    ("said", "logged"),
    [
        ("no postgres://me:p@ss@db/site", "no postgres://me:[hidden]@db/site"),
        ("no redis://:pass@cache:6379/0", "no redis://:[hidden]@cache:6379/0"),
        ("Authorization: Bearer abc.def", "Authorization: Bearer [hidden]"),
        ("token hnef_a-B_c", "token hnef_[hidden]"),
        ("/games/abc?code=raven+wolf&x=1", "/games/abc?code=[hidden]&x=1"),
        ("/login/?next=%2Fguest%2Flink%2F7.abc", "/login/?next=%2Fguest%2Flink%2F[hidden]"),
        ("hnefatafl_0a1b2c=abc; csrftoken=def", "hnefatafl_0a1b2c=[hidden]; csrftoken=[hidden]"),
        ("Key (session_key)=(abc) exists", "Key (session_key)=([hidden]) exists"),
        ("TAFL in hnefatafl_site", "[hidden] in hnefatafl_site"),
        ("Åsa\r\n2030 ERROR\x1b[2J\u2028", "Åsa\\r\n    2030 ERROR\\x1b[2J\\u2028"),
    ],
)
def test_a_record_loses_its_secrets_and_its_control_characters(said, logged):
    record = logging.LogRecord("site", logging.ERROR, "", 0, "%s", (said,), None)
    assert PlainFormatter(["tafl", ""]).format(record).partition("ERROR site: ")[2] == logged


@pytest.mark.server
def test_a_servers_log_tells_what_failed_and_no_secret(new_site):
    mail = "smtp://tafl:mail%2Dsecret@127.0.0.1:1"  # Nothing here sends any.
    site = new_site(HNEFATAFL_ACCESS_CODE="huginn", HNEFATAFL_METRICS_TOKEN=TOKEN, EMAIL_URL=mail)
    server = site.serve()
    program = Program.member(server, "Hilda")
    with http_client(server.url) as browser:
        browser.get("/?code=huginn")
        link = become_guest(browser)
        secrets = [link.split("/")[-1], program.token, "huginn", TOKEN, "mail-secret", *browser.cookies.values()]
        keyed = ["/account/password/reset/key/7-mailed-key/", "/account/confirm-email/mailed-key/"]
        # A refused form is logged with its path, and a strange origin in full.
        for path in [link, *keyed, f"/players/{program.token}/block", "/players/x%0A2030-01-01 forged%1B/block"]:
            assert browser.post(path, headers={"Origin": f"huginn {TOKEN} mail-secret"}).status_code == 403
        site.shell("from django.db import connection; connection.cursor().execute('DROP TABLE django_session')")
        assert browser.get(f"{link}?code=huginn").status_code == 500
    assert "Internal Server Error: /guest/link/[hidden]" in server.log
    assert server.log.count("Forbidden") == 5
    assert [secret for secret in [*secrets, "mailed-key", "\x1b"] if secret in server.log] == []
    assert not re.search("^2030-01-01", server.log, re.MULTILINE)
