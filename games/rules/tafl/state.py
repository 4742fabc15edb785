"""A position with the past that the rules can still see."""

from base64 import b64encode
from dataclasses import dataclass
from hashlib import blake2b

from games.rules.protocol import Side
from games.rules.tafl.position import Position, parse_position

_FINGERPRINT_BYTES = 6
_FINGERPRINT_CHARS = 8


@dataclass(frozen=True, slots=True)
class State:
    position: Position
    side: Side
    written: str  # str(position), which every move needs more than once.
    # A fingerprint of each position since the last capture, this one last. One string is stored, loaded
    # and searched without a Python loop, so the 199th quiet turn costs what the 10th does.
    seen: str

    @classmethod
    def reached(cls, position: Position, side: Side, seen: str = "") -> "State":
        written = str(position)
        digest = blake2b(f"{written} {side}".encode(), digest_size=_FINGERPRINT_BYTES).digest()
        return cls(position, side, written, seen + b64encode(digest).decode())

    @classmethod
    def load(cls, text: str) -> "State":
        written, side, seen = text.split(" ")
        return cls(parse_position(written), Side(side), written, seen)

    def dump(self) -> str:
        return f"{self.written} {self.side} {self.seen}"

    @property
    def repetitions(self) -> int:
        return self.seen.count(self.seen[-_FINGERPRINT_CHARS:])

    @property
    def quiet_turns(self) -> int:
        return len(self.seen) // _FINGERPRINT_CHARS - 1
