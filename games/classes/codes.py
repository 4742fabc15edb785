"""The codes that pupils type."""

import re
import unicodedata

from django.utils.crypto import get_random_string

# None of 0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B or U V, which are mistaken for each other.
ALPHABET = "ACDEFHJKMNPRTWXY3479"
LENGTH = 8


def new_code() -> str:
    return get_random_string(LENGTH, ALPHABET)


def as_stored(typed: str) -> str | None:
    """None if it cannot be a code.

    >>> as_stored(" acde-fh jk "), as_stored("hello")
    ('ACDEFHJK', None)
    """
    code = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed)).upper()
    return code if re.fullmatch(f"[{ALPHABET}]{{{LENGTH}}}", code) else None


def as_shown(code: str) -> str:
    return f"{code[: LENGTH // 2]} {code[LENGTH // 2 :]}"
