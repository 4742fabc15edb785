"""The workers' part of an import: some entries in, their games or problems out."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict

from django.utils import translation
from django.utils.translation import gettext as _

from games.families import FAMILIES
from games.jobs.queue import Json
from games.play.actions.importing import Replay
from games.records.notation.annotating import tree_of
from games.records.notation.losses import kept_tags, shortened, warnings_about
from games.records.notation.reading import CANDIDATES, read
from games.records.notation.replaying import replay, terms_of
from games.records.notation.written import Entry, Unreadable, Written, passed_over
from games.records.trees import flattened

READ, SURVEY = "read_records", "survey_records"
_LESS_LIKELY = {key for family in FAMILIES.values() for key in family.notation.less_likely}
# A batch is about 250 moves. It is kept small, because the computer's moves wait while a worker reads one,
# and people's moves wait while the server stores one.
_BATCH_CHARACTERS, _LEAST_AN_ENTRY = 1600, 100


def batches(entries: Iterable[Entry]) -> Iterator[list[Json]]:
    batch, size = [], 0
    for entry in entries:
        batch.append(asdict(entry))
        if (size := size + max(len(entry.text), _LEAST_AN_ENTRY)) >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def survey(task: Json) -> Json:
    """Narrows `candidates` to those that fit every game that fits any. One game may thus settle a whole file."""
    candidates = task["candidates"]
    for entry in task["entries"]:
        with suppress(Unreadable):
            written = read(Entry(**entry), None)
            if len(candidates) > 1 and terms_of(written, None) is None:
                candidates = list(_fitting(written, candidates)) or candidates
    return {"candidates": candidates}


def read_batch(task: Json) -> Json:
    """`variant` was asked for, and `likely` are the variants that a survey left."""
    with translation.override(task.get("language")):
        return {"results": [read_entry(Entry(**entry), task["variant"], task["likely"]) for entry in task["entries"]]}


def read_entry(entry: Entry, variant: str | None, likely: Sequence[str]) -> Json:
    beside = [passed_over(line, text) for line, text in entry.beside]
    try:
        written = read(entry, variant)
        terms = terms_of(written, variant)
        game = replay(written, *terms) if terms else _by_its_moves(written, likely)
    except Unreadable as error:
        return {
            "problem": error.problem,
            "text": f"{entry.header}\n{entry.text}" if entry.header else entry.text,
            "warnings": shortened(beside),
        }
    terms = terms or terms_of(written, game["variant"])
    assert terms is not None
    tree = flattened(tree_of(written, game, terms[1]))
    line = tree[: len(game["moves"]) + 1]
    has_more_than_comments = len(tree) > len(line) or any(node.keys() & {"mark", "shapes"} for node in line)
    return {
        "game": game,
        "line": entry.line,
        "tags": kept_tags(written, game),
        "comments": {str(ply): node["comment"] for ply, node in enumerate(line) if "comment" in node},
        "tree": tree if has_more_than_comments else None,
        "warnings": shortened([*beside, *warnings_about(written, game, terms[1])]),
    }


def _fitting(written: Written, keys: Sequence[str], failures: list[Unreadable] | None = None) -> dict[str, Replay]:
    fitting = {}
    for key in keys:
        try:
            terms = terms_of(written, key)
            assert terms is not None
            fitting[key] = replay(written, *terms)
        except Unreadable as error:
            if failures is not None:
                failures.append(error)
    return fitting


def _by_its_moves(written: Written, likely: Sequence[str]) -> Replay:
    failures: list[Unreadable] = []
    fitting = _fitting(written, likely, failures) or _fitting(written, CANDIDATES, failures)
    if not fitting:
        # The variant that got furthest is the likeliest to be meant.
        raise max(failures, key=lambda failure: failure.ply)
    key, *rivals = [key for key in fitting if key not in _LESS_LIKELY] or fitting
    if rivals:
        message = _("These moves fit several variants: %(keys)s. Say which it is.") % {"keys": ", ".join(fitting)}
        raise Unreadable(written.moves[0].line, None, "variant_needed", message)
    if others := ", ".join(other for other in fitting if other != key):
        message = _("This is read as %(key)s, but its moves also fit %(others)s. If it is that, choose the variant.")
        written.warn(written.moves[0].line, "variant_guessed", message, key=key, others=others)
    return fitting[key]
