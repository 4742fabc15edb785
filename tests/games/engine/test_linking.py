from runpy import run_path

import pytest

pytestmark = pytest.mark.usefixtures("compiled_engine")

HELPERS = """
from games.engine.tafl.jit import compiled, internal

@internal
def is_even(number: int) -> bool:
    return number == 0 or (number > 1 and {smaller})

@internal
def is_odd(number: int) -> bool:
    return number > 0 and is_even(number - 1)

@compiled
def ask(number: int) -> bool:
    return is_even(number)
"""


def built(tmp_path, smaller):
    (path := tmp_path / "helpers.py").write_text(HELPERS.format(smaller=smaller))
    return run_path(str(path))["ask"]


def test_a_helper_may_call_itself(tmp_path):
    assert list(map(built(tmp_path, "is_even(number - 2)"), range(5))) == [True, False, True, False, True]


def test_helpers_that_call_each_other_are_refused_rather_than_compiled_wrongly(tmp_path):
    with pytest.raises(TypeError, match="is_even calls itself through another function"):
        built(tmp_path, "is_odd(number - 1)")
