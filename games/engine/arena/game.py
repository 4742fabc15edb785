"""One refereed game, and what is kept of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from games.engine.arena.player import Answer, Fault, Player
from games.engine.arena.terms import SEATS, Opening
from games.rules import IllegalMove, Outcome
from games.rules.tafl import Tafl
from games.rules.tafl.position import State
from games.rules.tafl.squares import Move, move_text

ATTEMPTS = 2  # For one move: once more after a restart.


@dataclass
class Conduct:
    """How one program behaved in one game. The lists of figures have an entry for each of its moves."""

    wall_ms: list[float] = field(default_factory=list)
    reported_ms: list[int | None] = field(default_factory=list)
    nodes: list[int | None] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def note(self, answer: Answer) -> None:
        self.wall_ms.append(round(answer.wall_ms, 1))
        self.reported_ms.append(answer.reported_ms)
        self.nodes.append(answer.nodes)


@dataclass(frozen=True)
class Game:
    pair: int
    side: str  # The first program's.
    opening: Opening
    moves: tuple[str, ...]  # After the opening.
    winner: str | None
    reason: str
    failed: str | None  # The seat of the program that made the game void.
    conduct: Mapping[str, Conduct]

    @property
    def half_points(self) -> int:
        """The first program's."""
        return 1 if self.winner is None else 2 * (self.winner == self.side)


def format_move(move: Move) -> str:
    return move_text(move).replace("-", "")


def play_game(rules: Tafl, players: Mapping[str, Player], pair: int, side: str, opening: Opening) -> Game:
    state, moves = rules.start(), list(opening)
    for text in opening:
        state = rules.apply(state, rules.parse_move(state, text))
    conduct = {seat: Conduct() for seat in SEATS}
    for player in players.values():
        player.new_game()
    failed = None
    while not isinstance(turn := rules.turn(state), Outcome):
        seat = SEATS[turn.side != side]
        if (move := _legal_move(rules, state, moves, players[seat], conduct[seat])) is None:
            turn, failed = Outcome(None, "void"), seat
            break
        state = rules.apply(state, move)
        moves.append(format_move(move))
    for seat, player in players.items():
        conduct[seat].remarks = player.remarks
    return Game(pair, side, opening, tuple(moves[len(opening) :]), turn.winner, turn.reason, failed, conduct)


def _legal_move(rules: Tafl, state: State, moves: list[str], player: Player, conduct: Conduct) -> Move | None:
    for _ in range(ATTEMPTS):
        try:
            answer = player.ask(moves)
            move = rules.parse_move(state, answer.move)
        except Fault as fault:
            conduct.faults.append(str(fault))
        except IllegalMove as error:
            conduct.faults.append(f"played the illegal move {answer.move[:20]}: {error}")
        else:
            conduct.note(answer)
            return move
        player.stop()
    return None
