"""The network's inputs. A feature is the index of a row of its first layer."""

from games.engine.tafl import survey
from games.engine.tafl.board import (
    ATTACKERS,
    DEFENDERS,
    FILES,
    KING,
    MARGIN,
    MAX_TRAITS,
    RANKS,
    STRIDE,
    Board,
    file_of,
    rank_of,
)
from games.engine.tafl.captures import two_take_king
from games.engine.tafl.intrinsics import highest_bit, lowest_bit, non_negative
from games.engine.tafl.jit import inlined, internal
from games.engine.tafl.moves import span
from games.engine.tafl.planes import count, plane
from games.engine.tafl.survey import count_squares

# A line's band is its distance from the nearer edge, up to 4. The centre line, and any line further in, is the middle.
BANDS, MIDDLE = 11, 5
PLACES = 128  # A square's place is its rank's band * BANDS + its file's band.

NOTHING = 0  # Its row stays zero.
# A piece on a place.
PLACED = 1
# A soldier within three squares of the king, for each of 25 zones that the king can be in.
_NEAR = PLACED + 3 * PLACES
SIGHT = 3
WINDOW = 2 * SIGHT + 1
# Measures of the whole position, each of which has one of 40 values.
_MEASURED = _NEAR + 25 * 2 * WINDOW**2
MEASURES, _VALUES = 22, 40
# A trait of the rules.
_TRAITS = _MEASURED + MEASURES * _VALUES
FEATURES = _TRAITS + MAX_TRAITS
# The measures, in the order that the stored networks were trained with. Each pair of rays takes two.
_RANK_RAYS, _FILE_RAYS = 0, 2
_REACH_IN_TWO, _REACH_IN_THREE, _EXITS_IN_REACH = range(4, 7)
_CLOSE_ROOM, _ROOM, _EXITS_IN_ROOM, _DEFENDERS_CUT_OFF = range(7, 11)
_ATTACKER_REACH, _DEFENDER_REACH, _THREATS, _KING_DANGER, _ATTACKER_COUNT, _DEFENDER_COUNT = range(11, 17)
_CORDON_LINKS, _DEFENDERS_AT_EDGE, _SHELTER, _KING_STRENGTH, _OFFICERS = range(17, MEASURES)


@inlined
def placed(board: Board, piece: int, square: int) -> int:
    return non_negative(PLACED + min(piece, KING - 1) * PLACES + board.places[non_negative(square)])


@inlined
def _zone(board: Board, line: int) -> int:
    """From 0 to 4: on an edge, near it, or in the middle."""
    from_start, from_end, near = line - MARGIN, MARGIN + board.width - 1 - line, (board.width - 1) // 3
    return 2 - (from_start == 0) - (from_start <= near) + (from_end == 0) + (from_end <= near)


@inlined
def first_near(board: Board, king: int, side: int) -> int:
    """The feature of the first square in sight of a king on `king`. The others follow, rank by rank."""
    zone = 5 * _zone(board, rank_of(king)) + _zone(board, file_of(king))
    return _NEAR + (2 * zone + side) * WINDOW**2


@inlined
def near_king(board: Board, king: int, side: int, square: int) -> int:
    up, along = rank_of(square) - rank_of(king), file_of(square) - file_of(king)
    feature = first_near(board, king, side) + (up + SIGHT) * WINDOW + along + SIGHT
    return non_negative(feature if max(abs(up), abs(along)) <= SIGHT else NOTHING)


@inlined
def in_sight(board: Board, king: int, side: int) -> int:
    """A bit for each of a side's soldiers in sight of a king on `king`, in the order of their features."""
    soldiers = 0
    for up in range(WINDOW):
        rank = rank_of(king) + up - SIGHT & STRIDE - 1
        line = board.lines[side, RANKS, rank] & ~((rank == rank_of(board.king)) << file_of(board.king))
        soldiers |= (line << SIGHT >> file_of(king) & (1 << WINDOW) - 1) << WINDOW * up
    return soldiers


@internal
def list_piece_features(board: Board) -> int:
    """Lists the rules' and the pieces' features in `board.features`, and counts them. A search needs this only once."""
    board.features[0], listed = placed(board, KING, board.king), 1 + board.trait_count
    for index in range(board.trait_count):
        board.features[1 + index] = _TRAITS + board.traits[index]
    for rank in range(MARGIN, MARGIN + board.width):
        soldiers = board.lines[ATTACKERS, RANKS, rank] | board.lines[DEFENDERS, RANKS, rank]
        soldiers &= ~((rank == rank_of(board.king)) << file_of(board.king))
        while soldiers:
            square = rank * STRIDE + lowest_bit(soldiers)
            near = near_king(board, board.king, board.cells[square], square)
            board.features[listed], board.features[listed + 1] = placed(board, board.cells[square], square), near
            listed += 1 + (near != NOTHING)
            soldiers &= soldiers - 1
    return int(listed)


