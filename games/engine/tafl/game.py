"""Translates between the rules' objects and the compiled board."""

from collections.abc import Collection, Iterable
from itertools import product

from games.engine.tafl import board as codes
from games.engine.tafl import endings, turns
from games.engine.tafl.board import MARGIN, MAX_QUIET_TURNS, MAX_WIDTH, SQUARE_BITS, SQUARE_MASK, STRIDE, Board
from games.engine.tafl.moves import list_moves
from games.engine.tafl.traits import describe_to_network
from games.rules import Outcome
from games.rules.tafl import ATTACKERS, DEFENDERS, Escape, KingCapture, Repeater, Switches, Tafl
from games.rules.tafl import squares as tafl_squares
from games.rules.tafl.board import Board as EmptyBoard
from games.rules.tafl.position import KING, Position, parse_position
from games.rules.tafl.squares import Square, file_of, rank_of, square_at, square_name

STOP = tafl_squares.move_text(tafl_squares.STOP)
_SIDES = (ATTACKERS, DEFENDERS, None)
_KING_CAPTURES = {
    KingCapture.FOUR_SIDES: codes.FOUR_SIDES,
    KingCapture.FOUR_SIDES_OR_EDGE: codes.FOUR_SIDES_OR_EDGE,
    KingCapture.TWO_AWAY_FROM_THRONE: codes.TWO_AWAY_FROM_THRONE,
    KingCapture.TWO_OFF_THRONE: codes.TWO_OFF_THRONE,
    KingCapture.TWO: codes.TWO,
}
_LOSERS = {side: code for code, side in enumerate(_SIDES)} | {
    Repeater.MOVER: codes.MOVER,
    Repeater.OPPONENT: codes.OPPONENT,
}
_PIECES = {ATTACKERS: codes.ATTACKERS, DEFENDERS: codes.DEFENDERS, KING: codes.KING}
_OBSTACLES = (
    *("throne_square", "corner_squares", "camps", "throne_stop", "throne_cross"),
    *("attacker_range", "defender_range", "king_range"),
)
_REASONS = {
    endings.KING_CAPTURED: "king_captured",
    endings.KING_ESCAPED: "king_escaped",
    endings.EXIT_FORT: "exit_fort",
    endings.ENCIRCLED: "encircled",
    endings.NO_MOVES: "no_moves",
    endings.REPETITION: "repetition",
    endings.QUIET_LIMIT: "quiet_limit",
}
_CELLS = {
    square_at(file, rank): (rank + MARGIN) * STRIDE + file + MARGIN
    for file, rank in product(range(MAX_WIDTH), repeat=2)
}
_CELLS_BY_NAME = {square_name(square): cell for square, cell in _CELLS.items()}
_NAMES = {cell: name for name, cell in _CELLS_BY_NAME.items()}


