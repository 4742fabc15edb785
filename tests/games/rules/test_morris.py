import pytest

from games.rules import BadPosition, Choice, IllegalMove, Outcome, get_variant
from tests.benchmarks.move_counts import COUNTS, count_turns, whole_turns
from tests.boards import play

NINE, FLYING, THREE = "nine-mens-morris", "nine-mens-morris-flying", "three-mens-morris"


def set_up(board, hands="0 0", turn="white", variant=NINE, **switches):
    men = "".join(point for rank in reversed(board.splitlines()) for point in rank if point in "WB.")
    return get_variant(variant).rules.customise(switches, f"{men} {hands}", turn)


def legal(rules, *moves):
    return {rules.format_move(move) for move in rules.turn(play(rules, moves)).moves}


def after(rules, *moves):
    return rules.turn(play(rules, moves))


EMPTY = """
    .-----.-----.
    | .---.---. |
    | | .-.-. | |
    .-.-.   .-.-.
    | | .-.-. | |
    | .---.---. |
    .-----.-----.
"""
# White closes a mill with g4-g1. Black has one on rank 7.
MIDDLE = """
    B-----B-----B
    | .---.---. |
    | | B-.-. | |
    .-.-.   .-.-W
    | | .-.-W | |
    | .---.---. |
    W-----W-----.
"""
ALL_IN_A_MILL = """
    B-----B-----B
    | .---.---. |
    | | .-.-. | |
    .-.-.   .-.-W
    | | .-.-W | |
    | .---.---. |
    W-----W-----.
"""
SHUFFLE = ["e3-e4", "c5-c4", "e4-e3", "c4-c5"]


def test_the_board_has_24_points_and_16_lines():
    rules = set_up(EMPTY, "9 9")
    assert rules == get_variant(NINE).rules
    assert len(set(rules.board.mills)) == 16
    assert len(legal(rules)) == 24
    assert after(rules).side == "white"


def test_rule_1_each_side_places_nine_men_in_turn_and_then_moves():
    rules = set_up(EMPTY, "9 9")
    placings = rules.board.names[:18]
    assert [after(rules, *placings[:count]).side for count in range(19)] == ["white", "black"] * 9 + ["white"]
    assert legal(rules, *placings[:17]) == {"e5", "b6", "d6", "f6", "a7", "d7", "g7"}
    assert legal(rules, *placings) == {"b4-b6", "d5-d6", "g4-g7"}


def test_rule_1_a_man_moves_to_an_adjacent_empty_point():
    assert legal(set_up(MIDDLE)) == {"a1-a4", "d1-d2", "d1-g1", "e3-d3", "e3-e4", "g4-f4", "g4-g1"}


def test_rule_2_a_mill_removes_a_man_who_is_not_in_one():
    rules = set_up(MIDDLE)
    state = play(rules, ["g4-g1"])
    assert (rules.turn(state).side, legal(rules, "g4-g1")) == ("white", {"xc5"})
    assert rules.marks(state) == {"mill": ["a1", "d1", "g1"]}
    assert rules.captures(state, rules.parse_move(state, "c5")) == ["c5"]
    assert after(rules, "g4-g1", "xc5").side == "black"


def test_rule_2_a_man_in_a_mill_may_go_when_all_are():
    assert legal(set_up(ALL_IN_A_MILL), "g4-g1") == {"xa7", "xd7", "xg7"}


def test_rule_2_sliding_along_a_line_makes_no_mill():
    assert after(set_up(MIDDLE), "d1-g1").side == "black"


def test_rule_2_two_mills_at_once_remove_one_man():
    board = """
        .-----B-----W
        | B---.---. |
        | | B-.-B | |
        .-.-.   .-.-W
        | | .-.-. | |
        | .---.---. |
        W-----W-----.
    """
    assert after(set_up(board, "2 2"), "g1", "xd7").side == "black"


