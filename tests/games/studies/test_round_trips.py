"""Random annotated trees survive export and import."""

from random import Random

import pytest

from games.records import trees
from games.records.queries import record_of, tree_of
from games.rules import VARIANTS, Chance, Outcome
from games.studies.models import Chapter
from tests.games.play.match import member
from tests.games.records.test_keeping import exported, imported
from tests.games.studies.shelf import Shelf, notes_of

pytestmark = pytest.mark.django_db

WORDS = [
    *("good", "Þórr", "山田", "😀", "1-0", "*", "White won.", "d2-e2", "2. d1-d3", "1b.1.1a.", "...", "!", "??", "$1"),
    *(
        "[",
        "]",
        "|",
        "{",
        "}",
        "(",
        ")",
        ";",
        "%",
        "\\",
        '"',
        "&#91;",
        "&amp;",
        "[%cal Ga1a2]",
        "[event:x]",
        '[Event "x"]',
    ),
    *(
        "\n",
        "\n\n",
        "\t",
        "  ",
        "\n1. ",
        "\n%",
        "#",
        "a,1,2,Black",
        "\u00a0",
        "\u2028",
        "\u200f",
        "\ufeff",
        "3600 1/10",
        "<b>",
    ),
]


def prose(rng):
    return "".join(rng.choice(WORDS) + rng.choice(["", " "]) for _ in range(rng.randint(1, 6)))


def random_notes(rules, rng):
    points = [point.name for point in rules.layout.points]
    shapes = [
        " ".join([rng.choice(["green", "red", "blue", "yellow"]), *rng.sample(points, count)]) for count in (1, 2)
    ]
    notes = {"comment": prose(rng), "mark": rng.choice(trees.MARKS), "shapes": shapes[rng.randrange(2) :]}
    return {name: value for name, value in notes.items() if rng.random() < 0.3}


def random_nodes(rules, rng):
    states, nodes = [rules.start()], []
    for _ in range(rng.choice([0, 3, 30, 90])):
        parent = len(nodes) if rng.random() < 0.8 else rng.randrange(len(states))
        if not isinstance(turn := rules.turn(states[parent]), Outcome):
            move = rng.choice(turn.throws if isinstance(turn, Chance) else turn.moves)
            nodes.append({"parent": parent, "move": rules.format_move(move), **random_notes(rules, rng)})
            states.append(rules.apply(states[parent], move))
    return nodes


@pytest.mark.parametrize("form", ["otg", "pgn"])
@pytest.mark.parametrize(
    "variant", ["brandubh", "copenhagen", "berserk", "nine-mens-morris", "halatafl", "fox-and-geese", "tabula"]
)
def test_a_random_tree_comes_back_unchanged_as_a_chapter_and_as_an_import(settings, variant, form):
    settings.RATE_LIMITS = False
    astrid = member("Astrid")
    for seed in range(12):
        rng = Random(f"{variant} {seed}")
        shelf = Shelf(astrid, variant=variant, name=f"Chapter {prose(rng)}")
        shelf.does("add_moves", path=[], nodes=random_nodes(VARIANTS[variant].rules, rng))
        shelf.does("comment", path=[], text=rng.choice(["", prose(rng)]))
        text, notes = shelf.read(f"/export?format={form}").text, list(shelf.notes.items())

        again = Shelf(astrid, text=text)
        assert list(again.notes.items()) == notes, text
        assert Chapter.objects.get(pk=again.chapter_id).name == shelf.chapter["name"]
        assert again.read(f"/export?format={form}").text == text

        [table] = imported(exported(imported(text)[0], form))
        assert list(notes_of(tree_of(list(table.game.moves.all()), record_of(table))).items()) == notes, text


@pytest.mark.parametrize("form", ["otg", "pgn"])
def test_an_imports_tags_are_carried_out_again(form):
    tags = (
        '[Event "Cup [1] \\"A\\""]\n[White "Anna"]\n[Black "Bo"]\n[Round "2.1"]\n[Annotator "Åse"]\n[WhiteElo "1900"]\n'
    )
    [first] = imported(f"{tags}\n1. d2-e2 d3-a3 1-0", "brandubh")
    [second] = imported(exported(first, form))
    assert dict(record_of(second).tags) == dict(record_of(first).tags)
    assert dict(record_of(second).tags)["event"] == 'Cup [1] "A"'
    assert (second.game.imported, second.game.winner) == ({"attackers": "Bo", "defenders": "Anna"}, "defenders")


def test_a_throw_that_ends_in_one_begins_no_table():
    [table] = imported("1. 6,2,1 24-22 24-18\n", "tabula")
    assert table.game.ply == 3
