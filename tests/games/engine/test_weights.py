"""Networks as files."""

import re

import numpy as np
import pytest

from games.engine.tabula import network as tabula
from games.engine.weight_files import SHIPPED

pytestmark = pytest.mark.usefixtures("compiled_engine")

WHOLE = (SHIPPED / "all.npz").read_bytes()


def test_a_network_is_saved_with_its_format_and_comes_back_whole(tmp_path):
    from games.engine.weights import FORMAT, load_network, save_network

    save_network(load_network(SHIPPED / "all.npz"), tmp_path / "copy.npz")
    with np.load(SHIPPED / "all.npz") as first, np.load(tmp_path / "copy.npz") as second:
        assert second["format"] == FORMAT
        assert all(np.array_equal(first[layer], second[layer]) for layer in first)


@pytest.mark.parametrize(
    "content",
    [b"", b"Dear diary", WHOLE[: len(WHOLE) // 2], WHOLE[:999] + bytes(99) + WHOLE[1098:], SHIPPED / "tabula.npz"],
    ids=["empty", "text", "cut short", "overwritten", "another game's"],
)
def test_a_damaged_or_foreign_file_is_refused_by_name(tmp_path, content):
    from games.engine.weights import load_network

    (path := tmp_path / "mine.npz").write_bytes(content if isinstance(content, bytes) else content.read_bytes())
    with pytest.raises(ValueError, match=re.escape(str(path))):
        load_network(path)


def test_tabula_refuses_a_tafl_network():
    with pytest.raises(ValueError, match=r"all\.npz"):
        tabula.load_network(SHIPPED / "all.npz")


def test_a_later_format_is_named(tmp_path):
    from games.engine.weights import load_network

    np.savez(tmp_path / "later.npz", format=99)
    with pytest.raises(ValueError, match="format 99"):
        load_network(tmp_path / "later.npz")