def test_rule_2_a_mill_may_be_opened_and_closed_again():
    rules = set_up(MIDDLE)
    reopened = ["g4-g1", "xc5", "a7-a4", "g1-g4", "a4-b4"]
    assert after(rules, *reopened[:4]).side == "black"
    assert legal(rules, *reopened, "g4-g1") == {"xb4", "xd7", "xg7"}


def test_rule_2_a_mill_that_stands_removes_nothing_more():
    assert after(set_up(MIDDLE, turn="black"), "c5-c4").side == "white"


def test_scenario_31_a_mill_made_with_the_last_man_in_hand_removes_a_man_and_then_the_other_side_moves():
    board = """
        B-----B-----.
        | .---.---. |
        | | .-.-. | |
        .-.-W   .-.-.
        | | .-.-W | |
        | B---.---. |
        W-----W-----.
    """
    rules = set_up(board, "0 1", "black")
    assert (after(rules, "g7").side, legal(rules, "g7")) == ("black", {"xa1", "xd1", "xc4", "xe3"})
    assert after(rules, "g7", "xd1").side == "white"
    assert legal(rules, "g7", "xd1") == {"a1-a4", "a1-d1", "c4-b4", "c4-c3", "c4-c5", "e3-d3", "e3-e4"}


@pytest.mark.parametrize("variant", [NINE, FLYING])
def test_rule_3_two_men_lose(variant):
    assert after(set_up(ALL_IN_A_MILL, variant=variant), "g4-g1", "xd7") == Outcome("white", "too_few_men")


def test_rule_3_men_in_hand_count():
    assert after(set_up(ALL_IN_A_MILL, "0 1"), "g4-g1", "xd7").side == "black"


NEARLY_BLOCKED = """
    .-----.-----.
    | .---.---. |
    | | .-.-. | |
    W-.-.   .-W-.
    | | .-.-. | |
    | .---W---. |
    B-----B-----B
"""


def test_rule_3_a_side_that_cannot_move_loses():
    assert after(set_up(NEARLY_BLOCKED), "f4-g4") == Outcome("white", "no_moves")


def test_rule_4_the_third_occurrence_draws():
    rules = set_up(MIDDLE)
    assert rules.repetitions(play(rules, SHUFFLE)) == 2
    assert after(rules, *SHUFFLE, *SHUFFLE) == Outcome(None, "repetition")


def quiet_turns(rules, state, count):
    for _ in range(count):
        ends = (rules.apply(state, move) for move in rules.turn(state).moves)
        state = next(end for end in ends if not end.removing and rules.repetitions(end) == 1 and not is_won(rules, end))
    return state


def is_won(rules, state):
    return getattr(rules.turn(state), "winner", None)


def test_rule_4_a_hundred_turns_without_a_mill_draw_and_placements_count():
    rules = set_up(EMPTY, "4 4")
    state = quiet_turns(rules, rules.start(), 99)
    assert isinstance(rules.turn(state), Choice)
    assert rules.turn(quiet_turns(rules, state, 1)) == Outcome(None, "quiet_limit")


def test_rule_4_a_mill_starts_the_count_again():
    rules = set_up(MIDDLE, quiet_limit=3)
    moves = ["e3-e4", "c5-c4", "g4-g1", "xc4", "a7-a4", "e4-e3"]
    assert isinstance(after(rules, *moves), Choice)
    assert after(rules, *moves, "a4-b4") == Outcome(None, "quiet_limit")


@pytest.mark.parametrize(
    ("variant", "hands", "turn", "count"),
    [
        pytest.param(FLYING, "0 0", "black", 3 * 17, id="three men fly"),
        pytest.param(FLYING, "0 0", "white", 7, id="four do not"),
        pytest.param(FLYING, "0 1", "black", 17, id="a man in hand is placed first"),
        pytest.param(NINE, "0 0", "black", 2, id="nobody flies in the plain game"),
    ],
)
def test_rule_5_flying(variant, hands, turn, count):
    assert len(legal(set_up(ALL_IN_A_MILL, hands, turn, variant))) == count


