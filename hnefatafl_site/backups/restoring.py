"""Puts a backup in the place of whatever the database holds, in one transaction."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from importlib.metadata import version

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.db import DatabaseError, DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState
from django.db.models import F
from django.utils import timezone

from accounts import access
from games.jobs.progress import progress_bar
from games.live.sleep import LONGEST_NAP
from games.play import timings
from games.play.models import Heartbeat, Status
from hnefatafl_site import environment
from hnefatafl_site.backups import archive, damage, overwriting, saving, tables
from hnefatafl_site.backups.replacing import PresentSite
from hnefatafl_site.files import written_whole
from hnefatafl_site.serving import startup


def restore(backup: archive.Reader, *, replace: bool, sign_out: bool, tell: Callable[[str], None]) -> None:
    _check_release(backup)
    key = _key_to_keep(backup.manifest, sign_out=sign_out)
    # A server that starts now waits for the same lock.
    with startup.only_process_migrating():
        damaged = damage.is_damaged()
        if startup.is_served_from_data_dir() or (_is_served_though_damaged() if damaged else _is_served()):
            raise CommandError("The site is running. Stop every `hnefatafl serve`, restore, and start them again.")
        if not replace and damaged:
            raise CommandError("This database is damaged. Add --replace, which moves its files aside.")
        replaced_digest = "" if damaged else access.stored_digest()
        if damaged:
            with _writing_secret_key(key), damage.replacing_file(tell), _changing_tables():
                _fill(backup)
        else:
            present = PresentSite()
            if not replace and present.has_data():
                raise CommandError("This database already has a site. Add --replace, which saves that one first.")
            with _writing_secret_key(key), present.saved(tell), _changing_tables():
                present.remove(tell)
                _fill(backup)
        # An upgrade like any other, and some migrations cannot run inside a transaction.
        startup.migrate_alone()
        overwriting.record_restore(backup.manifest)
        _keep_private(backup.manifest, replaced_digest, tell)


def _keep_private(manifest: archive.Manifest, replaced_digest: str, tell: Callable[[str], None]) -> None:
    """If the backup's site was private, or the one that it replaces."""
    access.keep_private(access.current_digest() or access.stored_digest() or manifest.access_digest or replaced_digest)
    if settings.ACCESS_CODE:
        return
    if access.stored_digest():
        tell("This site is private, and stays closed until you set HNEFATAFL_ACCESS_CODE or run `hnefatafl open_site`.")
    elif manifest.access_digest is None:
        tell("This backup does not say whether its site was private. If it was, set HNEFATAFL_ACCESS_CODE for `serve`.")


@contextmanager
def _changing_tables() -> Iterator[None]:
    # SQLite changes tables inside a transaction only if its checks were turned off before it began.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def _fill(backup: archive.Reader) -> None:
    state = _migrate_to(backup.manifest.migrations)
    _load(backup, state)
    _skip_lost_numbers(backup.manifest, state)


def _check_release(backup: archive.Reader) -> None:
    release, known = backup.manifest.release, MigrationLoader(None).disk_migrations
    if unknown := set(backup.manifest.migrations) - known.keys():
        raise backup.too_new(release, f"migration {'.'.join(max(unknown))}")
    if _numbers(release) > _numbers(version("hnefatafl")):
        raise backup.too_new(release, f"{version('hnefatafl')} installed here")


