"""The `hnefatafl` command: manage.py, installed."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    settings_module = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hnefatafl_site.settings")
    try:
        # Left to Django, a bad setting shows up as "Unknown command".
        import_module(settings_module)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line(["hnefatafl", *sys.argv[1:]])