def test_rule_5_three_men_who_fly_cannot_be_blocked():
    assert "a1-g7" in legal(set_up(NEARLY_BLOCKED, variant=FLYING), "f4-g4")


@pytest.mark.parametrize(
    ("hands", "moves", "reason"),
    [
        ("1 1", "e3-e4", "still have men in hand"),
        ("1 1", "a7", "point is taken"),
        ("1 1", "d4", "no point “d4”"),
        ("0 0", "a4", "All your men are placed"),
        ("0 0", "a1-a2", "no point “a2”"),
        ("0 0", "c5-c4", "no man there"),
        ("0 0", "b2-b4", "no man there"),
        ("0 0", "a1-d1", "point is taken"),
        ("0 0", "a1-b2", "one step, along a line"),
        ("0 0", "d1-d3", "one step, along a line"),
        ("0 0", "g4-g1 e3-e4", "First remove an enemy man"),
        ("0 0", "g4-g1 xe3", "one of the enemy's men"),
        ("0 0", "g4-g1 xb2", "one of the enemy's men"),
        ("0 0", "g4-g1 xa7", "in a mill is safe"),
    ],
)
def test_a_refusal_says_why(hands, moves, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(set_up(MIDDLE, hands), moves.split())


@pytest.mark.parametrize(
    ("board", "hands", "reason"),
    [
        ("W B .", "0 0", "each of the 24 points"),
        (MIDDLE, "6 0", "at most 9 men"),
        (MIDDLE, "0 0 remove", "takes a mill"),
    ],
)
def test_a_bad_position_says_why(board, hands, reason):
    with pytest.raises(BadPosition, match=reason):
        set_up(board, hands)


SMALL = """
    B-.-B
    .-B-W
    W-W-.
"""


def test_three_men_are_placed_and_then_step_along_rows_and_columns():
    rules = get_variant(THREE).rules
    placed = play(rules, ["a1", "b2", "b1", "a3", "c2", "c3"])
    assert rules.format_position(placed) == set_up(SMALL, variant=THREE).position
    assert legal(set_up(SMALL, variant=THREE)) == {"a1-a2", "b1-c1", "c2-c1"}


@pytest.mark.parametrize("move", ["b2-c1", "c3-c1", "a3-c1"])
def test_three_men_neither_jump_nor_go_diagonally(move):
    with pytest.raises(IllegalMove, match="one step"):
        play(set_up(SMALL, turn="black", variant=THREE), [move])


def test_the_first_mill_wins_three_mens_morris():
    assert after(set_up(SMALL, variant=THREE), "c2-c1") == Outcome("white", "mill")
    assert after(get_variant(THREE).rules, "a1", "b1", "a2", "b2", "a3") == Outcome("white", "mill")


def test_a_diagonal_is_no_mill():
    board = """
        B-.-.
        .-W-.
        W-B-.
    """
    assert after(set_up(board, "1 1", variant=THREE), "c3").side == "black"


def test_a_blocked_side_loses_three_mens_morris():
    board = """
        W-.-.
        B-.-W
        B-B-W
    """
    rules = set_up(board, variant=THREE)
    assert after(rules, "c2-b2") == Outcome("white", "no_moves")


def test_the_third_occurrence_draws_three_mens_morris():
    shuffle = ["a1-a2", "a3-b3", "a2-a1", "b3-a3"]
    assert after(set_up(SMALL, variant=THREE), *shuffle, *shuffle) == Outcome(None, "repetition")


def test_three_mens_morris_has_5466_states():
    rules = get_variant(THREE).rules
    states = newest = {rules.start()._replace(seen="")}
    while newest:
        newest = {end._replace(seen="") for state in newest for end in whole_turns(rules, state)} - states
        states = states | newest
    assert len(states) == 5_466


@pytest.mark.parametrize(("variant", "depth"), [(NINE, 4), (FLYING, 3), (THREE, 8)])
def test_whole_turns_from_the_start(variant, depth):
    assert count_turns(get_variant(variant).rules, depth) == COUNTS[variant][:depth]
