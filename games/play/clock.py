"""Clock arithmetic. It is pure: callers say how much time has passed.

On every kind of clock, `remaining_ms` is the time until the flag falls. So deadlines, lag, gifts and outages need to
know nothing of the kinds, which differ only in what happens between turns.
"""

import math
from dataclasses import asdict, dataclass, replace
from datetime import timedelta
from typing import NamedTuple, cast

from games.play import timings
from games.play.shapes import ClockJson, ReservesJson
from games.rules import Side


def milliseconds(span: timedelta) -> int:
    return span // timedelta(milliseconds=1)


class Fault(NamedTuple):
    """Why a time control is not allowed."""

    field: str
    allowed: range | None  # None if the field does not go with the others.


@dataclass(frozen=True, slots=True)
class TimeControl:
    """A bank of time with an increment, or with `days` a fresh allowance for every move.

    A bank may limit the time for one move, or be followed by periods. A period is lost only if a turn uses all of it,
    so one period with no bank is a fixed time for each move.
    """

    initial_s: int = 0
    increment_s: int = 0
    days: int = 0
    least_s: int = 0
    most_s: int = 0
    periods: int = 0
    period_s: int = 0

    @property
    def is_real_time(self) -> bool:
        return not self.days and self.initial_s < timings.DAY_S

    @property
    def is_fixed(self) -> bool:
        return self.periods == 1 and not self.initial_s

    @property
    def fault(self) -> Fault | None:
        ranges = self._ranges()
        unused = (Fault(field, None) for field, value in asdict(self).items() if value and field not in ranges)
        beyond = (Fault(field, allowed) for field, allowed in ranges.items() if getattr(self, field) not in allowed)
        return next(beyond, None) or next(unused, None)

    def _ranges(self) -> dict[str, range]:
        """The fields that this kind of clock has, and what each may be."""
        if self.days:
            return {"days": timings.DAYS_A_MOVE}
        if self.is_real_time:
            initial, increment = timings.REAL_TIME_INITIAL_S, timings.REAL_TIME_INCREMENT_S
            move = timings.REAL_TIME_MOVE_S
        else:
            initial, increment, move = timings.BANK_INITIAL_S, timings.BANK_INCREMENT_S, timings.BANK_MOVE_S
        ranges = {"initial_s": initial, "increment_s": increment}
        if self.periods or self.period_s:
            return (ranges if self.initial_s else {}) | {"period_s": move, "periods": timings.PERIODS}
        if self.least_s:
            ranges["least_s"] = range(move.start, min(move.stop, self.initial_s + 1))
        if self.most_s:
            ranges["most_s"] = range(max(move.start, self.least_s), move.stop)
        return ranges

    @property
    def whole_ms(self) -> int:
        """All that a side has at the start."""
        return (self.days * timings.DAY_S + self.initial_s + self.periods * self.period_s) * 1000

    @property
    def initial_ms(self) -> int:
        """What a side has for its first timed move."""
        return min(self.whole_ms, self.most_s * 1000) if self.most_s else self.whole_ms

    @property
    def free_ms(self) -> int:
        """What a side can spend on every turn, and never run out."""
        return (self.period_s or max(self.increment_s, self.least_s)) * 1000

    def seconds_for(self, moves: int) -> int:
        """About how long one side may take over its first so many moves, in real time."""
        return self.initial_s + moves * max(self.increment_s, self.period_s, self.least_s)

    def as_json(self) -> ClockJson:
        always = () if self.days else ("initial_s", "increment_s")
        return cast(ClockJson, {field: value for field, value in asdict(self).items() if value or field in always})


@dataclass(frozen=True, slots=True)
class Clock:
    """Each side's time as it stood when the present turn began."""

    control: TimeControl
    remaining_ms: dict[Side, int]
    lag_quota_ms: dict[Side, int]
    reserve_ms: dict[Side, int] | None = None  # With `most_s`: the part of the bank that this turn may not use.
    periods_left: dict[Side, int] | None = None  # They are the last part of `remaining_ms`.

    @classmethod
    def full(cls, control: TimeControl, sides: tuple[Side, Side]) -> "Clock":
        return cls(
            control,
            dict.fromkeys(sides, control.initial_ms),
            dict.fromkeys(sides, timings.LAG_QUOTA_START_MS),
            dict.fromkeys(sides, control.whole_ms - control.initial_ms) if control.most_s else None,
            dict.fromkeys(sides, control.periods) if control.periods else None,
        )

    @property
    def reserves(self) -> ReservesJson | None:
        if self.reserve_ms:
            return {"reserve_ms": self.reserve_ms}
        return {"periods_left": self.periods_left} if self.periods_left else None

    def charged(self, side: Side, elapsed_ms: int, think_ms: int | None = None) -> "Clock":
        """Charges a move. What the player did not spend thinking was lag, and is refunded from a quota."""
        quota_ms = self.lag_quota_ms[side]
        refund_ms = 0 if think_ms is None else min(max(elapsed_ms - think_ms, 0), quota_ms)
        quota_ms = min(quota_ms - refund_ms + timings.LAG_QUOTA_GAIN_MS, timings.LAG_QUOTA_MOST_MS)
        return replace(self.plus(side, refund_ms - elapsed_ms), lag_quota_ms=self.lag_quota_ms | {side: quota_ms})

    def after_turn(self, side: Side) -> "Clock":
        control = self.control
        if control.days:
            return self._set(side, control.initial_ms)
        if self.periods_left:
            return self._with_period_renewed(side, self.periods_left)
        bank_ms = max(self.bank_ms(side) + control.increment_s * 1000, control.least_s * 1000)
        if not self.reserve_ms:
            return self._set(side, bank_ms)
        move_ms = min(bank_ms, control.most_s * 1000)
        return replace(self._set(side, move_ms), reserve_ms=self.reserve_ms | {side: bank_ms - move_ms})

    def _with_period_renewed(self, side: Side, periods_left: dict[Side, int]) -> "Clock":
        if self.bank_ms(side):
            return self.plus(side, self.control.increment_s * 1000)
        period_ms = self.control.period_s * 1000
        left = math.ceil(self.remaining_ms[side] / period_ms)
        return replace(self._set(side, left * period_ms), periods_left=periods_left | {side: left})

    def bank_ms(self, side: Side) -> int:
        """The time that is gone once it is used: with the reserve, and without the periods."""
        if self.periods_left:
            return max(self.remaining_ms[side] - self.periods_left[side] * self.control.period_s * 1000, 0)
        return self.remaining_ms[side] + (self.reserve_ms[side] if self.reserve_ms else 0)

    def with_gift(self, side: Side) -> "Clock":
        real_time = self.control.is_real_time
        return self.plus(side, timings.REAL_TIME_GIFT_MS if real_time else timings.CORRESPONDENCE_GIFT_MS)

    def read(self, running: Side | None, elapsed_ms: int) -> dict[Side, int]:
        return (self.plus(running, -elapsed_ms) if running else self).remaining_ms

    def until_flag(self, side: Side) -> timedelta:
        grace_ms = min(self.lag_quota_ms[side], timings.FLAG_GRACE_MOST_MS)
        return timedelta(milliseconds=self.remaining_ms[side] + grace_ms)

    def plus(self, side: Side, ms: int) -> "Clock":
        """Added time lengthens the side's present or next turn, also beyond `most_s`."""
        return self._set(side, self.remaining_ms[side] + ms)

    def _set(self, side: Side, ms: int) -> "Clock":
        return replace(self, remaining_ms=self.remaining_ms | {side: min(max(ms, 0), timings.MOST_REMAINING_MS)})
