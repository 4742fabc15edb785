"""Whatever an import does not keep exactly is named."""

import pytest

from games.families.tafl import rulestrings
from games.records.notation.losses import LONGEST_TAG, MOST_TAGS
from games.records.notation.splitting import joined
from tests.boards import ESCAPE, SHUFFLE
from tests.games.records.reading import game, gist, one, results, where
from tests.games.records.test_pasted import MOVES, ROW, TABLE

START = {key: rules.position for key, rules in rulestrings.TAFL.items()}
TWO = "1. b4-b3 d3-c3\n"


def warnings(text, variant="brandubh"):
    return [tuple(each.values()) for result in results(text, variant) for each in result["warnings"]]


def of_rules(string, start, tags=""):
    return [said[1:] for said in warnings(f"{tags}[rules:{string} start:{START[start]}]", None)]


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        ROW,
        ROW.replace("xc3", ""),
        ROW.replace("xc3", "xc3xc3").replace(",1,", ",2,"),
        f"moves,black_captures,white_captures,result\n{ROW}",
        f"Black White\n-----\n{TABLE}",
        " ".join(ESCAPE) + "--",
        f"[event:Club][attackers:Anna][result:1][termination:timeout]\n{TWO}[one|two]",
        f"[rules:dim:11 start:{START['fetlar']}]",
    ],
)
def test_what_is_kept_exactly_has_no_warning(text):
    assert ("game" in results(text, "brandubh")[0], warnings(text)) == (True, [])


@pytest.mark.parametrize(
    ("text", "line", "code", "words"),
    [
        (f"{TWO}1b.1.1a. ..... d3-d5\n[|why not]\n2. d2-d3", 2, "variation", "d3-d5"),
        (f"Club games 2019\n{ROW}", 1, "text_passed_over", "Club games"),
        (f"{ROW}[Event: club]\n{ROW}", 2, "text_passed_over", "[Event: club]"),
        (f"{TWO}Black won by forfeit", 2, "text_passed_over", "by forfeit"),
        ("1\tb4-b3\td3-c3\t10\t12", 1, "text_passed_over", "Numbers"),
        (f"4711,{ROW}", 1, "text_passed_over", "Numbers"),
        (ROW.replace("Black", "Black,1500"), 1, "text_passed_over", "Numbers"),
        (ROW.replace("Black", "Black,friendly"), 1, "text_passed_over", "friendly"),
        (f'"lost, sorry",1,0,Black\n{ROW}', 1, "text_passed_over", "lost, sorry"),
        (
            "".join(f"[tag-{'a' * (n % 6)}-{'b' * (n // 6)}:x]" for n in range(MOST_TAGS)) + f"\n[last:x]\n{TWO}",
            2,
            "tag_dropped",
            "“last”",
        ),
        (f"[event:{'x' * (LONGEST_TAG + 1)}]\n{TWO}", 1, "tag_dropped", "“event” is cut to 500"),
        (f"[attackers:{'x' * 81}]\n{TWO}", 1, "tag_dropped", "“attackers” is cut to 80"),
        (f"[note:one]\n[note:two]\n{TWO}", 1, "tag_dropped", "“one”"),
        (f"[variant:Our own][rules:dim:11 start:{START['fetlar']}]", 1, "tag_dropped", "Our own"),
        (f"{TWO}[termination:timeout]", 2, "tag_not_read", "[termination:timeout]"),
        (f"[result:-1]\n[termination:The cat did it]\n{TWO}", 2, "tag_not_read", "The cat"),
        (f"{TWO}I would try d2-d3 here", 2, "moves_in_remark", "not played"),
        (f"{TWO}Anna won that one", 2, "result_in_doubt", "Anna won"),
        ("1. b4-b3 (1. d2-e2 (1. d2-d5)) d3-c3", 1, "variation", "d2-d5"),
        (f"White won.\n{TWO}", 1, "result_in_doubt", "White won."),
        (" ".join(SHUFFLE * 3), 1, "result_in_doubt", "repetition"),
        (" ".join(ESCAPE) + ",0,0,Ongoing", 1, "result_in_doubt", "king_escaped"),
        (" ".join(ESCAPE) + " timeout", 1, "result_in_doubt", "timeout"),
        (f"[termination:timeout]\n{TWO}Black resigns", 1, "result_in_doubt", "resignation"),
        ("1. d2-e2 d3-a3--", 1, "result_in_doubt", "d3-a3--"),
        (ROW.replace(",1,0", ",3,0"), 1, "counts_differ", "3-0"),
        ("d2-e2 d3-a3\nd6-c6 d5-e5", 1, "maybe_several_games", "one game"),
        (f"[attackers:A\x00B]\n{TWO}", 1, "characters", "\ufffd"),
    ],
)
def test_a_loss_is_named_with_its_line(text, line, code, words):
    assert all("game" in result for result in results(text, "brandubh"))
    [(said_line, said_code, message)] = warnings(text)
    assert (said_line, said_code) == (line, code)
    assert words in message


