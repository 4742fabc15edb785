"""The fault suite at length: uv run python -m tests.benchmarks.faults [--faults 200] [--seed N]"""

import argparse
import secrets
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from rich.console import Console
from rich.table import Table

from tests.faults import checker, trial
from tests.faults.club import EVENTS
from tests.faults.schedule import can_fill_disk, schedule
from tests.rig.services import MissingProgram
from tests.upgrades import rolling

BOARDS = 50
_MOST_LINES_SHOWN = 10
_FAULTS_A_LINE = 10


def positive(text):
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("takes a whole number, 1 or more")
    return int(text)


def summary(faults, stored, ledger):
    games = stored["games"].values()
    finished = [game for game in games if game["status"] == "over"]
    turns = [turn for game in games for turn in checker.timed_turns(game)]
    computers = [(game, side) for game in games for side, seat in game["seats"].items() if seat["kind"] == "computer"]
    figures = {kind.replace("_", " "): count for kind, count in Counter(f.kind for f in faults).most_common()} | {
        "moves confirmed": ledger.moves_confirmed,
        "moves sent again": ledger.moves_sent_again,
        "moves by the computer": sum(move["side"] == side for game, side in computers for move in game["moves"]),
        "games finished": len(finished),
        "games rated": sum(game["rated"] for game in finished),
        "games lost on time": sum(game["reason"] == "timeout" for game in finished),
        "events held": len(ledger.events),
        "rounds paired": len(
            {(key, p["stage"], p["round"]) for key, e in stored["events"].items() for p in e["pairings"]}
        ),
        "moves refused on a full disk": ledger.moves_refused_for_room,
        "requests repeated on purpose": ledger.requests_repeated,
        "changes to studies": sum(len(notes.confirmed) for notes in ledger.studies.values()),
        "rounds of classes": sum(len(notes.rounds) for notes in ledger.classes.values()),
        "notices posted": len(stored["notices"] or ()),
        "reminders awaited": len(ledger.reminders_due),
        "mails and pushes": len(ledger.deliveries),
        "reviews": len(ledger.reviews),
        "games imported": len(stored["imported"]),
        "games indexed": len(stored["listings"]),
        "outages": len(ledger.outages),
        "timed turns that met one": sum(
            any(outage.start < end and start < outage.end for outage in ledger.outages) for start, end, _ in turns
        ),
    }
    table = Table(show_header=False)
    for name, figure in figures.items():
        table.add_row(name, f"{figure:,}")
    return table


def report(console, broken, ledger):
    for check in checker.CHECKS:
        lines = broken.get(check.__name__, [])
        console.print(f"{check.__name__}: " + (f"[red]{len(lines)} broken" if lines else "[green]kept"))
        for line in lines[:_MOST_LINES_SHOWN]:
            console.out(f"  {line}", highlight=False)
    if broken:
        folder = Path(tempfile.mkdtemp(prefix="hnefatafl-faults-"))
        for number, log in enumerate(ledger.logs):
            (folder / f"{number}.log").write_text(log)
        (folder / "outages.txt").write_text("".join(f"{outage}\n" for outage in ledger.outages))
        sys.exit(f"A promise was broken. The logs are in {folder}.")


class Progress:
    """In plain lines, which show in a file or a pipe too."""

    def __init__(self, total):
        self._total, self._done, self._started = total, 0, time.monotonic()
        self._surprises_told = 0

    def tell(self, news, ledger):
        counts = f"{ledger.moves_confirmed:,} moves, {len(ledger.surprises)} wrong answers"
        print(f"{time.monotonic() - self._started:5.0f} s  {news}: {counts}", flush=True)
        for surprise in ledger.surprises[self._surprises_told :][:1]:
            print(f"         such as: {surprise[:200]}", flush=True)
        self._surprises_told = len(ledger.surprises)

    def count_fault(self, ledger):
        self._done += 1
        if self._done % _FAULTS_A_LINE == 0 or self._done == self._total:
            self.tell(f"{self._done} of {self._total} faults", ledger)


def main():
    parser = argparse.ArgumentParser(description="Breaks a site of its own during play, and checks what it stored.")
    parser.add_argument("--faults", type=positive, default=200)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10_000), help="random unless given")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--embedded", action="store_true", help="one server on SQLite")
    mode.add_argument("--upgrade", action="store_true", help="a rolling upgrade from the last release, and no faults")
    options = parser.parse_args()
    seed, embedded = options.seed, options.embedded
    faults = [] if options.upgrade else schedule(options.faults, seed, embedded=embedded)
    console, progress = Console(), Progress(len(faults))
    print(f"Seed {seed}", flush=True)
    if faults and not can_fill_disk(embedded=embedded):
        print("This system cannot fill a disk, so that fault is left out.")
    try:
        if options.upgrade:
            stored, ledger = rolling.run(seed, boards=BOARDS, on_stage=progress.tell)
        else:
            stored, ledger = trial.run(
                faults, seed, boards=BOARDS, halls=len(EVENTS), embedded=embedded, on_fault=progress.count_fault
            )
    except MissingProgram as missing:
        sys.exit(str(missing))
    progress.tell("at rest", ledger)
    console.print(summary(faults, stored, ledger))
    report(console, checker.broken_promises(stored, ledger), ledger)


if __name__ == "__main__":
    main()
