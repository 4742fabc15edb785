"""Which tests a run takes, and in what order."""

import sys

import pytest

_SLOW_FIXTURES = {"chromium", "compiled_engine", "parts", "postgres", "server"}
# Each file goes to one process. These take minutes, so they start first and the short ones fill the gaps.
_LONGEST = (
    "tests/browser/test_every_page",
    "tests/browser/test_installed",
    "tests/games/engine/test_agreement",
    "tests/browser/",
    "tests/games/explorer/",
    "tests/faults/",
    "tests/games/events/test_championship",
    "tests/site/test_backup",
    "tests/upgrades/",
    "tests/site/",
)
_COMPILER = "games.engine.tafl.jit"


def mark_slow(items):
    for item in items:
        if item.get_closest_marker("server") or _SLOW_FIXTURES & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)


def for_production(items):
    using = (item for item in items if any(map(item.get_closest_marker, ["django_db", "server"])))
    return [item for item in using if not item.get_closest_marker("one_database")]


def longest_first(items):
    def rank(item):
        return next((index for index, path in enumerate(_LONGEST) if item.nodeid.startswith(path)), len(_LONGEST))

    return sorted(items, key=rank)


def forbid_compiling():
    """Makes importing the compiled engine an error, until `allow_compiling`."""
    sys.modules.setdefault(_COMPILER, None)


def allow_compiling():
    if sys.modules.get(_COMPILER) is None:
        sys.modules.pop(_COMPILER, None)
