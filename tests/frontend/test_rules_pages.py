import html
import json
import re
from itertools import product
from pathlib import Path

import pytest
from django.test import Client

from frontend.rulebook.pages import PAGES, SELF_PLAY, Page
from games.rules import VARIANTS, Outcome

pytestmark = pytest.mark.django_db

ON_OFF = (True, False)


@pytest.mark.parametrize("key", VARIANTS)
def test_every_variant_has_a_rules_page(client, key):
    assert client.get(f"/rules/{key}").text.count("<figure") >= 2


@pytest.mark.parametrize("key", VARIANTS)
def test_the_rules_page_of_each_tafl_variant_says_which_side_wins(client, key):
    is_measured = VARIANTS[key].rules.family.key == "tafl"  # The general search is too weak for its games to tell.
    assert ("played 100 quick games against itself" in client.get(f"/rules/{key}").text) == is_measured


def result_of(diagram):
    rules = diagram.rules
    move = rules.parse_move(rules.start(), diagram.move)
    turn = rules.turn(rules.apply(rules.start(), move))
    if "mill" in diagram.marks:
        return "mill"
    return turn.reason if isinstance(turn, Outcome) else len(rules.captures(rules.start(), move))


CLAIMS = {
    "The king escapes.": "king_escaped",
    "The defender is caught between two.": 1,
    "Stepping between two is safe.": 0,
    "The empty throne is an enemy.": 1,
    "A corner is an enemy.": 1,
    "Four attackers take the king.": "king_captured",
    "Three do it beside the throne.": "king_captured",
    "Three do it on the edge.": "king_captured",
    "Here two are enough.": "king_captured",
    "On the edge he is safe.": 0,
    "The ring closes.": "encircled",
    "The whole row falls.": 2,
    "No wall of it can be taken.": "exit_fort",
    "Taken against his own king.": 1,
    "The knight takes by jumping.": 1,
    "A commander only jumps.": 0,
    "Two commanders take the king.": "king_captured",
    "The king jumps off his throne.": 1,
    "This attacker captures…": 1,
    "…and so may move and capture again.": 1,
    "White places a man.": 0,
    "White closes a mill.": "mill",
    "White flies, and closes a mill.": "mill",
    "White makes a line, and wins.": "mill",
    "Only the man outside a mill can go.": 1,
    "One of White's four openings.": 0,
    "White takes a man.": 1,
    "He goes on, and takes another.": 1,
    "In over one man, and then out over the other.": 1,
    "The fox chooses the centre.": 0,
    "The fox takes a goose.": 1,
    "This step blocks the fox's last jump.": "no_moves",
    "White takes a lone man.": 1,
    "The 6 bears a man off from point 6.": 0,
    "Point 5 is empty, so the 5 takes from 3.": 0,
}


def check_diagrams(page):
    diagrams = [diagram for section in page.sections() for diagram in section.diagrams]
    assert not any(isinstance(d.rules.turn(d.rules.start()), Outcome) for d in diagrams), page.changes
    moving = [diagram for diagram in diagrams if diagram.move]
    assert [(d.caption, result_of(d)) for d in moving] == [(d.caption, CLAIMS[d.caption]) for d in moving], page.changes


@pytest.mark.parametrize("key", PAGES)
def test_each_diagram_does_what_its_caption_says(key):
    check_diagrams(PAGES[key])


TAFL_CHOICES = {
    "escape": ("corner", "edge"),
    "king_capture": ("four_sides", "four_sides_or_edge", "two_away_from_throne", "two_off_throne", "two"),
    **dict.fromkeys(("throne", "corners", "king_armed", "encirclement", "shieldwall", "exit_fort"), ON_OFF),
}
GROUND_CHOICES = {
    "king_capture": TAFL_CHOICES["king_capture"],
    "throne_hostile": ("", "king", "attackers defenders king"),
    "attacker_range": (None, 1),
    **dict.fromkeys(("linnaean", "king_armed", "throne"), ON_OFF),
}
MORRIS_CHOICES = {"flying": ON_OFF, "first_mill_wins": ON_OFF, "quiet_limit": (None, 2)}


