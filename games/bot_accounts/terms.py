"""The challenges that a bot takes."""

from typing import Annotated

from pydantic import Field

from games.live.messages import Message, Whole
from games.lobby.messages import ChallengeJson
from games.play.clock import TimeControl

_MOVES_COUNTED = 40
_Seconds = Annotated[Whole, Field(ge=0, le=10**8)]


class BotTerms(Message):
    variants: Annotated[list[str], Field(min_length=1, max_length=50)]
    rated: bool | None = None  # Null takes either.
    house_rules: bool = False
    # A real-time clock's time for one side's first 40 moves.
    shortest_s: _Seconds = 0
    longest_s: _Seconds | None = None
    slow: bool = True  # Correspondence, and games with no clock.

    def objection(self, challenge: ChallengeJson) -> str | None:
        """For the bot's log."""
        if challenge["variant"] not in self.variants:
            return f"it does not play {challenge['variant']}"
        if challenge["custom"] and not self.house_rules:
            return "it does not play house rules"
        if self.rated not in (None, challenge["rated"]):
            return f"it plays only {'rated' if self.rated else 'unrated'} games"
        control = TimeControl(**challenge["clock"]) if challenge["clock"] else None
        if control is None or not control.is_real_time:
            return None if self.slow else "it plays only in real time"
        seconds = control.seconds_for(_MOVES_COUNTED)
        if seconds < self.shortest_s:
            return "the clock is too short"
        return "the clock is too long" if self.longest_s is not None and seconds > self.longest_s else None
