"""A log that a host can paste into a bug report."""

import logging
import re
from collections.abc import Iterable

from django.db import OperationalError

_HIDDEN = "[hidden]"
# A secret follows each of these. A slash is escaped when one address is inside another.
_BEFORE_SECRETS = [
    r"/(?:guest/link|reminders/stop|password/reset/key|confirm-email)/".replace("/", "(?:/|%2F)"),
    r"(?:\b|%3F|%26)code(?:=|%3D)",
    r"\b(?:hnefatafl_[0-9a-f]{6}|csrftoken|access|password)=",
    r"\(session_key\)=\(",
    r"\bbearer +",
    r"\bhnef_",
]
_KEYS = re.compile(rf"({'|'.join(_BEFORE_SECRETS)})[^\s&;'\")]+", re.IGNORECASE)
_URL_PASSWORDS = re.compile(r"(://[^\s:/@]*:)[^\s/]+(?=@)")


class PlainFormatter(logging.Formatter):
    """Hides secrets, and indents all but a record's first line, so that no visitor's text can pass for a record."""

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        longest_first = sorted(filter(None, secrets), key=len, reverse=True)
        # Whole words only, or a short password would eat into the names in a traceback.
        self._secrets = [re.compile(rf"(?<!\w){re.escape(secret)}(?!\w)", re.IGNORECASE) for secret in longest_first]

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        text = _KEYS.sub(rf"\1{_HIDDEN}", text)
        for secret in self._secrets:
            text = secret.sub(_HIDDEN, text)
        # Last, as it would hide only the start of a known password that has a slash, and the rest would show.
        text = _URL_PASSWORDS.sub(rf"\1{_HIDDEN}", text)
        return "\n    ".join(map(_printable, text.split("\n")))


def _printable(line: str) -> str:
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in line)


class OutageInOneLine(logging.Filter):
    """Django logs a traceback for whatever fails after a commit. The record's message names the cause already."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info and isinstance(record.exc_info[1], OperationalError):
            record.exc_info = None
        return True
