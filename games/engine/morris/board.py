"""Nine men's morris in bits. A side is its men as 24 bits, with the number in its hand above them."""

import numpy as np

from games.engine.tafl.intrinsics import count_bits, lowest_bit, non_negative
from games.engine.tafl.jit import inlined
from games.rules.morris.boards import NINE

POINTS = 24
MEN, HAND = (1 << POINTS) - 1, 1 << POINTS
# A turn is origin | target << 5 | removed << 10. A placement's origin is bit 24, which is one man in hand.
NONE = POINTS  # In place of a point that a turn does not have.
TURN_MASK = (1 << 15) - 1
SIDE_BITS = 28  # A position's key is `own << SIDE_BITS | enemy`.

NEIGHBOURS, _MILLS = np.array(NINE.neighbours), np.array(NINE.mills)
# The other two points of each line through a point.
PARTNERS = np.array([[mill ^ 1 << point for mill in NINE.mills if mill >> point & 1] for point in range(POINTS)])
# A side's men are three bytes. These tables give a result for each byte, by its place and then its value.
HAS_POINT = (np.arange(256) << np.array([[0], [8], [16]]))[..., None] >> np.arange(POINTS) & 1
_BESIDE = np.bitwise_or.reduce(HAS_POINT * NEIGHBOURS, axis=-1)
_ON_LINES = HAS_POINT @ (_MILLS >> np.arange(POINTS)[:, None] & 1) @ 4 ** np.arange(len(_MILLS))
_EACH_LINE = 0x55555555


def side_of(men: int, hand: int) -> int:
    return hand << POINTS | men


@inlined
def _on_lines(men: int) -> int:
    """How many stand on each line, in two bits for each."""
    return int(_ON_LINES[0, men & 255] + _ON_LINES[1, men >> 8 & 255] + _ON_LINES[2, men >> 16 & 255])


@inlined
def _points_of(lines: int) -> int:
    points = 0
    while lines:
        points |= _MILLS[non_negative(lowest_bit(lines) >> 1)]
        lines &= lines - 1
    return points


@inlined
def open_twos(own: int, enemy: int) -> int:
    """The points of the lines that have two of the side's men, and an empty point."""
    ours = _on_lines(own)
    return _points_of(ours >> 1 & ~ours & ~_on_lines(enemy) & _EACH_LINE)


@inlined
def exposed(side: int) -> int:
    """The men that a mill may remove."""
    lines = _on_lines(side)
    return side & MEN & ~_points_of(lines >> 1 & lines & _EACH_LINE) or side & MEN


@inlined
def count_men(side: int) -> int:
    return count_bits(side & MEN) + (side >> POINTS)


@inlined
def goes_anywhere(side: int, flying: bool) -> bool:
    return side >= HAND or (flying and count_bits(side) == 3)


@inlined
def beside(men: int) -> int:
    return int(_BESIDE[0, men & 255] | _BESIDE[1, men >> 8 & 255] | _BESIDE[2, men >> 16 & 255])


@inlined
def targets_of(own: int, enemy: int, flying: bool) -> int:
    return (MEN if goes_anywhere(own, flying) else beside(own)) & ~(own | enemy)


@inlined
def after(own: int, turn: int) -> int:
    """The mover's side."""
    return own - (1 << (turn & 31)) + (1 << (turn >> 5 & 31))


@inlined
def without_removed(enemy: int, turn: int) -> int:
    return enemy & ~(1 << (turn >> 10) & MEN)