@pytest.mark.parametrize(
    ("key", "choices"),
    [
        ("brandubh", TAFL_CHOICES),
        ("brandubh", GROUND_CHOICES),
        ("berserk", GROUND_CHOICES),
        ("nine-mens-morris", MORRIS_CHOICES),
        ("three-mens-morris", MORRIS_CHOICES),
        ("halatafl", {"repetition_limit": (2,), "quiet_limit": (2,)}),
    ],
)
def test_the_diagrams_hold_under_any_house_rules(key, choices):
    page = PAGES[key]
    for values in product(*choices.values()):
        check_diagrams(
            Page(key, page.rules.customise(dict(zip(choices, values, strict=True)), turn=page.rules.sides[1]))
        )


def rules_of_game(**terms):
    """The page to which Rules leads from a game."""
    client = Client()
    client.post("/games", {"variant": "brandubh", "opponent": "local"})
    game = client.post("/api/v1/games", {"opponent": "local", **terms}, content_type="application/json").json()
    link = re.search(r'<a href="([^"]+)">Rules</a>', client.get(f"/games/{game['id']}").text)[1]
    return html.unescape(client.get(html.unescape(link)).text)


@pytest.mark.parametrize(
    ("variant", "switches", "said", "unsaid"),
    [
        ("hnefatafl", {"escape": "edge"}, "reaches any edge square", "reaches a corner"),
        ("hnefatafl", {"repetition_loser": "attackers"}, "the attackers lose, whoever", "the defenders lose"),
        ("brandubh", {"throne": False}, "caught between two attackers", "on his throne"),
        ("copenhagen", {"corners": False}, "The corners are ordinary squares", "A corner can hold"),
        ("copenhagen", {"escape": "edge"}, "Shieldwall", "Exit fort"),
        ("nine-mens-morris", {"first_mill_wins": True}, "three men on one line wins", "remove an enemy man"),
        ("nine-mens-morris", {"quiet_limit": None}, "no limit on turns", "100 turns"),
        ("three-mens-morris", {"flying": True}, "may fly", "nine men"),
        ("halatafl", {"quiet_limit": 20}, "after 20 turns", "100 turns"),
        ("fox-and-geese", {"repetition_limit": 5}, "comes up 5 times", "comes up 3 times"),
    ],
)
def test_rules_leads_from_a_game_with_house_rules_to_the_rules_of_that_game(variant, switches, said, unsaid):
    page = rules_of_game(variant=variant, rules=switches)
    assert said in page
    assert unsaid not in page
    assert page.index("except:") < page.index("<game-board")
    # Both would be about the usual rules.
    assert "Play the computer" not in page
    assert "Which side wins?" not in page


def test_the_rules_of_a_game_show_its_own_start():
    page = rules_of_game(variant="brandubh", position="/7/2t4/1tK4/7/7/2t4/7/", turn="defenders")
    assert 'data-scene="{"pieces": "9t5tK20t11"}"' in page
    assert "The defenders move first." in page


def test_rules_leads_from_a_usual_game_to_the_usual_page():
    assert "<h1>Tabula</h1>" in rules_of_game(variant="tabula")


def test_a_link_to_rules_that_cannot_be_says_why(client):
    page = client.get("/rules/brandubh", {"rules": json.dumps({"escape": "tunnel"})})
    assert (page.status_code, "The switch escape takes one of" in page.text) == (400, True)


@pytest.mark.parametrize("path", ["/", "/lobby", "/import", "/rules", "/rules/saxon-19"])
def test_the_great_board_has_both_its_names(client, path):
    assert "Saxon 19 / Alea evangelii" in client.get(path).text


def test_the_rules_say_row_and_column(client):
    assert "along a row or a column" in client.get("/rules/hnefatafl").text


def test_the_docs_give_the_same_balance_as_the_rules_pages():
    docs = (Path(__file__).parents[2] / "docs/strength.md").read_text()
    rows = re.findall(r"^\| `([\w-]+)` \| (\d+) \| (\d+) \| (\d+) \|$", docs, re.MULTILINE)
    assert {key: tuple(map(int, counts)) for key, *counts in rows} == SELF_PLAY