@inlined
def _record(board: Board, measure: int, value: int) -> None:
    board.features[measure] = _MEASURED + measure * _VALUES + min(value & 255, _VALUES - 1)


@inlined
def _measure_rays(board: Board, measure: int, axis: int, line: int, place: int) -> None:
    """How far the king can go both ways along a line, and whether an attacker, a defender or the edge stops him."""
    reach = span(board, axis, line, place) | 1 << place
    ahead, behind = highest_bit(reach) - place, place - lowest_bit(reach)
    step = 1 if axis == RANKS else STRIDE
    _record(board, measure, 3 * min(ahead, 12) + min(board.cells[board.king + step * (ahead + 1)], 2))
    _record(board, measure + 1, 3 * min(behind, 12) + min(board.cells[board.king - step * (behind + 1)], 2))


@inlined
def _area(board: Board, counted: int) -> int:
    return non_negative(board.counts[counted] * board.area_scale >> 8)


@inlined
def _men(board: Board, men: int) -> int:
    return non_negative(men * (board.area_scale + 256) >> 9)  # A wider board has more men, but they stand more thinly.


@inlined
def _pair(board: Board, first: int, second: int) -> int:
    """Two small counts, as one of 16 values."""
    return int(4 * min(board.counts[first], 3) + min(board.counts[second], 3))


@inlined
def _measure_king(board: Board) -> None:
    counts, gap = board.counts, abs(board.king - board.throne)
    _measure_rays(board, _RANK_RAYS, RANKS, rank_of(board.king), file_of(board.king))
    _measure_rays(board, _FILE_RAYS, FILES, file_of(board.king), rank_of(board.king))
    _record(board, _REACH_IN_TWO, _area(board, survey.IN_TWO) // 2)
    _record(board, _REACH_IN_THREE, _area(board, survey.IN_THREE) // 3)
    _record(board, _EXITS_IN_REACH, 16 * board.side + _pair(board, survey.EXITS_IN_TWO, survey.EXITS_IN_THREE))
    _record(board, _CLOSE_ROOM, _area(board, survey.CLOSE) // 3)
    _record(board, _SHELTER, 8 * min(counts[survey.EDGE_SHELTERED], 4) + min(counts[survey.SHELTERED], 7))
    _record(board, _KING_DANGER, 20 * board.side + 5 * min(counts[survey.HELD], 3) + counts[survey.HOLDABLE])
    home = 2 * (gap == 0) + (gap == 1) + (gap == STRIDE)
    strength = 3 if two_take_king(board) else home
    _record(board, _KING_STRENGTH, 10 * strength + 3 * min(counts[survey.HELD], 2) + min(counts[survey.HOLDABLE], 2))


@internal
def list_measures(board: Board) -> None:
    """Lists the measures' features in `board.features`. Any move may change them, so they are always recomputed."""
    count_squares(board)
    _measure_king(board)
    counts, commanders, knights = board.counts, 0, 0
    _record(board, _ATTACKER_REACH, _area(board, survey.ATTACKED) // 3)
    _record(board, _DEFENDER_REACH, _area(board, survey.DEFENDED) // 2)
    _record(board, _THREATS, 16 * board.side + _pair(board, survey.ATTACKERS_THREATS, survey.DEFENDERS_THREATS))
    _record(board, _ATTACKER_COUNT, _men(board, board.men[ATTACKERS]))
    _record(board, _DEFENDER_COUNT, _men(board, board.men[DEFENDERS]))
    _record(board, _CORDON_LINKS, _men(board, counts[survey.LINKED]))
    _record(
        board, _DEFENDERS_AT_EDGE, 8 * min(counts[survey.ON_EDGE], 4) + min(counts[survey.EDGE_DEFENDED] + 2 >> 2, 7)
    )
    if board.has_jumps_or_runs:
        commanders = count(plane(board.officers) & plane(board.lines[ATTACKERS, RANKS]))
        knights = count(plane(board.officers)) - commanders
    _record(board, _OFFICERS, 6 * min(commanders, 5) + min(knights, 5))
    # These come last, as they do in the survey.
    _record(board, _ROOM, _area(board, survey.ROOM) // 3)
    _record(
        board, _EXITS_IN_ROOM, 8 * min(counts[survey.EXITS_IN_ROOM], 4) + min(counts[survey.EDGE_IN_ROOM] + 3 >> 2, 7)
    )
    _record(board, _DEFENDERS_CUT_OFF, counts[survey.CUT_OFF])
