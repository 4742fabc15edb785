"""Brings the catalogues up to date with the source, and compiles them: make translations"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import polib

from tests.rig.engine import ROOT
from tests.rig.services import find_program

LOCALE = ROOT / "frontend/locale"
PACKAGES = ("accounts", "frontend", "games", "hnefatafl_site")
DOMAINS = ("django", "djangojs")
PLURAL_FORMS = dict.fromkeys(("da", "de", "nb", "sv"), "(n != 1)") | {"is": "(n % 10 != 1 || n % 100 == 11)"}
LANGUAGES = sorted(PLURAL_FORMS)
# What a translation must keep: placeholders, tags, and the text of code.
KEPT = re.compile(r"%\(\w+\)[-+\d.]*[a-z]|%[sd%]|<code>.*?</code>|</?[a-z][^>]*>")


@cache
def marked_in_source():
    """By domain."""
    find_program(["xgettext"], "`apt install gettext` or `brew install gettext`")
    with tempfile.TemporaryDirectory() as folder:
        for package in PACKAGES:
            unwanted = shutil.ignore_patterns("locale", "migrations", "__pycache__")
            shutil.copytree(ROOT / package, Path(folder, package), ignore=unwanted)
        Path(folder, "locale").mkdir()
        for domain, kinds in zip(DOMAINS, ("py,html,txt,svg", "js"), strict=True):
            command = [sys.executable, "-m", "django", "makemessages", "-l", "de", "-d", domain, "-e", kinds]
            environment = {"PATH": os.environ["PATH"], "PYTHONUTF8": "1"}
            subprocess.run([*command, "-v0", "--add-location", "file"], cwd=folder, env=environment, check=True)
        return {domain: polib.pofile(f"{folder}/locale/de/LC_MESSAGES/{domain}.po") for domain in DOMAINS}


def path_of(language, domain):
    return LOCALE / language / "LC_MESSAGES" / f"{domain}.po"


def read(language, domain):
    return polib.pofile(str(path_of(language, domain)), wrapwidth=0)


def key_of(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def translation_of(text, language, domain="django"):
    return read(language, domain).find(text).msgstr


def new_catalogue(language):
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.header = "Translated from English by a language model. docs/languages.md says how to correct it."
    catalogue.metadata = {
        "Language": language,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": f"nplurals=2; plural={PLURAL_FORMS[language]};",
    }
    return catalogue


def problems_of(entry, language):
    forms = list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]
    if entry.fuzzy or len(forms) != 1 + bool(entry.msgid_plural) or not all(forms):
        yield "is not translated"
        return
    wanted = [sorted(KEPT.findall(entry.msgid_plural or entry.msgid))]
    if sorted(KEPT.findall(forms[-1])) not in wanted:
        yield "has other placeholders or tags than the English"
    # The singular may leave the number out, except where it also serves 21 and 31.
    if PLURAL_FORMS[language] == "(n != 1)":
        wanted.append(sorted(KEPT.findall(entry.msgid)))
    if entry.msgid_plural and sorted(KEPT.findall(forms[0])) not in wanted:
        yield "has other placeholders or tags in the singular"
    # Templates put translations into pages as they are.
    for sign in '%<>&"':
        if any(sign in KEPT.sub("", form) for form in forms) and sign not in KEPT.sub("", entry.msgid):
            yield f"has a {sign} that the English lacks"


def update(language, domain):
    """Keeps the translations whose English is unchanged. Returns the catalogue."""
    path, catalogue = path_of(language, domain), new_catalogue(language)
    known = {key_of(entry): entry for entry in read(language, domain)} if path.exists() else {}
    for marked in marked_in_source()[domain]:
        old = known.get(key_of(marked)) or polib.POEntry(msgstr_plural={0: "", 1: ""} if marked.msgid_plural else {})
        old.msgctxt, old.msgid, old.msgid_plural = key_of(marked)
        old.occurrences, old.comment = marked.occurrences[:3], marked.comment
        catalogue.append(old)
    path.parent.mkdir(parents=True, exist_ok=True)
    catalogue.save(str(path), newline="\n")
    catalogue.save_as_mofile(str(path.with_suffix(".mo")))
    return catalogue


def main():
    problems = [
        f"{language}/{domain}: “{entry.msgid}” {problem}."
        for language in LANGUAGES
        for domain in DOMAINS
        for entry in update(language, domain)
        for problem in problems_of(entry, language)
    ]
    sys.exit("\n".join(problems) or None)


if __name__ == "__main__":
    main()