class Game:
    """A game on the compiled board. Compiled code checks no bounds, so all that enters is checked here."""

    def __init__(self, rules: Tafl, moves: Iterable[str] = ()) -> None:
        start = parse_position(rules.position)
        if start.size > MAX_WIDTH or rules.switches.quiet_limit > MAX_QUIET_TURNS:
            raise ValueError(f"The engine has room for {MAX_WIDTH} ranks and {MAX_QUIET_TURNS} quiet turns.")
        self.board = Board.zeroed()
        self.board.side = _SIDES.index(rules.first)
        self.board.key = codes.SIDE_KEY * self.board.side
        self.board.has_jumps_or_runs = rules.has_jumps_or_runs
        _set_switches(self.board, rules.switches)
        _set_squares(self.board, rules.board)
        _set_pieces_rules(self.board, rules.board)
        describe_to_network(self.board, rules.switches)
        for square in start.occupied:
            turns.set_up(self.board, _CELLS[square], _PIECES[start.rank_at(square)], square in start.officers)
        if start.runner is not None:
            turns.start_in_run(self.board, _CELLS[start.runner])
        turns.clear_history(self.board)
        for move in moves:
            self.play(move)

    def play(self, move: str) -> None:
        origin, _, target = move.partition("-")
        code = _CELLS_BY_NAME.get(origin, 0) << SQUARE_BITS | _CELLS_BY_NAME.get(target, 0)
        if move == STOP:
            code = self.board.runner << SQUARE_BITS | self.board.runner
        if not turns.play(self.board, code):
            raise ValueError(f"{move!r} cannot be played in {self.position()}.")

    def legal_moves(self) -> list[str]:
        return [format_move(move) for move in self.board.moves[0, : list_moves(self.board, 0)]]

    def outcome(self) -> Outcome | None:
        ending = endings.find_ending(self.board)
        if ending == endings.GOING_ON:
            return None
        return Outcome(_SIDES[endings.winner_by(self.board, ending)], _REASONS[ending])

    def position(self) -> Position:
        cells = self.board.cells.tolist()

        def holding(*pieces: int) -> frozenset[Square]:
            return frozenset(square for square, cell in _CELLS.items() if cells[cell] in pieces)

        attackers, defenders = holding(codes.ATTACKERS), holding(codes.DEFENDERS, codes.KING)
        king, masks = min(holding(codes.KING), default=None), self.board.officers.tolist()
        officers = frozenset(square for square, cell in _CELLS.items() if masks[cell // STRIDE] >> cell % STRIDE & 1)
        runner = next((square for square, cell in _CELLS.items() if cell == self.board.runner), None)
        return Position(int(self.board.width), attackers, defenders, king, officers, runner)


def format_move(move: int) -> str:
    origin, target = move >> SQUARE_BITS, move & SQUARE_MASK
    return STOP if origin == target else f"{_NAMES[origin]}-{_NAMES[target]}"


def _set_switches(board: Board, switches: Switches) -> None:
    board.king_armed = switches.king_armed
    board.king_capture = _KING_CAPTURES[switches.king_capture]
    board.encirclement = switches.encirclement
    board.shieldwall = switches.shieldwall
    board.exit_fort = switches.exit_fort
    board.repetition_limit = switches.repetition_limit
    board.repetition_loser = _LOSERS[switches.repetition_loser]
    board.quiet_limit = switches.quiet_limit
    board.linnaean = switches.linnaean
    board.shieldwall_front = switches.shieldwall_front
    board.berserk, board.king_jumps = switches.berserk, switches.king_jumps
    board.has_obstacles = any(getattr(switches, name) != getattr(Switches(), name) for name in _OBSTACLES)


def _set_squares(board: Board, empty: EmptyBoard) -> None:
    board.width = empty.size
    board.inside = ((1 << empty.size) - 1) << MARGIN
    board.throne = codes.NOWHERE if empty.throne is None else _CELLS[empty.throne]
    board.cells[:] = codes.WALL
    board.cells[[_CELLS[square] for square in empty.squares]] = codes.EMPTY
    board.squares[:] = _masks(empty.squares)
    board.edge[:] = _masks(empty.edge)
    board.corners[:] = _masks(empty.corners)
    board.special[:] = _both_masks(empty.special)
    board.exits[:] = _both_masks(empty.exits)
    board.camps[:] = _both_masks(empty.camps)
    beyond_edges = (board.inside << 1 | board.inside >> 1) ^ board.inside
    board.anvils[:] = board.special | (beyond_edges if empty.switches.shieldwall_front else 0)
    if empty.switches.escape is Escape.CORNER and not empty.switches.corner_squares:
        board.posts[:] = _masks(_posts(empty.size))


def _set_pieces_rules(board: Board, empty: EmptyBoard) -> None:
    for rank, piece in _PIECES.items():
        gait = empty.gaits[rank]
        board.hostile[piece] = _masks(empty.hostile[rank])
        board.no_stop[piece], board.no_cross[piece] = _both_masks(gait.no_stop), _both_masks(gait.no_cross)
        board.ranges[piece] = gait.longest or MAX_WIDTH


def _posts(size: int) -> list[Square]:
    """The diagonal of three squares across each corner."""
    return [
        square_at(file, rank)
        for step in range(3)
        for file, rank in product((step, size - 1 - step), (2 - step, size - 3 + step))
    ]


def _masks(squares: Iterable[Square]) -> list[int]:
    masks = [0] * STRIDE
    for square in squares:
        masks[rank_of(square) + MARGIN] |= 1 << file_of(square) + MARGIN
    return masks


def _both_masks(squares: Collection[Square]) -> list[list[int]]:
    """By rank, and by file."""
    return [_masks(squares), _masks(square_at(rank_of(square), file_of(square)) for square in squares)]
