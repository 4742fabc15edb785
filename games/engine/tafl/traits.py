"""How a network sees a set of rules: the places of its squares, and the traits that set it apart."""

from games.engine.tafl.board import MARGIN, STRIDE, Board
from games.engine.tafl.features import BANDS, MIDDLE
from games.rules.tafl import Escape, KingCapture, Repeater, Switches
from games.rules.tafl.position import ATTACKERS, DEFENDERS
from games.rules.tafl.switches import RANKS, SIZES


def traits_of(size: int, switches: Switches) -> list[int]:
    """Each trait adds its row to the first layer. Stored networks know them by position, so add new ones at the end."""
    ranges = (switches.attacker_range, switches.defender_range, switches.king_range)
    lists = (switches.throne_stop, switches.throne_cross, switches.throne_hostile)
    flags = [
        *(size == each for each in SIZES),
        *(switches.king_capture is each for each in KingCapture),
        *(switches.repetition_loser == each for each in (ATTACKERS, DEFENDERS, *Repeater)),
        *(switches.escape is Escape.EDGE, not switches.throne, not switches.corners, not switches.king_armed),
        *(switches.encirclement, switches.shieldwall, switches.shieldwall_front, switches.exit_fort),
        *(switches.linnaean, switches.berserk, switches.king_jumps, bool(switches.camps)),
        *(longest == 1 for longest in ranges),
        *(longest in (2, 3, 4) for longest in ranges),
        *(
            (rank in ranks.split()) != (rank in usual.split())
            for ranks, usual in zip(lists, _USUAL, strict=True)
            for rank in RANKS
        ),
    ]
    return [index for index, flag in enumerate(flags) if flag]


_USUAL = (Switches().throne_stop, Switches().throne_cross, Switches().throne_hostile)


def places_of(size: int) -> list[list[int]]:
    """By rank and file. The first rank of 7x7 has the places 0, 1, 2, 5, 8, 9 and 10."""
    outer = min(size // 2, MIDDLE)
    bands = [*range(outer), *[MIDDLE] * (size - 2 * outer), *range(BANDS - outer, BANDS)]
    return [[rank * BANDS + file for file in bands] for rank in bands]


def describe_to_network(board: Board, switches: Switches) -> None:
    size, traits = int(board.width), traits_of(board.width, switches)
    board.places.reshape(-1, STRIDE)[MARGIN : MARGIN + size, MARGIN : MARGIN + size] = places_of(size)
    board.area_scale = min(256 * BANDS**2 // size**2, 256)
    board.trait_count, board.traits[: len(traits)] = len(traits), traits
