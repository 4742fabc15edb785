"""A match's games on disk, one JSON line each, so that it can be resumed."""

import json
import threading
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from games.engine.arena.game import Conduct, Game
from games.engine.arena.terms import MatchError, Opening, Terms

_LINE_START = b'{"terms": '


class Record:
    """Without a path, it holds the games only in memory."""

    def __init__(self, path: Path | None, terms: Terms, openings: Sequence[Opening]) -> None:
        self._path, self._terms, self._openings = path, asdict(terms), openings
        self._games: dict[tuple[int, str], Game] = {}
        self._names: dict[str, str] = {}  # Each seat's `id name`.
        self._lock = threading.Lock()
        if path:
            try:
                self._resume(path)
            except OSError as error:
                raise MatchError(f"Cannot keep the record in {path}: {error.strerror}.") from error

    def find(self, pair: int, side: str) -> Game | None:
        return self._games.get((pair, side))

    def check_name(self, seat: str, name: str) -> None:
        if self._path and (known := self._names.setdefault(seat, name)) != name:
            raise MatchError(f"The {seat} program is “{name}”, but “{known}” played {self._path}. Use a new file.")

    def add(self, game: Game) -> None:
        with self._lock:
            self._games[game.pair, game.side] = game
            if self._path:
                with self._path.open("a", encoding="utf-8") as file:
                    file.write(json.dumps({"terms": self._terms, "names": self._names, **asdict(game)}) + "\n")

    def _resume(self, path: Path) -> None:
        with path.open("a+b") as file:
            file.seek(0)
            for number, line in enumerate(file.readlines(), 1):
                ended = line.endswith(b"\n")
                try:
                    self._read(line, f"{path}, line {number}")
                except (ValueError, KeyError, TypeError, AttributeError) as error:
                    if ended or not _LINE_START.startswith(line[: len(_LINE_START)]):
                        raise MatchError(f"{path}, line {number}: this is not a game of a match.") from error
                    file.truncate(file.tell() - len(line))  # The last run ended while writing it.
                else:
                    if not ended:
                        file.write(b"\n")

    def _read(self, line: bytes, place: str) -> None:
        if not line.strip():
            return
        fields = json.loads(line)
        terms = {"switches": {}, **fields.pop("terms")}
        self._names |= fields.pop("names", {})
        if differing := [name for name, value in self._terms.items() if terms[name] != value]:
            raise MatchError(f"{place}: this game was played on other terms ({', '.join(differing)}). Use a new file.")
        fields["opening"], fields["moves"] = tuple(fields["opening"]), tuple(fields["moves"])
        fields["conduct"] = {seat: Conduct(**conduct) for seat, conduct in fields["conduct"].items()}
        game = Game(**fields)
        if game.pair < len(self._openings) and game.opening != self._openings[game.pair]:
            raise MatchError(f"{place}: this game had another opening. Use the same openings, or a new file.")
        self._games[game.pair, game.side] = game
