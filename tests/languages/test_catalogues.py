"""Every marked text has a sound translation in every language, and the compiled files are those of the sources."""

import ast
import json
import re

import polib
import pytest
from django.conf import settings

from tests.languages import catalogues
from tests.languages.catalogues import DOMAINS, LANGUAGES, key_of, problems_of
from tests.rig.engine import ROOT

each_catalogue = pytest.mark.parametrize(("language", "domain"), [(a, b) for a in LANGUAGES for b in DOMAINS])


def test_the_site_offers_the_languages_that_have_catalogues():
    assert sorted(dict(settings.LANGUAGES)) == sorted(["en", *LANGUAGES])


@each_catalogue
def test_no_text_is_missing_and_none_is_stale(language, domain):
    marked, listed = catalogues.marked_in_source()[domain], catalogues.read(language, domain)
    assert set(map(key_of, listed)) ^ set(map(key_of, marked)) == set(), "Run make translations"


@each_catalogue
def test_every_translation_is_sound_and_compiled(language, domain):
    catalogue = catalogues.read(language, domain)
    assert [(entry.msgid, problem) for entry in catalogue for problem in problems_of(entry, language)] == []
    compiled = catalogues.path_of(language, domain).with_suffix(".mo").read_bytes()
    assert compiled == catalogue.to_binary(), "Run make translations"


def test_xgettext_finds_all_that_python_marks():
    """It reads neither inside an f-string, nor some escapes."""
    found = {entry.msgid for entry in catalogues.marked_in_source()["django"]}
    sources = (path for package in catalogues.PACKAGES for path in (ROOT / package).rglob("*.py"))
    calls = (node for path in sources for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))
    firsts = (call.args[0] for call in calls if re.fullmatch(r"_|n?gettext(_\w+)?", getattr(call.func, "id", "")))
    assert {first.value for first in firsts if isinstance(first, ast.Constant)} - found == set()


@pytest.mark.parametrize(
    ("entry", "language"),
    [
        ({"msgid": "Play"}, "de"),
        ({"msgid": "Play", "msgstr": "Spielen", "flags": ["fuzzy"]}, "de"),
        ({"msgid": "Hello, %(name)s!", "msgstr": "Hallo, %(Name)s!"}, "de"),
        ({"msgid": "%(n)d games", "msgstr": "%(n)s Partien"}, "de"),
        ({"msgid": "%(n)d games", "msgstr": "100% von %(n)d"}, "de"),
        ({"msgid": "Run <code>serve</code>", "msgstr": "Starte <code>servieren</code>"}, "de"),
        ({"msgid": "Play", "msgstr": '"Spielen"'}, "de"),
        ({"msgid": "A game", "msgid_plural": "%(n)d games", "msgstr_plural": {0: "Skák", 1: "%(n)d skákir"}}, "is"),
    ],
)
def test_the_check_fails_on_a_planted_fault(entry, language):
    assert list(problems_of(polib.POEntry(**entry), language))


def test_xgettext_finds_all_that_the_scripts_mark():
    found = {entry.msgid for entry in catalogues.marked_in_source()["djangojs"]}
    scripts = "".join(path.read_text() for path in (ROOT / "frontend/static").rglob("*.js"))
    assert set(map(json.loads, re.findall(r'gettext\(\s*("(?:[^"\\]|\\.)*")', scripts))) - found == set()
