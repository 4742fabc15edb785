"""What the network is told of the whole board. Each survey is traced once for small boards, and once for wide ones."""

from typing import Any, cast

from llvmlite import ir

from games.engine.tafl.board import ATTACKERS, DEFENDERS, RANKS, STRIDE, Board
from games.engine.tafl.jit import Array16, Array32, internal
from games.engine.tafl.planes import (
    WIDEST_SMALL,
    Plane,
    Squares,
    across,
    beside,
    both_slides,
    diagonals,
    flanked,
    only,
    plane,
    slides,
    small_plane,
)
from games.engine.tafl.vectors import WORD, resized, traced

# The places of the counts in `board.counts`, in the order of `_count_squares`.
IN_TWO, IN_THREE, EXITS_IN_TWO, EXITS_IN_THREE, CLOSE = range(5)
ATTACKED, DEFENDED, ATTACKERS_THREATS, DEFENDERS_THREATS, HELD, HOLDABLE = range(5, 11)
LINKED, ON_EDGE, EDGE_DEFENDED, SHELTERED, EDGE_SHELTERED = range(11, 16)
ROOM, EDGE_IN_ROOM, EXITS_IN_ROOM, CUT_OFF = range(16, 20)
MARKS = 15


class _View:
    """The planes that both surveys start from. LLVM drops whatever one of them does not use."""

    def __init__(self, squares: Any, masks: tuple[Array32, ...], king: int) -> None:
        load: Any = plane if isinstance(squares, Plane) else small_plane
        special, self.exits, self.edge, self.attackers, self.defenders = map(load, masks)
        self.king, self.unheld = only(squares, king), squares & ~self.attackers
        self.empty = empty = self.unheld & ~self.defenders
        self.hostile = special & empty
        attacked, defended = both_slides((self.attackers, self.defenders), (empty, empty))
        self.attacked, self.defended = attacked & empty, defended & empty
        self.in_one, close_in_one = both_slides((self.king, self.king), (empty, self.unheld))
        # `close` is the room that the cordon leaves the king for two moves, if his own men made way.
        self.in_two, self.close = both_slides((self.in_one, close_in_one), (empty, self.unheld))


@traced
def _count_squares(
    squares: Any,
    special: Array32,
    exits: Array32,
    edge: Array32,
    attackers: Array32,
    defenders: Array32,
    king: int,
    counts: Array16,
) -> None:
    view = _View(squares, (special, exits, edge, attackers, defenders), king)
    in_three, exposed = both_slides((view.in_two, view.attacked), (view.empty, view.empty))
    one_link, two_links = diagonals(view.attackers)
    around, sheltered = beside(view.king), view.empty & ~exposed
    counted = [
        *(view.in_two, in_three, view.in_two & view.exits, in_three & view.exits),
        view.close,
        *(view.attacked, view.defended),
        across(view.attackers | view.hostile, view.defenders ^ view.king) & view.attacked,
        across(view.defenders | view.hostile, view.attackers) & view.defended,
        *(around & view.attackers, around & view.attacked),
        view.attackers & (two_links | one_link & view.edge),
        *(view.defenders & view.edge, view.defended & view.edge),
        *(view.in_two & sheltered, view.close & sheltered & view.edge),
    ]
    for index in range(0, len(counted), 4):
        _save_counts(counted[index : index + 4], counts, index)
    # The room takes longest, so it comes last: the processor can then go on to use the other counts meanwhile.
    room = slides(slides(slides(view.close | in_three, view.unheld), view.unheld), view.unheld)
    _save_counts([room, room & view.edge, room & view.exits, view.defenders & ~room], counts, ROOM)


def _save_counts(planes: list[Squares], counts: Any, index: int) -> None:
    """Adding up the lanes is the slow part, so four counts share it, each in a quarter of a word."""
    first = planes[0]
    builder, words = first.builder, resized(WORD.width, first.BITS * first.LANES // WORD.width)
    packed = words(builder, words.machine_type()(None))
    for place, squares in enumerate(planes):
        bits = packed.of(builder.bitcast(squares.value, words.machine_type())).call("ctpop")
        packed |= packed.of(builder.shl(bits, packed.filled(16 * place).value))
    builder.store(packed.call("vector.reduce.add", gives=WORD), counts.address(WORD, index), align=2)


@traced
def _mark_squares(
    squares: Any,
    special: Array32,
    exits: Array32,
    edge: Array32,
    attackers: Array32,
    defenders: Array32,
    king: int,
    side: int,
    marks: Array32,
) -> None:
    view, builder = _View(squares, (special, exits, edge, attackers, defenders), king), squares.builder
    is_attacking = builder.icmp_signed("==", side, WORD(ATTACKERS))

    def by_side(first: Any, second: Any) -> tuple[Any, Any]:
        """The mover's and the other's, from the attackers' and the defenders'."""
        ours = first.of(builder.select(is_attacking, first.value, second.value))
        return ours, first ^ second ^ ours

    def with_walls(region: Any) -> Any:
        """Also the pieces that bound it, as only those can be a move's origin."""
        return region | beside(region) & ~view.empty

    (ours, theirs), (our_reach, their_reach) = (
        by_side(view.attackers, view.defenders),
        by_side(view.attacked, view.defended),
    )
    to_exits = slides(view.exits & view.empty, view.empty)
    marked = [
        across(ours | view.hostile, theirs & ~view.king),  # A move here captures,
        flanked(theirs | view.hostile, their_reach),  # can be captured,
        across(our_reach, theirs),  # threatens,
        across(theirs | view.hostile, ours) & their_reach,  # or takes a square that they would capture from.
        *(beside(ours), beside(theirs), *diagonals(ours), diagonals(theirs)[0]),
        *map(with_walls, (view.in_one, view.in_two, view.close, to_exits & view.in_two)),
        their_reach | view.king,
        to_exits,
    ]
    assert len(marked) == MARKS
    for index, mark in enumerate(marked):
        wide = ir.VectorType(ir.IntType(Plane.BITS), mark.LANES)
        builder.store(builder.zext(mark.value, wide), cast(Any, marks).address(wide, index * STRIDE), align=4)


@internal
def count_squares(board: Board) -> None:
    """Fills in `board.counts`."""
    special, exits, edge = board.special[RANKS], board.exits[RANKS], board.edge
    attackers, defenders = board.lines[ATTACKERS, RANKS], board.lines[DEFENDERS, RANKS]
    if board.width <= WIDEST_SMALL:
        _count_squares(small_plane(board.squares), special, exits, edge, attackers, defenders, board.king, board.counts)
    else:
        _count_squares(plane(board.squares), special, exits, edge, attackers, defenders, board.king, board.counts)


@internal
def mark_squares(board: Board) -> None:
    """Fills in `board.marks` with kinds of square that make a move likely or unlikely."""
    special, exits, edge, king, side = board.special[RANKS], board.exits[RANKS], board.edge, board.king, board.side
    attackers, defenders = board.lines[ATTACKERS, RANKS], board.lines[DEFENDERS, RANKS]
    if board.width <= WIDEST_SMALL:
        _mark_squares(small_plane(board.squares), special, exits, edge, attackers, defenders, king, side, board.marks)
    else:
        _mark_squares(plane(board.squares), special, exits, edge, attackers, defenders, king, side, board.marks)
