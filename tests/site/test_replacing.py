"""Neither a backup nor a restore loses what it takes the place of."""

import re
import shutil
import sqlite3
import stat
from contextlib import closing
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.utils import timezone

from accounts import access
from accounts.guests import create_guest
from games.play.models import Heartbeat
from hnefatafl_site.backups import location, restoring
from hnefatafl_site.serving import startup
from tests.site.commands import FORMAT_1, inside, names, names_after_restoring, run, succeeds
from tests.site.visits import only_line

pytestmark = pytest.mark.usefixtures("any_database")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "Mon.backup"


def is_served(site, days_ago=0):
    with inside(site):
        Heartbeat.objects.update_or_create(pk=1, defaults={"beat_at": timezone.now() - timedelta(days=days_ago)})


def sql(site, *statements):
    with inside(site), connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
        return cursor.fetchall() if cursor.description else None


def refusal(site, file, **variables):
    kept = file.read_bytes()
    said = only_line(run(site, "backup", file, **variables))
    assert ([*file.parent.iterdir()], file.read_bytes()) == ([file], kept)
    return said


def rows_set_aside(site, said, table):
    if schema := re.search(r"schema (\w+)", said):
        return sql(site, f"SELECT count(*) FROM {schema[1]}.{table}")[0][0]
    with closing(sqlite3.connect(re.search(r"saved in (\S+)\.", said)[1])) as saved:
        return saved.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def test_a_backup_of_another_site_stays(new_site, file):
    shutil.copy(FORMAT_1, file)
    assert "a backup of another site" in refusal(new_site(), file)


@pytest.mark.server
def test_a_stopped_site_replaces_its_own_backups_again_and_again(new_site, file):
    site = new_site()
    is_served(site, days_ago=30)
    succeeds(site, "backup", file)
    succeeds(site, "backup", file)
    site.add_members("Ragna")
    succeeds(site, "backup", file)
    assert "Ragna" in names(file)


@pytest.mark.parametrize("change", [is_served, lambda site: site.add_members("Ragna")], ids=["served", "commanded"])
def test_an_old_copy_of_the_database_does_not_replace_a_later_backup(new_site, file, change):
    site, old_copy = new_site(None), new_site(None)
    is_served(site, days_ago=1)
    shutil.copy(site.folder / "hnefatafl.sqlite3", old_copy.folder)
    change(site)
    succeeds(site, "backup", file)
    assert "a later state" in refusal(old_copy, file)
    succeeds(old_copy, "backup", "elsewhere")


def test_a_restored_copy_and_its_original_keep_off_each_others_backups(new_site, file):
    site, copy = new_site(None), new_site()
    succeeds(site, "backup", file)
    succeeds(copy, "restore", file)
    site.add_members("Ragna")
    copy.add_members("Sigrun", "Torunn")
    is_served(copy)
    succeeds(site, "backup", file)
    assert "changes that this database lacks" in refusal(copy, file)
    file.unlink()
    succeeds(copy, "backup", file)
    is_served(site)
    assert "changes that this database lacks" in refusal(site, file)


def test_after_a_move_to_postgres_the_rotation_goes_on_but_not_from_the_file_left_behind(new_site, postgres, file):
    site, on_postgres = new_site(None), {"DATABASE_URL": postgres.new_database()}
    is_served(site, days_ago=1)
    succeeds(site, "backup", file)
    succeeds(site, "restore", file, **on_postgres)
    with inside(site, **on_postgres):
        location.record_serving()
    for name in (file, "Tue.backup", "-"):
        assert "Set DATABASE_URL" in only_line(site.run("backup", name) if name == "-" else run(site, "backup", name))
    succeeds(site, "backup", file, **on_postgres)

    (site.folder / "served-from-postgres").unlink()
    assert "a later state" in refusal(site, file)
    succeeds(site, "backup", "old.backup")


def test_a_backup_without_the_sites_key_does_not_replace_one_that_has_it(new_site, file):
    site = new_site()
    succeeds(site, "restore", shutil.copy(FORMAT_1, file))
    assert "holds the site's secret key" in refusal(site, file, SECRET_KEY="another key")
    succeeds(site, "backup", file)


def test_a_backup_too_damaged_to_tell_whose_it_is_stays(new_site, file):
    file.write_bytes(FORMAT_1.read_bytes()[:600])
    assert "cut short or damaged" in refusal(new_site(), file)


