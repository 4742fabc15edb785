"""Merges two changes that were made to one comment at once."""

import re
from itertools import takewhile

_TOKEN = re.compile(r"\w+|\W")


def merged(was: str, stored: str, sent: str) -> str:
    """Both changes, if they are to different words. Otherwise both wordings are kept, the stored one first.

    >>> merged("Teh king runs. He stays.", "The king runs. He stays.", "Teh king runs. He stays home.")
    'The king runs. He stays home.'
    >>> merged("A good move", "A fine move", "A bad move")
    'A fine\\nbad move'
    """
    if stored in (was, sent) or sent == was:
        return sent if stored == was else stored
    base, ours, theirs = map(_TOKEN.findall, (was, stored, sent))
    (our_start, our_end), (their_start, their_end) = _changed(base, ours), _changed(base, theirs)

    def stretch(text: list[str], start: int, end: int) -> str:
        """What a text has in place of base[start:end], which holds all of its change."""
        return "".join(text[start : len(text) - (len(base) - end)])

    start, end = min(our_start, their_start), max(our_end, their_end)
    if our_end <= their_start and our_start < their_end:
        middle = stretch(ours, start, their_start) + stretch(theirs, their_start, end)
    elif their_end <= our_start and their_start < our_end:
        middle = stretch(theirs, start, our_start) + stretch(ours, our_start, end)
    else:
        first, second = stretch(ours, start, end), stretch(theirs, start, end)
        middle = first + ("\n" if first.strip() and second[:1].strip() else "") + second
    return "".join([*base[:start], middle, *base[end:]]).strip()


def _changed(base: list[str], text: list[str]) -> tuple[int, int]:
    """The stretch of `base` outside which the two are alike."""
    start = _alike(base, text)
    return start, len(base) - _alike(base[start:][::-1], text[start:][::-1])


def _alike(first: list[str], second: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, first, second)))
