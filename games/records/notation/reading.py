"""Reads one game's tags, moves, comments and result, and notes whatever it passes over."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.utils.translation import gettext as _

from games.families import family_of
from games.families.base import quoted
from games.families.names import variant_called
from games.records.notation import comments, patterns, results, tables, tokens
from games.records.notation.pieces import pieces_of
from games.records.notation.splitting import numbered
from games.records.notation.variations import Rows, dropped, too_deep
from games.records.notation.written import Entry, Tag, Unreadable, WarningCode, Written, WrittenMove, passed_over
from games.records.trees import DEEPEST, MARKS
from games.rules import VARIANTS, AnyRules, get_variant

MOST_MOVES = 5_000
LONGEST_TEXT = 500_000
# What a game that names no variant may be.
CANDIDATES = tuple(key for key, each in VARIANTS.items() if family_of(each.rules).notation.is_shared_with_other_sites)

_REPLACEMENT = re.compile("\ufffd")


def read(entry: Entry, variant: str | None) -> Written:
    """`variant` is for a game that names none. Raises Unreadable."""
    if len(entry.text.strip()) > LONGEST_TEXT:
        message = _("A game's text has at most %(most)d characters.") % {"most": LONGEST_TEXT}
        raise Unreadable(entry.line, None, "too_long", message)
    reader = _Reader(entry, variant)
    if entry.separator:
        reader.take_cells(entry.line, tables.cells_of(entry.text, tables.Table(entry.separator, entry.header)))
    elif entry.is_row:
        reader.take_row(entry.line, entry.text)
    else:
        reader.take_text(entry.line, entry.text)
    written = reader.finished()
    if damage := next(numbered(_REPLACEMENT, entry.text, entry.line), None):
        message = _("Some characters are damaged or cannot be stored, and show as �.")
        written.warn(damage[0], "characters", message)
    return written


def named_variant(written: Written) -> str | None:
    """OpenTafl's own files may have any words in that tag, so beside a rules string only a key counts."""
    if not (tag := written.tags.get("variant")):
        return None
    key = "-".join(tag.value.lower().split())
    return key if key in VARIANTS else None if "rules" in written.tags else variant_called(tag.value)


