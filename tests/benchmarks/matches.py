"""Matches between programs, in any variant."""

import argparse
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from random import Random
from typing import Any

from games.engine.families import engine_for
from games.engine.general.choice import choose
from games.engine.levels import LEVELS, Level
from games.engine.player import choose_turn
from games.rules import AnyRules, Chance, Choice, Outcome, Side
from games.rules.tafl import Tafl


@dataclass
class Game:
    rules: AnyRules
    state: Any
    rng: Random
    moves: list[str] = field(default_factory=list)

    def play(self, text: str) -> None:
        self.state = self.rules.apply(self.state, self.rules.parse_move(self.state, text))
        self.moves.append(text)


# It gives one or more steps of its turn.
Player = Callable[[Game, Choice[Any]], Sequence[str]]


def at_level(level: Level) -> Player:
    def player(game: Game, _choice: Choice[Any]) -> list[str]:
        seed = game.rng.getrandbits(32)
        if isinstance(game.rules, Tafl):
            return choose_turn(game.rules, game.moves, level, seed=seed)
        # The same turn as choose_turn gives, without replaying a long game for each.
        engine = engine_for(game.rules)
        effort = engine.effort(game.rules, level)
        return choose(engine.guide(game.rules, effort), game.state, effort, inf, Random(seed))

    return player


def a_tenth_of(level: Level) -> Level:
    return replace(level, nodes=level.nodes // 10, general=replace(level.general, nodes=level.general.nodes // 10))


def at_random(game: Game, choice: Choice[Any]) -> list[str]:
    return [game.rules.format_move(game.rng.choice(choice.moves))]


PLAYERS: dict[str, Player] = {name: at_level(a_tenth_of(level)) for name, level in LEVELS.items()}
PLAYERS["random"] = at_random


@dataclass
class Tally:
    wins: Counter[Side] = field(default_factory=Counter)
    draws: int = 0
    games: int = 0

    @property
    def score(self) -> float:
        return (self.wins.total() + self.draws / 2) / self.games


def play_game(rules: AnyRules, players: dict[Side, Player], rng: Random) -> Outcome:
    game = Game(rules, rules.start(), rng)
    while not isinstance(turn := rules.turn(game.state), Outcome):
        if isinstance(turn, Chance):
            game.play(rules.format_move(rng.choices(turn.throws, turn.weights)[0]))
        else:
            for step in (at_random if turn.forced else players[turn.side])(game, turn):
                game.play(step)
    return turn


def play_match(rules: AnyRules, player: Player, opponent: Player, seeds: Iterable[int]) -> Tally:
    tally = Tally()
    for seed in seeds:
        side, other = reversed(rules.sides) if seed % 2 else rules.sides
        winner = play_game(rules, {side: player, other: opponent}, Random(seed)).winner
        tally.wins[side] += winner == side
        tally.draws += winner is None
        tally.games += 1
    return tally


def match_options(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--games", type=int, default=100, help="games in each match")
    parser.add_argument("--seed", type=int, default=0, help="the first game's seed")
    return parser
