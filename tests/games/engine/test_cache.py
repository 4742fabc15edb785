import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from unittest import mock

import pytest

from games.engine import cache
from games.engine.levels import LEVELS
from games.engine.player import choose_move
from games.rules import get_variant
from tests.games.engine.conftest import CHECKED_CACHE

ROOT = Path(__file__).parents[3]

SEARCH = """
import sys
from dataclasses import replace
from pathlib import Path

from games.engine.cache import use_cache
from games.engine.levels import LEVELS
from games.engine.player import choose_move
from games.rules import get_variant

use_cache(Path(sys.argv[1]))
print(choose_move(get_variant("copenhagen").rules, [], replace(LEVELS["master"], nodes=20_000), seed=1))

from games.engine.tafl.root import rank_line

print("compiled" if rank_line.stats.cache_misses else "loaded")
"""


def run(code, *arguments, **environment):
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.check_output(command, cwd=ROOT, env=os.environ | environment, text=True).split()


@pytest.fixture(autouse=True)
def _own_environment():
    with mock.patch.dict(os.environ):
        yield


def test_a_second_process_searches_from_the_warm_cache():
    here = choose_move(get_variant("copenhagen").rules, [], replace(LEVELS["master"], nodes=20_000), seed=1)
    assert run(SEARCH, CHECKED_CACHE, NUMBA_BOUNDSCHECK="1") == [here, "loaded"]


def test_importing_the_player_and_the_cache_needs_neither_numba_nor_numpy():
    modules = run("import sys, games.engine.cache, games.engine.levels, games.engine.player; print(*sys.modules)")
    assert not {"numba", "numpy"} & set(modules)


def test_a_changed_source_gets_a_new_folder_and_the_old_one_goes(tmp_path, monkeypatch):
    source = tmp_path / "engine" / "tafl" / "search.py"
    source.parent.mkdir(parents=True)
    monkeypatch.setattr(cache, "_ENGINE", tmp_path / "engine")
    base = tmp_path / "cache"
    source.write_text("DEPTH = 1")
    old = cache.use_cache(base)
    assert cache.use_cache(base) == old

    (base / "engine-notes").mkdir()
    source.write_text("DEPTH = 2")
    new = cache.use_cache(base)
    assert new != old
    assert set(base.iterdir()) == {new, base / "engine-notes"}
    assert os.environ["NUMBA_CACHE_DIR"] == str(new)


def test_a_change_to_the_general_search_keeps_the_folder(tmp_path, monkeypatch):
    source = tmp_path / "engine" / "general" / "search.py"
    source.parent.mkdir(parents=True)
    monkeypatch.setattr(cache, "_ENGINE", tmp_path / "engine")
    old = cache.use_cache(tmp_path / "cache")
    source.write_text("DEPTH = 1")
    assert cache.use_cache(tmp_path / "cache") == old
