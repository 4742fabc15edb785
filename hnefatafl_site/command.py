"""The `hnefatafl` command: manage.py, installed."""

import gc
import os
import sys
from importlib import import_module
from typing import Any

from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, ManagementUtility

# A command that uses the site's tables sets `requires_migrations_checks`, and has them made first. These do not set it.
_NEEDING_TABLES = {
    "account_unsetmultipleprimaryemails",
    "clearsessions",
    "dumpdata",
    "flush",
    "loaddata",
    "remove_stale_contenttypes",
}


class _Utility(ManagementUtility):
    def fetch_command(self, subcommand: str) -> BaseCommand:
        command = super().fetch_command(subcommand)
        if command.requires_migrations_checks or subcommand in _NEEDING_TABLES:
            _prepare_database_before(command)
        if subcommand != "serve" and apps.ready:
            from games.play import downtime  # Its models need Django set up.

            downtime.raise_doubt_after_changes()
        return command


def _prepare_database_before(command: Any) -> None:
    """Only after its arguments are parsed, so that --help and a mistyped option change nothing."""
    from hnefatafl_site.serving import startup  # Its models need Django set up.

    execute = command.execute

    def prepare_and_execute(*args: Any, **options: Any) -> Any:
        startup.prepare_database()
        return execute(*args, **options)

    command.execute = prepare_and_execute


def main() -> None:
    gc.set_threshold(20_000)  # At the usual 700, a sixth of starting up is spent looking for garbage.
    settings_module = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hnefatafl_site.settings")
    try:
        # Left to Django, a bad setting shows up as "Unknown command".
        import_module(settings_module)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    _Utility(["hnefatafl", *sys.argv[1:]]).execute()