class _Reader:
    def __init__(self, entry: Entry, variant: str | None) -> None:
        self._written, self._is_row, self._variant = Written(entry.line), entry.is_row, variant
        self._row: list[WrittenMove] = []  # The moves that a comment would be about.
        self._rows = Rows()
        self._shared_steps = 0  # The moves that begin this row, but belong to the line that it branches from.
        self._last: WrittenMove | None = None
        self._before_last: WrittenMove | None = None  # What a variation in parentheses would follow.
        self._said_once: set[str] = set()
        self._remarks_on_results: list[tuple[int, str]] = []
        self._results: list[Tag] = []  # A table may have several columns for it.
        self._turn = self._depth = 0
        self._has_begun = self._is_closed = self._is_in_variation = False

    def take_text(self, first_line: int, text: str) -> None:
        for line, piece in pieces_of(text, first_line):
            self._take(line, piece)

    def _take(self, line: int, piece: str) -> None:
        tag = patterns.tag_in(piece)
        if tag and (not self._has_begun or (tag[0] == "result" and tag[1].strip() in results.OPENTAFLS_RESULTS)):
            self._take_tag(tag[0], Tag(line, " ".join(tag[1].split())))
        elif piece.startswith("["):
            self._take_comment(line, piece)
            self._check_not_a_tag(line, piece, tag[0] if tag else "")
        elif piece.startswith(("{", "(")):
            self._take_aside(line, piece)
        elif (kind := patterns.kind_of(piece)) == "variation":
            self._take_addressed(line, piece)
        elif kind == "moves" or (kind == "ending" and self._has_begun):
            self._take_moves(line, piece)
        elif patterns.RESULT_LINE.fullmatch(piece):
            self._take_tokens(line, piece)
            self._is_closed = False
            message = _("“%(text)s” stands above these moves, and is taken as their result.")
            self._written.warn(line, "result_in_doubt", message, text=piece)
        elif kind != "filling":
            self._take_prose(line, piece)

    def _take_moves(self, line: int, piece: str) -> None:
        self._has_begun, self._row, self._shared_steps = True, [], 0
        if piece == "---" and not self._written.result:
            message = _("“---” is read as a resignation, as in OpenTafl. If it only rules the game off, remove it.")
            self._written.warn(line, "result_in_doubt", message)
        if not patterns.RESULT_LINE.fullmatch(piece) and (number := patterns.TURN_NUMBER.match(piece)):
            self._count_turn(line, piece, int(number["number"]))
            self._rows.add_turn(number["number"], self._last, self._row)
            piece = piece[number.end() :]
        self._take_tokens(line, piece)

    @contextmanager
    def _variation(self, line: int, after: WrittenMove | None) -> Iterator["_Reader"]:
        """A reader for moves off this line. What it cannot read is no fault of the game's."""
        reader = _Reader(Entry(line, ""), self._variant)
        reader._written = replace(self._written, comment="", moves=[], result=None, ending="")
        reader._has_begun = reader._is_in_variation = True
        reader._last = reader._before_last = after
        reader._said_once, reader._depth = self._said_once, self._depth + 1
        try:
            yield reader
        except Unreadable as error:
            self._written.warnings.append(dropped(error))
        for first in reader._written.moves[:1]:
            first.comment = _joined(reader._written.comment, first.comment)

    def _take_addressed(self, line: int, piece: str) -> None:
        """One turn of a variation, as OpenTafl writes it."""
        self._row, self._shared_steps = [WrittenMove(line, "", "")], 0  # If it is dropped, so is its comment.
        with self._variation(line, None) as reader:
            row, text = self._rows.add_addressed(line, piece)
            reader._last, reader._row = row.last, row.own
            self._row, self._shared_steps = row.own, len(row.shared)
            reader._take_tokens(line, text)

    def _take_prose(self, line: int, piece: str) -> None:
        number = patterns.TURN_NUMBER.match(piece)
        if self._has_begun and not self._is_closed and number and int(number["number"]) == self._turn + 1 > 1:
            self._take_moves(line, piece)  # It stands where the next turn should.
        elif not self._has_begun and patterns.LABEL.match(piece):
            _start, *labelled = patterns.LABEL.split(piece)
            for key, value in zip(labelled[::2], labelled[1::2], strict=True):
                key = patterns.side_called(key) if patterns.WINNER.fullmatch(key) else key.lower()
                self._take_tag(key, Tag(line, " ".join(value.split())))
        else:
            self._take_remark(line, piece)

    def _take_remark(self, line: int, remark: str) -> None:
        """Prose becomes a comment. It may hide a move or a result, so that is pointed out."""
        if patterns.count_moves(remark):
            message = _("“%(text)s” is kept as a comment. The moves that it names are not played.")
            self._written.warn(line, "moves_in_remark", message, text=remark)
        self._look_for_result(line, remark)
        self._comment_on_last(remark)

    def _look_for_result(self, line: int, remark: str) -> None:
        if tokens.SPEAKS_OF_A_RESULT.search(remark):
            self._remarks_on_results.append((line, remark))

    def _take_aside(self, line: int, piece: str) -> None:
        """PGN has comments in braces and variations in parentheses. People put remarks in both."""
        if not piece.endswith("}" if piece.startswith("{") else ")"):
            if piece.startswith("{") or patterns.count_moves(piece):
                raise Unreadable(line, piece, "unreadable", _("This bracket is never closed."))
            self._take_remark(line, piece)
        elif piece.startswith("(") and tokens.is_variation(piece[1:-1].strip()):
            with self._variation(line, self._before_last) as reader:
                if reader._depth > DEEPEST:
                    raise too_deep(line, piece)
                reader.take_text(line, piece[1:-1])
        else:
            self._look_for_result(line, piece)
            self._comment_on_last(piece[1:-1].strip(), is_marked=piece.startswith("{"))

    def _comment_on_last(self, comment: str, *, is_marked: bool = False) -> None:
        """Stray signs are no comment, unless braces say so."""
        about = self._written.moves[-1] if self._written.moves else self._written
        if is_marked or any(map(str.isalnum, comment)):
            about.comment = _joined(about.comment, comment)

    def take_cells(self, line: int, cells: Iterable[tables.Cell]) -> None:
        counts = {}
        for meaning, text in cells:
            side, _space, is_count = meaning.partition(" ")
            if meaning == "moves":
                self._take_cell_of_moves(line, text)
            elif is_count and text.isdecimal() and len(text) < 5:
                counts[side] = int(text)
            elif meaning == "result" and re.fullmatch(r"[+-]?\d", text):
                message = _("A number does not say who won. Write the side, or 1-0 for White.")
                raise Unreadable(line, text, "unreadable", message)
            elif meaning == "result":
                self._results.append(Tag(line, text))
            elif meaning and not is_count:
                self._take_tag("rules" if text.startswith("dim:") else meaning, Tag(line, " ".join(text.split())))
            elif text.isdecimal():
                self._pass_over_figure(line)
            else:
                self._written.warnings.append(passed_over(line, text))
        by_side = {results.side_called(self._rules(), name): count for name, count in counts.items()}
        if all(side in by_side for side in self._rules().sides):
            self._written.counts = tuple(by_side[side] for side in self._rules().sides)

    def _take_cell_of_moves(self, line: int, text: str) -> None:
        """Unlike a line, it cannot be all prose."""
        self._has_begun = True
        if "\n" in text or patterns.kind_of(text) == "moves":
            self.take_text(line, text)
        else:
            self._take_tokens(line, text)

    def take_row(self, line: int, text: str) -> None:
        if not (row := patterns.USUAL_ROW.match(text)):
            self._take_tokens(line, text)
            return
        self._written.counts = tuple(int(count) for count in re.findall(r"(\d+)(?:\.0)?", row["counts"]))
        if row["index"]:
            self._pass_over_figure(line)
        self._take_tokens(line, row["moves"])
        for cell in patterns.CELL.finditer(row["rest"]):
            # The result's own column must be readable. Those after it may hold notes.
            if cell.start() <= 1 or patterns.RESULT_CELL.fullmatch(cell[0]):
                self._take_tokens(line, cell[0])
            else:
                self._written.warnings.append(passed_over(line, cell[0].strip()))

    def _warn_once(self, line: int, code: WarningCode, message: str) -> None:
        if message not in self._said_once:
            self._said_once.add(message)
            self._written.warn(line, code, message)

    def _pass_over_figure(self, line: int) -> None:
        self._warn_once(line, "text_passed_over", _("Numbers beside the moves, such as times or ids, are not kept."))

    def _take_tag(self, key: str, tag: Tag) -> None:
        if (earlier := self._written.tags.get(key)) and earlier.value != tag.value:
            message = _("The tag “%(key)s” comes again, so its value “%(value)s” is not kept.")
            self._written.warn(earlier.line, "tag_dropped", message, key=key, value=earlier.value)
        self._written.tags[key] = Tag(tag.line, comments.unescaped(tag.value))

    def _check_not_a_tag(self, line: int, piece: str, key: str) -> None:
        if key in patterns.KNOWN_TAGS and key not in patterns.SIDES and "|" not in piece:
            message = _("%(tag)s stands after moves, so it is kept as a comment and not read as a tag.")
            self._written.warn(line, "tag_not_read", message, tag=piece)
        else:
            self._look_for_result(line, piece)

    def _take_comment(self, line: int, piece: str) -> None:
        if not piece.endswith("]"):
            raise Unreadable(line, piece, "unreadable", _("This bracket is never closed."))
        first, bar, second = (part.strip() for part in piece[1:-1].partition("|"))
        moves = self._written.moves
        parts = [part.strip() for part in piece[1:-1].split("|")][self._shared_steps :]
        if len(parts) == len(self._row) and bar:
            for move, comment in zip(self._row, parts, strict=True):
                move.comment = _joined(move.comment, comment)
            return
        if not moves:
            self._written.comment = _joined(self._written.comment, first, second)
            return
        # On a line of its own, a comment starts with the turn's first move. Among moves it follows its own.
        about = self._row if self._row and (bar or line != moves[-1].line) else moves[-1:]
        for move, comment in ((about[0], first), (about[-1], second)):
            move.comment = _joined(move.comment, comment)

    def _count_turn(self, line: int, piece: str, number: int) -> None:
        """With a turn missing, the rest might well be legal, and be another game."""
        starts_anywhere = not self._turn and (self._written.moves or self._written.tags.keys() & {"rules", "position"})
        if number not in (self._turn, self._turn + 1) and not (starts_anywhere or self._is_in_variation):
            message = _("Turn %(turn)d is missing: this is turn %(next)d.") % {"turn": self._turn + 1, "next": number}
            raise Unreadable(line, piece, "unreadable", message)
        self._turn, self._written.is_numbered = number, True

    def _rules(self) -> AnyRules:
        """Any rules of the game's family. Reading needs only its sides and its notation."""
        key = named_variant(self._written) or (None if "rules" in self._written.tags else self._variant)
        return get_variant(key or CANDIDATES[0]).rules

    def _take_tokens(self, line: int, piece: str) -> None:
        rules = self._rules()
        pattern = tokens.SQUARES_TOKEN if family_of(rules).notation.is_shared_with_other_sites else tokens.OTHER_TOKEN
        may_name_winner, first_move = self._is_row or bool(self._row), len(self._written.moves)
        for token in pattern.finditer(piece):
            found = patterns.groups_of(token)
            has_moved = len(self._written.moves) > first_move
            if "move" in found:
                self._add_move(line, found, rules)
            elif found.keys() & tokens.OF_AN_ENDING and tokens.is_start_of_a_sentence(token):
                self._take_remark(line, piece[token.start() :])
                return
            elif "other" in found or (
                "winner" in found and (tokens.is_start_of_a_sentence(token) or not (may_name_winner or has_moved))
            ):
                rest = piece[token.start() :]
                if (has_moved or self._is_closed) and tokens.is_remark_to_the_end(rest):
                    self._take_remark(line, rest)
                    return
                message = _("“%(text)s” is not a move. Write one as two squares, like d1-d3.")
                message = message if pattern is tokens.SQUARES_TOKEN else _("“%(text)s” is not a move.")
                raise Unreadable(line, token[0], "unreadable", message % {"text": quoted(token[0])})
            elif "number" in found:
                self._count_turn(line, token[0], int(found["number"]))
            elif "figure" in found:
                self._pass_over_figure(line)
            elif "nag" in found:
                self._take_nag(line, found["nag"])
            elif "label" in found:
                may_name_winner = True
            elif "ongoing" in found:
                self._written.is_ongoing = True
            elif found:
                self._is_closed = True
                results.note_ending(self._written, rules, line, token[0], found)

    def _take_nag(self, line: int, nag: str) -> None:
        mark = {f"${number}": mark for number, mark in enumerate(MARKS, start=1)}.get(nag)
        if mark and self._written.moves:
            if self._written.moves[-1].mark not in ("", mark):
                self._warn_once(line, "marks_dropped", _("A move keeps only the last of its marks."))
            self._written.moves[-1].mark = mark
        else:
            self._warn_once(line, "marks_dropped", _("Of PGN's numbered marks, only $1 to $6 are kept."))

    def _add_move(self, line: int, found: dict[str, str], rules: AnyRules) -> None:
        written, text = self._written, found["move"]
        if self._is_closed:
            raise Unreadable(line, text, "game_over", _("This move comes after the game's result."))
        if len(written.variations if self._is_in_variation else written.moves) >= MOST_MOVES:
            raise Unreadable(line, text, "too_long", _("A game has at most %(most)d moves.") % {"most": MOST_MOVES})
        bare = text.rstrip("!?")
        move = f"{found['origin']}-{found['target']}" if "origin" in found else bare
        self._before_last = self._last
        captures = frozenset(re.findall(patterns.SQUARE, found.get("captures", "").lower()))
        for step in family_of(rules).notation.steps_of(move.lower()):
            self._last = WrittenMove(line, text, step, captures, len(found.get("mark", "")) == 2, after=self._last)
            for moves in (self._row, written.moves, *([written.variations] if self._is_in_variation else [])):
                moves.append(self._last)
        written.moves[-1].mark = mark if (mark := text[len(bare) :]) in MARKS else ""

    def finished(self) -> Written:
        written, rules = self._written, self._rules()
        if not written.moves and not written.tags.keys() & {"rules", "variant"}:
            raise Unreadable(written.line, None, "no_moves", _("There is no move here."))
        for key in [key for key in written.tags if key in patterns.SIDES]:
            if (side := results.side_called(rules, key)) and side not in written.tags:
                written.tags[side] = written.tags.pop(key)
        for result in filter(None, [written.tags.get("result"), *self._results]):
            results.note_result(written, rules, result)
        if tag := written.tags.get("termination"):
            results.note_termination(written, rules, tag)
        if self._remarks_on_results and not (written.result or written.ending):
            line, remark = self._remarks_on_results[-1]
            message = _("“%(text)s” is kept as a comment. If it gives the result, write that like “White won.”")
            written.warn(line, "result_in_doubt", message, text=remark)
        return written


def _joined(*texts: str) -> str:
    return "\n".join(filter(None, texts))