def _numbers(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", release)[:3]]


def _key_to_keep(manifest: archive.Manifest, *, sign_out: bool) -> str | None:
    """The key that must go into the data directory, if any, for sign-ins to go on working."""
    if manifest.key_digest == archive.key_digest(settings.SECRET_KEY):
        return None
    if manifest.foreign_session and archive.has_signed(settings.SECRET_KEY, manifest.foreign_session):
        return None
    if manifest.secret_key and not environment.variable("SECRET_KEY"):
        return manifest.secret_key
    if sign_out:
        return None
    advice = "Set SECRET_KEY as it was for `serve` then"
    if manifest.secret_key:
        # A backup of a site with no sessions cannot tell whether its key is the site's.
        advice = "If the site ran with this SECRET_KEY, --sign-out loses nothing. Unset SECRET_KEY if it ran with none"
    raise CommandError(
        f"The backup was made with another secret key, which browsers' sign-ins and guests' links need. {advice}, "
        "or add --sign-out to do without them."
    )


@contextmanager
def _writing_secret_key(key: str | None) -> Iterator[None]:
    if key is None:
        yield
        return
    with written_whole(settings.DATA_DIR / "secret_key") as file:
        file.write(key.encode())
        file.flush()  # A full disk must show before the commit.
        yield


def _is_served() -> bool:
    before = saving.last_served_at()
    if before is None or timezone.now() - before > 2 * LONGEST_NAP:
        return False
    # A recent beat may be the last of a server that has just stopped. One that sleeps beats only between its naps.
    until = max(timezone.now(), _nap_ends_at()) + timings.DOWN_AFTER
    while timezone.now() < until:
        time.sleep(0.25)
        if saving.last_served_at() != before:
            return True
    return False


def _nap_ends_at() -> datetime:
    with connection.cursor() as cursor:
        columns = connection.introspection.get_table_description(cursor, Heartbeat._meta.db_table)
    is_kept = any(column.name == "nap_began_at" for column in columns)  # The site may not be migrated yet.
    began_at = Heartbeat.objects.values_list("nap_began_at", flat=True).first() if is_kept else None
    return began_at + LONGEST_NAP if began_at else timezone.now()


def _is_served_though_damaged() -> bool:
    with damage.only_reading(), suppress(DatabaseError, UnicodeDecodeError):
        return _is_served()
    return False


def _migrate_to(migrations: list[tuple[str, str]]) -> ProjectState:
    # Not the command, which would go on to add rows that the backup has too.
    executor = MigrationExecutor(connection)
    whole_plan = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    plan = [(step, backwards) for step, backwards in whole_plan if (step.app_label, step.name) in migrations]
    return executor.migrate([], plan=plan)


def _load(backup: archive.Reader, state: ProjectState) -> None:
    models = tables.models_by_table(state)
    for model in models.values():
        tables.empty(model)  # A migration may have added rows.
    with (
        backup.explaining_damage(ValidationError, IntegrityError),
        progress_bar("Restoring", backup.manifest.rows) as advance,
    ):
        for table in backup.manifest.tables:
            size = tables.batch_rows(models[table.name])
            for done in range(0, table.rows, size):
                rows = backup.rows(min(size, table.rows - done))
                try:
                    tables.insert(models[table.name], table.columns, rows)
                except DataError as error:  # Postgres is stricter than SQLite about lengths and zero bytes.
                    cause = str(error).partition("\n")[0]
                    raise CommandError(f"A row of {table.name} does not fit ({cause}). Nothing was changed.") from error
                advance(len(rows))
            if table.last_id is not None:
                tables.set_last_id(models[table.name], table.last_id)
        backup.finish()
        connection.check_constraints(list(models))


def _skip_lost_numbers(manifest: archive.Manifest, state: ProjectState) -> None:
    """Browsers remember versions and ids that the site gave out after the backup. They must not be used again."""
    elapsed_s = max(int((timezone.now() - manifest.taken_at).total_seconds()), 0)
    # A page that was left open never shows an older version than it has seen.
    games = state.apps.get_model("play", "Game").objects.exclude(status=Status.OVER)
    games.update(version=F("version") + 1000 + elapsed_s)
    # A guest's link names an id, so the link of a guest who was lost would open somebody else's games.
    players = state.apps.get_model("accounts", "Player")
    tables.set_last_id(players, (tables.last_id(players) or 0) + 1000 * (1 + elapsed_s))
