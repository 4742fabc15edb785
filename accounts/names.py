"""What a member may be called, and when two names count as one."""

import re
import unicodedata
from functools import cache

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

# The Latin letters of Europe's alphabets, and Old Norse's o with a tail. Other scripts have too many doubles of them.
_LETTERS = "A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u017f\u01ea\u01eb\u0218-\u021b"
_MEMBER_NAME = re.compile(f"[{_LETTERS}][{_LETTERS}0-9_-]{{1,19}}")
_ANY_NAME = re.compile(f"[{_LETTERS}0-9_ -]{{1,30}}")
_DIGITS_FOR_LETTERS = str.maketrans("01l345", "oiieas", "_-")

# The site's own players, and the words that `opponent` takes.
_RESERVED = ("guest", "deleted", "apprentice", "journeyman", "master", "computer", "friend", "local")
_RESERVED_FOR_HOSTS = ("admin", "host", "hnefatafl")


def normalized(typed: str) -> str:
    """Keyboards differ in whether Å is one character or two."""
    return unicodedata.normalize("NFKC", typed).strip()


def key_of(name: str) -> str:
    """The same for a name in any case.

    >>> key_of("BJØRN"), key_of("Straße")
    ('bjørn', 'strasse')
    """
    return normalized(name).casefold()


def skeleton_of(name: str) -> str:
    """The same for names that look alike, by Unicode's table of confusable characters.

    >>> skeleton_of("Ivar") == skeleton_of("lvar"), skeleton_of("Bjørn") == skeleton_of("Bjorn")
    (True, False)
    """
    return "".join(map(_plainest_double, normalized(name))).casefold()


@cache
def _plainest_double(letter: str) -> str:
    from confusable_homoglyphs.confusables import confusables_data  # It reads a megabyte of tables.

    def doubles_of(text: str) -> set[str]:
        return {text, *(double["c"] for double in confusables_data.get(text, ()))}

    # The table links each character only to the one that stands for its group.
    group = {far for near in doubles_of(letter) for far in doubles_of(near)}
    return min(group, key=lambda text: (not text.isascii(), not text.isalpha(), -len(text), not text.islower(), text))


def is_possible_name(name: str) -> bool:
    """Whether a player could be found by it. Other text is kept from the database, which may be unable to store it."""
    return _ANY_NAME.fullmatch(normalized(name)) is not None


def validate_member_name(name: str) -> None:
    _validate(name, reserved=_RESERVED + _RESERVED_FOR_HOSTS)


def validate_host_name(name: str) -> None:
    _validate(name, reserved=_RESERVED)


def _validate(name: str, reserved: tuple[str, ...]) -> None:
    if not _MEMBER_NAME.fullmatch(name := unicodedata.normalize("NFKC", name)):
        raise ValidationError(_("Use 2 to 20 characters: Latin letters, digits, - and _. Start with a letter."))
    # Master_2 and Guest-4821 are a reserved name with a number after it.
    stems = {_roughly(name[:end]) for end in range(len(name.rstrip("0123456789_-")), len(name) + 1)}
    if stems & set(map(_roughly, reserved)) or _roughly(name).startswith("guest"):
        raise ValidationError(_("That could pass for a guest, the computer or the host. Choose another name."))


def _roughly(name: str) -> str:
    """Reserved names are kept further off than members' are from each other."""
    unaccented = "".join(each for each in unicodedata.normalize("NFD", name) if not unicodedata.combining(each))
    return skeleton_of(unaccented.casefold().translate(_DIGITS_FOR_LETTERS))


VALIDATORS = [validate_member_name]