@pytest.mark.parametrize(
    ("string", "start", "code", "words"),
    [
        ("dim:11 tfr:w sw:s efe:y", "copenhagen", "rule_changed", "(tfr:w) whoever makes the third repetition wins"),
        (
            "dim:11 tfr:l sw:s efe:y",
            "copenhagen",
            "rule_changed",
            "Here the defenders lose once a position has occurred 4 times",
        ),
        ("dim:11 tfr:i", "fetlar", "rule_changed", "a draw once a position has occurred 10 times"),
        ("dim:11 sw:s efe:y", "copenhagen", "rule_changed", "(tfr:d, the default)"),
        ("dim:7 ks:c cenhe:tT tfr:d", "brandubh", "rule_changed", "(ks:c cenhe:tT) the king cannot be taken beside"),
        ("dim:11 corre:", "fetlar", "rule_changed", "corre: is ignored"),
        ("dim:11 cors:tTK corh: corre:K", "fetlar", "rule_changed", "corre:K is ignored"),
        ("dim:11 name:Fetlar nj:n corp:K aforh:t", "fetlar", "rule_ignored", "name:Fetlar nj:n corp:K aforh:t"),
        ("dim:11 berserk surf:n surf:y cenh:t?", "fetlar", "rule_ignored", "berserk surf:n cenh:t?"),
    ],
)
def test_a_rule_that_is_ignored_or_played_otherwise_is_named(string, start, code, words):
    [(said_code, message)] = of_rules(string, start)
    assert said_code == code
    assert words in message


@pytest.mark.parametrize("rule", ["surf:n", "ber:c"])
def test_a_rules_string_that_other_tags_overrule_is_named(rule):
    [(code, message)] = of_rules(f"dim:11 {rule}", "fetlar", "[variant:fetlar]")
    assert (code, "wins over the rules string" in message) == ("rule_changed", True)
    assert "has none" in of_rules(f"dim:11 {rule}", "fetlar", "[variant:tabula]")[0][1]


def test_switches_count_without_a_variant_tag():
    replay = game(f'[switches:{{"quiet_limit":40}}][rules:dim:11 start:{START["fetlar"]}]')
    assert replay["switches"]["quiet_limit"] == 40


def test_a_flood_of_warnings_is_counted():
    said = warnings("".join(f"Remark {'x' * n}\n" for n in range(25)) + ROW)
    assert (len(said), said[-1][0], "15 more" in said[-1][2]) == (11, 11, True)


@pytest.mark.parametrize("gap", ["", "\n"])
def test_results_above_the_moves_go_to_their_own_games(gap):
    text = f"White won.\n{TWO}{gap}Black won.\n{TWO}{gap}Game three\nDraw.\n{TWO}"
    outcomes = [gist(result["game"])[1:] for result in results(text, "brandubh")]
    assert outcomes == [("defenders", "unknown"), ("attackers", "unknown"), (None, "unknown")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"[result:-1]\n{TABLE}", (1, "-1", "wrong_result")),
        (ROW.replace("Black", "Black,White"), (1, "White", "wrong_result")),
        (f"{TWO}Red resigned", (2, "Red resigned", "unreadable")),
    ],
)
def test_a_result_that_would_be_a_guess_is_refused(text, expected):
    assert where(text, "brandubh") == expected


@pytest.mark.parametrize(
    ("text", "comments"),
    [
        (f"{TABLE}[a fine game]", {"4": "a fine game"}),
        ("b4-b3 d3-c3 [too bold] d2-d3", {"2": "too bold"}),
        ("1.\n[at last]\nb4-b3", {"0": "at last"}),
    ],
)
def test_a_comment_is_kept_where_it_stands(text, comments):
    assert one(text, "brandubh")["comments"] == comments


def test_rows_without_counts_stay_apart():
    read = results("moves,result\nd2-e2 d3-a3,Ongoing\nd6-c6 d5-e5,White\nd2-c2,Black", "brandubh")
    assert [gist(result["game"])[1] for result in read] == [None, "defenders", "attackers"]


def test_a_tag_for_another_games_side_is_kept():
    assert one("[variant:three-mens-morris][attackers:Anna]\n1. a1")["tags"] == [("attackers", "Anna")]


def test_games_that_are_joined_for_mending_stay_apart():
    texts = ["b4-b3 d3-c3", "d2-e2 [never closed", ROW, "", "d2-e2 d3-a3", "[event:x][variant:fetlar]", "d2-e2"]
    read = results(joined(enumerate(texts)), "brandubh")
    assert [gist(each["game"])[0] if "game" in each else each["problem"]["line"] for each in read] == [
        *(MOVES[:2], 5, MOVES, ESCAPE[:2], [], ESCAPE[:1])
    ]
