"""Positions in which the king is one or two moves from escaping, and the right moves in them, by the rules alone."""

from games.rules import Choice, Outcome, get_variant
from games.rules.tafl import ATTACKERS, DEFENDERS
from games.rules.tafl.enclosures import ways_out

VARIANTS = ("copenhagen", "hnefatafl", "brandubh", "tablut", "saxon-13")


def _winner(rules, state):
    turn = rules.turn(state)
    return turn.winner if isinstance(turn, Outcome) else None


def _stops_him(rules, state, move):
    after = rules.apply(state, move)
    return isinstance(rules.turn(after), Outcome) or not ways_out(rules.board, after.position)


def stoppers(rules, state):
    """The attackers' answers to a way out, if the king has one."""
    if state.side != ATTACKERS or not ways_out(rules.board, state.position):
        return set()
    return {str(move) for move in rules.turn(state).moves if _stops_him(rules, state, move)}


def escapes_in_two(rules, state):
    """The defenders' moves that win at once or leave an escape that nothing stops, if there is one of the latter."""
    if state.side != DEFENDERS or ways_out(rules.board, state.position):
        return set()
    afters = {str(move): rules.apply(state, move) for move in rules.turn(state).moves}
    unstoppable = {
        text
        for text, after in afters.items()
        if ways_out(rules.board, after.position)
        and isinstance(turn := rules.turn(after), Choice)
        and not any(_stops_him(rules, after, move) for move in turn.moves)
    }
    return unstoppable and unstoppable | {text for text, after in afters.items() if _winner(rules, after) == DEFENDERS}


def generated(right_moves, rng):
    """Endless (rules, game so far, right moves), from random games in which the king is restless. One to a game."""
    while True:
        rules = get_variant(rng.choice(VARIANTS)).rules
        state, played = rules.start(), []
        while isinstance(turn := rules.turn(state), Choice) and len(played) < 150:
            if right := right_moves(rules, state):
                yield rules, played, right
                break
            royal = [move for move in turn.moves if move.origin == state.position.king]
            move = rng.choice(royal if royal and rng.random() < 0.3 else turn.moves)
            state, played = rules.apply(state, move), [*played, str(move)]
