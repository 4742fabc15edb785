import os
import subprocess
import sys
from dataclasses import replace
from unittest import mock

import pytest

from games.engine import cache
from games.engine.levels import LEVELS
from games.engine.player import choose_turn
from games.rules import get_variant
from tests.rig.engine import ENGINE_CACHE, ROOT

SEARCH = """
import sys
from dataclasses import replace
from pathlib import Path

from games.engine.cache import use_cache
from games.engine.levels import LEVELS
from games.engine.player import choose_turn
from games.rules import get_variant

use_cache(Path(sys.argv[1]))
print(choose_turn(get_variant("copenhagen").rules, [], replace(LEVELS["master"], nodes=20_000), seed=1)[0])

from games.engine.tafl.root import _enter

print("compiled" if _enter.stats.cache_misses else "loaded")
"""


def run(code, *arguments):
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.check_output(command, cwd=ROOT, text=True).split()


@pytest.fixture(autouse=True)
def _own_environment():
    with mock.patch.dict(os.environ):
        yield


def test_a_second_process_searches_from_the_warm_cache(compiled_engine):
    here = choose_turn(get_variant("copenhagen").rules, [], replace(LEVELS["master"], nodes=20_000), seed=1)[0]
    assert run(SEARCH, ENGINE_CACHE) == [here, "loaded"]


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


@pytest.mark.parametrize("name", ["engine/morris/board.py", "rules/morris/boards.py"])
def test_a_change_to_what_morris_compiles_in_leads_to_a_new_folder(name, tmp_path, monkeypatch):
    for folder in ("engine/morris", "rules/morris"):
        (tmp_path / folder).mkdir(parents=True)
    monkeypatch.setattr(cache, "_ENGINE", tmp_path / "engine")
    old = cache.use_cache(tmp_path / "cache")
    (tmp_path / name).write_text("POINTS = 24")
    assert cache.use_cache(tmp_path / "cache") != old


def test_two_checkouts_keep_each_others_folders_until_one_lies_unused(tmp_path, monkeypatch):
    def use_from(checkout):
        monkeypatch.setattr(cache, "_ENGINE", tmp_path / checkout)
        return cache.use_cache(tmp_path / "cache")

    (tmp_path / "second/tafl").mkdir(parents=True)
    (tmp_path / "second/tafl/search.py").write_text("DEPTH = 2")
    first, second = use_from("first"), use_from("second")
    assert use_from("first") == first != second
    assert second.exists()

    os.utime(second, (0, 0))
    use_from("first")
    assert not second.exists()


def test_a_build_with_bounds_checks_is_kept_apart(tmp_path):
    checked = cache.use_cache(tmp_path)
    del os.environ["NUMBA_BOUNDSCHECK"]
    assert cache.use_cache(tmp_path) != checked
    assert checked.exists()
