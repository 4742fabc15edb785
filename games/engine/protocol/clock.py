"""How much of a clock's time one move gets."""

from collections.abc import Mapping

from games.engine.tafl.board import DEFENDERS
from games.engine.tafl.searcher import Limits

_OVERHEAD_S = 0.001
_RESERVE_S = 0.15  # For the way to the referee, who keeps the real clock.
_MOVES_TO_PLAN_FOR = 35
_LONGEST_SHARE = 0.3  # Of the time left.
# A depth takes about twice as long as the one before, so the last one begun ends near the time planned.
_DEEPEN_UNTIL, _MOST_OVER_PLAN = 0.6, 3


def limits_of(arguments: Mapping[str, int], side: int, started: float) -> Limits:
    """From the arguments of `go`. As everywhere in tafl, White is the defenders."""
    colour, counts = (
        "w" if side == DEFENDERS else "b",
        {name: arguments[name] for name in arguments.keys() & {"nodes", "depth"}},
    )
    seconds = [arguments["movetime"] / 1000 - _OVERHEAD_S] if "movetime" in arguments else []
    deepen_until = None
    if f"{colour}time" in arguments:
        left = max(arguments[f"{colour}time"] / 1000 - _RESERVE_S, arguments[f"{colour}time"] / 10_000)
        planned = left / min(arguments.get("movestogo", _MOVES_TO_PLAN_FOR), _MOVES_TO_PLAN_FOR)
        planned += 0.8 * arguments.get(f"{colour}inc", 0) / 1000
        seconds.append(min(_MOST_OVER_PLAN * planned, _LONGEST_SHARE * left))
        deepen_until = started + _DEEPEN_UNTIL * planned
    elif arguments.keys() & {"wtime", "btime", "winc", "binc", "movestogo"}:
        raise ValueError(f"Give {colour}time, the clock of the side to move. White is the defenders.")
    return Limits(deadline=started + min(seconds) if seconds else None, deepen_until=deepen_until, **counts)