@pytest.mark.server
def test_a_restore_saves_the_site_that_it_replaces_and_leaves_other_tables_alone(new_site):
    site = new_site()
    sql(site, "CREATE TABLE accounts_invoice (sum integer)", "INSERT INTO accounts_invoice VALUES (7)")
    site.add_members("Ragna")
    with inside(site):
        key = (site.folder / "secret_key").read_text()
    said = succeeds(site, "restore", FORMAT_1, "--replace").stdout
    [saved] = site.folder.glob("replaced-*")
    assert (saved.name in said, stat.S_IMODE(saved.stat().st_mode)) == (True, 0o600)

    succeeds(site, "restore", saved, "--replace")
    assert sql(site, "SELECT name FROM accounts_player WHERE kind = 'member'") == [("Ragna",)]
    assert (site.folder / "secret_key").read_text() == key
    assert sql(site, "SELECT * FROM accounts_invoice") == [(7,)]


@pytest.mark.server
def test_a_restore_keeps_whole_the_site_of_a_newer_release(new_site):
    site = new_site()
    sql(
        site,
        "CREATE TABLE play_puzzle (player_id bigint REFERENCES accounts_player (id))",
        "INSERT INTO play_puzzle SELECT min(id) FROM accounts_player",
        "INSERT INTO django_migrations (app, name, applied) VALUES ('play', '9999_later', '2030-01-01')",
    )
    said = succeeds(site, "restore", FORMAT_1, "--replace").stdout
    assert rows_set_aside(site, said, "play_puzzle") == 1
    with inside(site):
        assert "play_puzzle" not in connection.introspection.table_names()


@pytest.mark.server
@pytest.mark.parametrize("table", ["play_move", "accounts_player"])
def test_a_site_that_has_lost_a_table_is_restored_and_the_rest_of_it_is_kept(new_site, table):
    site = new_site()
    site.add_members("Ragna")
    with inside(site):
        cascade = " CASCADE" if connection.vendor == "postgresql" else ""
        with connection.constraint_checks_disabled():
            connection.cursor().execute(f"DROP TABLE {table}{cascade}")
    assert "Add --replace" in only_line(run(site, "restore", FORMAT_1))
    said = succeeds(site, "restore", FORMAT_1, "--replace").stdout
    assert rows_set_aside(site, said, "accounts_token") == 1
    succeeds(site, "backup", "after")
    assert names(site.folder / "after") == names_after_restoring(FORMAT_1)


def test_a_restore_leaves_alone_the_tables_that_every_django_program_has(new_site):
    site = new_site()
    sql(site, "INSERT INTO django_migrations (app, name, applied) VALUES ('blog', '0001_initial', '2030-01-01')")
    assert "with the app blog" in only_line(run(site, "restore", FORMAT_1, "--replace"))


def test_a_restore_does_not_take_another_programs_view_with_it(new_site, postgres):
    site = new_site(postgres)
    site.add_members("Ragna")
    sql(site, "CREATE VIEW club AS SELECT name FROM accounts_player WHERE kind = 'member'")
    assert "view club depends on" in only_line(run(site, "restore", FORMAT_1, "--replace"))
    assert (sql(site, "SELECT * FROM club"), [*site.folder.glob("replaced-*")]) == ([("Ragna",)], [])


def test_a_private_site_stays_closed_whichever_side_of_the_restore_it_is_on(new_site, file):
    site, elsewhere = new_site(), new_site()
    assert "does not say whether its site was private" in succeeds(site, "restore", FORMAT_1).stdout
    succeeds(site, "backup", file, HNEFATAFL_ACCESS_CODE="huginn")
    for backup in (file, FORMAT_1):
        assert "stays closed" in succeeds(elsewhere, "restore", backup, "--replace").stdout
        with inside(elsewhere):
            assert access.stored_digest()


def test_a_server_is_noticed_though_its_database_is_too_damaged_for_a_heartbeat(new_site):
    site = new_site(None)
    (site.folder / "hnefatafl.sqlite3").write_text("not a database" * 100)
    with inside(site), startup.serving():
        assert "The site is running" in only_line(run(site, "restore", FORMAT_1, "--replace"))


def test_a_migration_that_rebuilds_a_table_gives_out_no_id_again(new_site):
    site = new_site(None)
    with inside(site):
        cleared = create_guest().pk
        connection.cursor().execute("DELETE FROM accounts_player WHERE id = %s", [cleared])
    succeeds(site, "migrate", "accounts", "0001", "--verbosity=0")
    succeeds(site, "migrate", "--verbosity=0")
    with inside(site):
        assert create_guest().pk > cleared


@pytest.mark.django_db
@pytest.mark.parametrize(("beats_after_s", "is_found"), [(29, True), (40, False)])
def test_a_restore_waits_for_a_sleeping_server_s_next_beat(time, monkeypatch, beats_after_s, is_found):
    def wait(seconds):
        time.passes(seconds=seconds)
        if time.now >= began_at + timedelta(seconds=beats_after_s):
            Heartbeat.objects.update(beat_at=time.now)

    began_at = time.now
    Heartbeat.objects.create(pk=1, beat_at=began_at, nap_began_at=began_at)
    monkeypatch.setattr(restoring, "time", SimpleNamespace(sleep=wait))
    assert restoring._is_served() == is_found
