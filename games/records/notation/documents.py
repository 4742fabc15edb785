"""Writes a tree of moves as an OpenTafl file, or as PGN."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from string import ascii_lowercase

from games.families import family_of
from games.records.notation import comments
from games.records.notation.results import first_in_a_score
from games.records.notation.variations import SHARED_STEP
from games.records.trees import MARKS, Node
from games.rules import AnyRules


@dataclass(frozen=True)
class Step:
    """A move, and where it stands. A turn is a throw, if the game has dice, and then one side's steps."""

    node: Node
    turns: int  # How many have begun. A row has two.
    in_row: int  # From 0.
    rivals: tuple["Step", ...] = ()  # The variations that replace it.

    @property
    def row(self) -> int:
        return (self.turns + 1) // 2

    def then(self, node: Node) -> "Step":
        turns = self.turns + (not self.turns or self.node.side not in (None, node.side))
        return Step(node, turns, self.in_row + 1 if (turns + 1) // 2 == self.row else 0)

    def line(self) -> Iterator["Step"]:
        """This step, and the main line after it."""
        step = self
        yield step
        while step.node.children:
            first, *others = map(step.then, step.node.children)
            yield (step := replace(first, rivals=tuple(others)))


@dataclass(frozen=True)
class Document:
    rules: AnyRules
    tags: dict[str, str]  # With OpenTafl's keys and its `result`.
    root: Node
    ending: str = ""  # The game's reason.

    def as_opentafl(self) -> str:
        lines = [
            f"[{key}:{comments.escaped(value, comments.IN_OPENTAFL)}]" for key, value in self.tags.items() if value
        ]
        if said := comments.for_opentafl(self.root):
            lines.append(f"[|{said}]")
        return "\n".join([*lines, "", *self._opentafl_rows(self._main_line(), "")]) + "\n"

    def as_pgn(self) -> str:
        first, second = ("1-0", "0-1") if first_in_a_score(self.rules) == self.rules.sides[0] else ("0-1", "1-0")
        result = {"1": first, "-1": second, "0": "1/2-1/2"}.get(self.tags.get("result", ""), "*")
        lines = [self._pgn_tag(key, value) for key, value in (self.tags | {"result": result}).items() if value]
        said = comments.for_pgn(self.root)
        return (
            "\n".join([*lines, "", *([f"{{{said}}}"] if said else []), *self._pgn_rows(self._main_line()), result])
            + "\n"
        )

    def _main_line(self) -> list[Step]:
        return list(Step(self.root, 0, 0).line())[1:]

    def _text(self, step: Step, ending: str = "") -> str:
        node = step.node
        return family_of(self.rules).notation.move_text(node.move, node.captures, node.position, ending)

    def _opentafl_rows(self, steps: list[Step], address: str) -> Iterator[str]:
        for number, (_row, grouped) in enumerate(groupby(steps, key=lambda step: step.row), start=1):
            row = list(grouped)
            moves = [self._text(step, self.ending if step is steps[-1] and not address else "") for step in row]
            yield f"{address}{number}{'a' if address else ''}. {' '.join([SHARED_STEP] * row[0].in_row + moves)}"
            said = [""] * row[0].in_row + [comments.for_opentafl(step.node) for step in row]
            if any(said):
                yield f"[{'|'.join([*said, ''][: max(len(said), 2)])}]"
            # They are numbered through the row, so that their addresses differ even without the letters.
            rivals = ((step, rival) for step in row for rival in step.rivals)
            for count, (step, rival) in enumerate(rivals, start=1):
                letter = ascii_lowercase[min(step.in_row, len(ascii_lowercase) - 1)]
                yield from self._opentafl_rows(list(rival.line()), f"{address}{number}{letter}.{count}.")

    def _pgn_tag(self, key: str, value: str) -> str:
        colours: dict[str, str] = {**family_of(self.rules).notation.colours}  # type: ignore[dict-item]
        quoted = comments.escaped(value, comments.IN_PGN_TAG).replace("\\", "\\\\").replace('"', '\\"')
        return f'[{colours.get(key, key).title().replace("-", "")} "{quoted}"]'

    def _pgn_rows(self, steps: list[Step]) -> Iterator[str]:
        """Each comment and variation begins a line, so that no line mixes moves with words."""
        words: list[str] = []
        for step in steps:
            if words and not step.in_row:
                yield " ".join(words)
                words = []
            words += [] if words else [f"{step.row}{'...' if step.in_row else '.'}"]
            words += [self._text(step), *([f"${MARKS.index(step.node.mark) + 1}"] if step.node.mark else [])]
            said = comments.for_pgn(step.node)
            if said or step.rivals or step is steps[-1]:
                yield " ".join(words)
                words = []
                yield from [f"{{{said}}}"] if said else []
                yield from ("(" + "\n".join(self._pgn_rows(list(rival.line()))) + ")" for rival in step.rivals)


def end_main_line(root: Node, ply: int) -> None:
    """What follows a game's last move was never played, so it becomes a variation that repeats that move."""
    line = list(root.line())
    if len(line) > ply + 1 > 1:
        last = line[ply]
        line[ply - 1].children.insert(1, replace(last, comment="", mark="", shapes=[]))
        last.children = []
