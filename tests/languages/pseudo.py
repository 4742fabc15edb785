"""A pseudo-language: English with an invisible mark after each word. A word without the mark was never translated.

Playwright overlooks the mark, so the browser tests' tour runs in it unchanged. It takes German's place, which also
brings a decimal comma.
"""

import re
from pathlib import Path

import django
import polib

from tests.languages import catalogues

CARRIER = "de"
MARK = "\N{ZERO WIDTH SPACE}"
_WORD = r"[^\W\d_]+"
_DJANGOS = ("conf", "contrib/auth")


def _marked(text):
    gaps = rf"{catalogues.KEPT.pattern}|\{{\w*\}}|&\w+;"
    return re.sub(rf"(?P<code><code>.*?</code>)|(?P<gap>{gaps})|{_WORD}", _mark, text)


def _mark(found):
    if found["code"]:
        return re.sub(r"(?<=>).*(?=<)", lambda code: _marked(code[0]), found[0])
    return found[0] if found["gap"] else found[0] + MARK


def write(folder):
    """Makes a folder for LOCALE_PATHS. Django's own messages count as marked, as it has all six languages."""
    (inner := Path(folder, CARRIER, "LC_MESSAGES")).mkdir(parents=True)
    for domain in catalogues.DOMAINS:
        entries, pseudo = list(catalogues.read(CARRIER, domain)), catalogues.new_catalogue(CARRIER)
        for part in _DJANGOS if domain == "django" else ():
            entries += polib.pofile(str(Path(django.__file__).parent / part / "locale/en/LC_MESSAGES/django.po"))
        for entry in {(entry.msgctxt, entry.msgid): entry for entry in reversed(entries)}.values():
            entry.flags, entry.msgstr = [], _marked(entry.msgid)
            entry.msgstr_plural = (
                dict(enumerate(map(_marked, [entry.msgid, entry.msgid_plural]))) if entry.msgid_plural else {}
            )
            pseudo.append(entry)
        pseudo.save_as_mofile(str(inner / f"{domain}.mo"))


def unmarked_words(text):
    """A single letter is a file of the board."""
    text = re.sub(r"https?://\S+|\S+@\S+", "", text)
    return {word for word in re.findall(rf"{_WORD}{MARK}?", text) if len(word) > 1 and not word.endswith(MARK)}
