"""Plays the levels against each other and against simple programs, and times Master.

Run it as `uv run python -m tests.benchmarks.strength`. It fails if a target is missed.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from random import Random
from time import perf_counter

from platformdirs import user_cache_path
from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from games.engine.cache import use_cache
from games.engine.levels import LEVELS
from games.engine.player import choose_move, warm_up
from games.rules import Choice, Outcome, Side, get_variant
from games.rules.tafl import ATTACKERS, DEFENDERS, Tafl
from games.rules.tafl.squares import Move, file_of, neighbours, rank_of
from games.rules.tafl.state import State

MATCH_VARIANTS = ("hnefatafl", "brandubh")
TIMED_VARIANTS = ("brandubh", "tablut", "hnefatafl", "copenhagen", "saxon-19")
TIMED_TURNS = 6
SLOWEST_SECONDS = 2.2


@dataclass
class Game:
    rules: Tafl
    state: State
    rng: Random
    moves: list[str] = field(default_factory=list)


Player = Callable[[Game, Choice[Move]], Move]


def at_a_tenth(name: str) -> Player:
    level = replace(LEVELS[name], nodes=LEVELS[name].nodes // 10)

    def player(game: Game, _choice: Choice[Move]) -> Move:
        text = choose_move(game.rules, game.moves, level, seed=game.rng.getrandbits(32))
        return game.rules.parse_move(game.state, text)

    return player


def at_random(game: Game, choice: Choice[Move]) -> Move:
    return game.rng.choice(choice.moves)


def one_move_ahead(judge: Callable[[Tafl, State], int]) -> Player:
    """Takes a win in one, or else any move after which `judge`, who scores for the defenders, is happiest."""

    def player(game: Game, choice: Choice[Move]) -> Move:
        sign = 1 if choice.side == DEFENDERS else -1
        scores = {}
        for move in game.rng.sample(choice.moves, len(choice.moves)):
            after = game.rules.apply(game.state, move)
            turn = game.rules.turn(after)
            if isinstance(turn, Outcome) and turn.winner == choice.side:
                return move
            scores[move] = sign * judge(game.rules, after)
        return max(scores, key=scores.__getitem__)

    return player


def by_men(_rules: Tafl, state: State) -> int:
    return len(state.position.defenders) - len(state.position.attackers)


def by_men_and_king(rules: Tafl, state: State) -> int:
    king = state.position.king
    assert king is not None
    beside = len(state.position.attackers.intersection(neighbours(king)))
    last = rules.board.size - 1
    to_corner = sum(min(line, last - line) for line in (file_of(king), rank_of(king)))
    return 10 * by_men(rules, state) - 3 * beside - to_corner


PLAYERS: dict[str, Player] = {name: at_a_tenth(name) for name in LEVELS} | {
    "random": at_random,
    "capturer": one_move_ahead(by_men),
    "greedy": one_move_ahead(by_men_and_king),
}


@dataclass
class Tally:
    wins: Counter[Side] = field(default_factory=Counter)
    draws: int = 0
    games: int = 0

    @property
    def score(self) -> float:
        return (self.wins.total() + self.draws / 2) / self.games


def dominates(tally: Tally) -> bool:
    return tally.score >= 0.8


def often_wins(tally: Tally) -> bool:
    return tally.wins.total() >= tally.games / 5 and tally.wins[ATTACKERS] > 0 and tally.wins[DEFENDERS] > 0


MATCHES = (
    ("capturer", "apprentice", often_wins),
    ("greedy", "apprentice", often_wins),
    ("apprentice", "random", dominates),
    ("journeyman", "apprentice", dominates),
    ("master", "journeyman", dominates),
)


def play_game(rules: Tafl, players: dict[Side, Player], rng: Random) -> Outcome:
    game = Game(rules, rules.start(), rng)
    while isinstance(turn := rules.turn(game.state), Choice):
        move = players[turn.side](game, turn)
        game.moves.append(rules.format_move(move))
        game.state = rules.apply(game.state, move)
    return turn


def play_match(rules: Tafl, player: Player, opponent: Player, seeds: Iterable[int]) -> Tally:
    tally = Tally()
    for seed in seeds:
        side, other = (DEFENDERS, ATTACKERS) if seed % 2 else (ATTACKERS, DEFENDERS)
        winner = play_game(rules, {side: player, other: opponent}, Random(seed)).winner
        tally.wins[side] += winner == side
        tally.draws += winner is None
        tally.games += 1
    return tally


def time_master(rules: Tafl) -> Iterator[float]:
    """Master's answers at full budget, spread over a game that Journeyman carries on in between."""
    state, moves = rules.start(), list[str]()
    for turn in range(5 * TIMED_TURNS):
        if not isinstance(rules.turn(state), Choice):
            return
        started = perf_counter()
        moves.append(choose_move(rules, moves, LEVELS["journeyman" if turn % 5 else "master"], seed=turn))
        yield perf_counter() - started
        state = rules.apply(state, rules.parse_move(state, moves[-1]))


def tafl(variant: str) -> Tafl:
    rules = get_variant(variant).rules
    assert isinstance(rules, Tafl)
    return rules


def report_matches(progress: Progress, seeds: range) -> bool:
    table = Table("Variant", "Player", "Against", "Attacking wins", "Defending wins", "Draws", "Score", "Met")
    all_met = True
    for variant in MATCH_VARIANTS:
        for player, opponent, target in MATCHES:
            tracked = progress.track(seeds, description=f"{variant}: {player} against {opponent}")
            tally = play_match(tafl(variant), PLAYERS[player], PLAYERS[opponent], tracked)
            counts = map(str, (tally.wins[ATTACKERS], tally.wins[DEFENDERS], tally.draws))
            table.add_row(variant, player, opponent, *counts, f"{tally.score:.1%}", str(target(tally)))
            all_met &= target(tally)
    progress.console.print(table)
    return all_met


def report_times(progress: Progress) -> bool:
    timed = progress.track(TIMED_VARIANTS, description="Timing Master")
    slowest = {variant: max(time_master(tafl(variant))) for variant in timed}
    table = Table("Variant", "Master's slowest answer", "Met")
    for variant, seconds in slowest.items():
        table.add_row(variant, f"{seconds:.2f} s", str(seconds <= SLOWEST_SECONDS))
    progress.console.print(table)
    return max(slowest.values()) <= SLOWEST_SECONDS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="games in each match")
    parser.add_argument("--seed", type=int, default=0, help="the first game's seed")
    options = parser.parse_args()
    use_cache(user_cache_path("hnefatafl") / "benchmarks")
    warm_up()
    with Progress(console=Console(width=110), transient=True) as progress:
        strong = report_matches(progress, range(options.seed, options.seed + options.games))
        quick = report_times(progress)
    return 0 if strong and quick else 1


if __name__ == "__main__":
    sys.exit(main())
