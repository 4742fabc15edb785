import pytest

from games.engine.arena import MatchError, random_openings, read_openings


def read(tmp_path, content):
    path = tmp_path / "openings.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_openings(path, "copenhagen")


@pytest.mark.parametrize(
    "text",
    [
        "d1-d3 e5-e2 g1-g3 f4-c4 g3-e3xe2\nk4-k3\n",
        "\ufeffd1d3 e5e2 g1g3 f4c4 g3e3\r\n\r\n  \r\nk4k3",
        "# Mine\rD1-D3\tE5-E2 G1-G3 F4-C4 G3-E3XE2+\rK4-K3 # quiet\r",
        "1. d1 \u2013 d3, e5 -e2 2.\u00a0g1-g3 f4-c4 3. g3-e3 \u00d7 e2\n1.k4-k3",
        '"d1-d3";e5-e2;g1-g3;f4-c4;g3-e3xe2\n;;;;\nk4-k3;;;;\n',
    ],
)
def test_a_file_is_read_however_it_was_saved(tmp_path, text):
    assert read(tmp_path, text) == [("d1d3", "e5e2", "g1g3", "f4c4", "g3e3"), ("k4k3",)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("d1-d3\r\n\r\nd1-e2", "line 3: d1-e2: Pieces move in straight lines"),
        ("d1-d3 resigned", "line 1: “resigned” is not a move"),
        ("d1-d3xd4", "line 1: d1-d3xd4 takes nothing"),
        ("d1-d3\nd1d3", "line 2: this repeats line 1"),
        ("d1-d2 f4-f3 d2-d1 f3-f4 " * 3, "line 1: f3-f4 ends the game"),
        ("\n# Nothing\n", "holds no openings"),
        ("d1-d3".encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, content, message):
    with pytest.raises(MatchError, match=message):
        read(tmp_path, content)


def test_random_openings_differ_and_follow_from_the_seed():
    openings = random_openings("brandubh", 30, 2, seed=1)
    assert len(set(openings)) == 30
    assert {len(opening) for opening in openings} == {2}
    assert random_openings("brandubh", 10, 2, seed=1) == openings[:10] != random_openings("brandubh", 10, 2, seed=2)


def test_too_few_random_openings_exist():
    with pytest.raises(MatchError, match="only 40 of 41"):
        random_openings("brandubh", 41, 1)
