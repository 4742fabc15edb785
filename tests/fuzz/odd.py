"""Values that trip parsers and databases, and how hard to try them.

Every run is the same. For a longer one: FUZZ_SEED=7 FUZZ_EFFORT=20 pytest tests/fuzz
"""

import os

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st

SEED = int(os.environ.get("FUZZ_SEED", "0"))
EFFORT = int(os.environ.get("FUZZ_EFFORT", "1"))

TEXTS = [
    *["", " ", "\0", "a\0b", "\ud800", "d2-e2\udfff", "\r\n", "\u202e", "%s", "%(x)s", "{0}", "'\"<>\\", "../"],
    *["İ", "ß", "²", "٣", "🐉", "-1", "1e999", "NaN", "null", "9" * 19, "9" * 400, "x" * 700, "//[", "http://[::"],
]
NUMBERS = [0, -1, 1, 2**31, 2**63, -(2**63) - 1, 10**400, 0.5, 1e22, 1e308, -0.0, float("inf"), float("nan")]

texts = st.sampled_from(TEXTS) | st.text(st.characters(exclude_categories=()), max_size=20)
scalars = st.one_of(texts, st.sampled_from(NUMBERS), st.none(), st.booleans(), st.integers())
values = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(texts, inner, max_size=4), max_leaves=6
)


@st.composite
def spoilt(draw, value):
    """A valid JSON value with one part made odd, added or left out."""
    if isinstance(value, list) and value and draw(st.integers(0, 4)):
        return [*value[:-1], draw(spoilt(value[-1]))]
    if isinstance(value, dict) and value and (how := draw(st.integers(0, 9))):
        key = draw(st.sampled_from(list(value)))
        if how == 1:
            return {name: kept for name, kept in value.items() if name != key}
        return value | ({draw(texts): draw(values)} if how == 2 else {key: draw(spoilt(value[key]))})
    if isinstance(value, str) and draw(st.integers(0, 4)):
        at = draw(st.integers(0, len(value)))
        return value[:at] + draw(texts) + value[at + draw(st.sampled_from([0, 1, len(value)])) :]
    return draw(st.sampled_from(NUMBERS) | values)


def each_spoilt(value):
    """A valid JSON value with each text and number in turn made odd. A quick run takes those that most often trip."""
    if isinstance(value, dict):
        for key in [key for key in value if key != "type"]:
            yield from (value | {key: part} for part in each_spoilt(value[key]))
    elif isinstance(value, list) and value:
        yield from ([*value[:-1], part] for part in each_spoilt(value[-1]))
    elif isinstance(value, str):
        yield from TEXTS if EFFORT > 1 else ["a\0b", "\ud800"]
    elif type(value) is int:
        yield from NUMBERS if EFFORT > 1 else [-1, 2**63]


def tries(examples):
    """Without shrinking, as a server remembers what came before."""
    chosen = settings(
        max_examples=examples * EFFORT,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    return lambda test: seed(SEED)(chosen(test))
