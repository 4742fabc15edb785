"""An event's tables and pairings, as its page shows them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from frontend.events import wording
from games.events.formats import arena
from games.events.formats.sheet import GroupTable, Result, Row
from games.events.formats.tally import POINTS, tally
from games.events.models import Entry, Event
from games.events.results import Played, Results
from games.events.writing import Entries

ARENA_GAMES_SHOWN = 12


class Mark(NamedTuple):
    """One game, for one of its players."""

    text: str
    meaning: str
    game_id: str | None


class Cell(NamedTuple):
    marks: Sequence[Mark] = ()
    note: str = ""
    is_own: bool = False  # Where a player's row meets their column.


class ShownRow(NamedTuple):
    row: Row
    entry: Entry
    state: object
    points: str
    cells: Sequence[Cell]
    tie_breaks: Sequence[str]


class ShownTable(NamedTuple):
    id: str
    title: str
    columns: Sequence[tuple[str, str]]  # Each heading, and what it stands for.
    tie_breaks: Sequence[wording.Term]
    rows: Sequence[ShownRow]


class ShownPairing(NamedTuple):
    first: Entry
    second: Entry | None
    games: Sequence[Mark]


def _mark(result: Result | None, game_id: str | None, own: int) -> Mark:
    """`own` is 0 for the pairing's first player, and 1 for the second."""
    if result is None:
        return Mark("•", _("being played"), game_id)
    if result.winner == "neither":
        return Mark("\N{MULTIPLICATION SIGN}", _("no result"), game_id)
    points = POINTS[result.winner][own]
    if result.is_forfeit:
        return Mark("+", _("won by forfeit"), game_id) if points else Mark("\N{MINUS SIGN}", _("forfeited"), game_id)
    return Mark(wording.figure(points), {1: _("won"), 0.5: _("drawn"), 0: _("lost")}[points], game_id)


def _marks(played: Played, entrant: int) -> list[Mark]:
    own = int(entrant != played.pairing.first)
    return [
        _mark(result, game_id, own) for result, game_id in zip(played.pairing.results, played.game_ids, strict=True)
    ]


def _opponent(played: Played, entrant: int) -> int | None:
    return played.pairing.second if entrant == played.pairing.first else played.pairing.first


@dataclass
class Tables:
    event: Event
    results: Results
    entries: Entries

    def __post_init__(self) -> None:
        self._own: dict[tuple[int, int | None], list[Played]] = defaultdict(list)
        for played in self.results.played:
            for entrant in (played.pairing.first, played.pairing.second):
                self._own[played.pairing.stage, entrant].append(played)

    def show(self, table: GroupTable, rows: Sequence[Row]) -> ShownTable:
        """With only these of its rows."""
        lay_out = {"swiss": self._by_round, "arena": self._latest_games}.get(self.event.format, self._by_opponent)
        columns, cells = lay_out(table, rows)
        shown = [
            ShownRow(
                row,
                entry := self.entries[row.entrant],
                wording.STATES.get(entry.state),
                wording.figure(row.points),
                own,
                list(map(wording.figure, row.tie_breaks)),
            )
            for row, own in zip(rows, cells, strict=True)
        ]
        tie_breaks = [wording.TIE_BREAKS[key] for key in table.tie_breaks]
        return ShownTable(f"table-{table.stage}-{table.group}", self._title(table), columns, tie_breaks, shown)

    def _title(self, table: GroupTable) -> str:
        if self.event.format != "groups":
            return ""
        if sum(other.stage == table.stage for other in self.results.score.tables) == 1:
            return _("Final")
        return _("Stage %(stage)d, group %(group)d") % {"stage": table.stage, "group": table.group}

    def _by_opponent(self, table: GroupTable, rows: Sequence[Row]) -> "_Layout":
        names = [str(self.entries[row.entrant].player) for row in rows]
        starts = Counter(name[:3] for name in names)
        columns = [(name[:3] if starts[name[:3]] == 1 else f"…{name[-4:]}", name) for name in names]
        cells = []
        for row in rows:
            met = {_opponent(each, row.entrant): each for each in self._own[table.stage, row.entrant]}
            marks = {other: _marks(played, row.entrant) for other, played in met.items()}
            cells.append([Cell(marks.get(other.entrant, ()), is_own=other is row) for other in rows])
        return columns, cells

    def _by_round(self, table: GroupTable, rows: Sequence[Row]) -> "_Layout":
        numbers = range(1, max((played.pairing.round for played in self.results.played), default=0) + 1)
        cells = []
        for row in rows:
            by_round = {each.pairing.round: self._round(each, row) for each in self._own[table.stage, row.entrant]}
            cells.append([by_round.get(number, Cell()) for number in numbers])
        return [(str(number), _("Round %(number)d") % {"number": number}) for number in numbers], cells

    def _round(self, played: Played, row: Row) -> Cell:
        if (opponent := _opponent(played, row.entrant)) is None:
            return Cell([Mark(str(self.event.legs), _("bye"), None)], _("bye"))
        return Cell(_marks(played, row.entrant), str(self.entries[opponent].player))

    def _latest_games(self, table: GroupTable, rows: Sequence[Row]) -> "_Layout":
        cells = []
        for row in rows:
            own = self._own[table.stage, row.entrant]
            worth = arena.game_points(tally(played.pairing for played in own)[row.entrant])
            marks = [
                mark._replace(text=wording.figure(next(worth))) if result else mark
                for played in own
                for mark, result in zip(_marks(played, row.entrant), played.pairing.results, strict=True)
            ]
            cells.append([Cell(marks[-ARENA_GAMES_SHOWN:])])
        return [(_("Latest games"), "")], cells

    def pairings(self, played: Sequence[Played]) -> list[ShownPairing]:
        return [
            ShownPairing(self.entries[each.pairing.first], self.entries.get(each.pairing.second or 0), _scores(each))
            for each in played
        ]


_Layout = tuple[list[tuple[str, str]], list[list[Cell]]]


def _scores(played: Played) -> list[Mark]:
    scores = []
    for result, game_id in zip(played.pairing.results, played.game_ids, strict=True):
        first, second = _mark(result, game_id, 0), _mark(result, game_id, 1)
        has_points = result is not None and result.winner != "neither"
        scores.append(first._replace(text=f"{first.text}:{second.text}" if has_points else first.meaning))
    return scores
