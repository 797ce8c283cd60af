"""Cutting a file of answers into entries, a line at a time.

Most answers take one line. A grid takes a block of lines, and a list in brackets may take several, so those
are held until they end. A lone number is held too: it is a size if a grid of that size comes next.
"""

import re
from collections.abc import Iterator

from nqueens.formats.answer_forms import (
    Answer,
    block_answer,
    bracketed_answers,
    column_lines,
    line_answer,
    without_points,
)
from nqueens.formats.grids import in_grid, is_matrix_start, is_row, size_line
from nqueens.formats.source import Line, content, is_title

MAX_HELD_LENGTH = 64 << 20  # characters of one entry that takes several lines
MAX_HELD_LINES = 1 << 20

_FLAT_LIST = re.compile(r"""[\[(]((?:\s*+(?:[01]|"."|'.')\s*+,?){2,}+)[\])],?""")
_BLANK = re.compile(r'[\s,;]*+|""(?:[\t,;]"")++')  # a spreadsheet's empty row is a blank line
_OPENING = re.compile(r"[\[({]{1,3}+(?=\s*+[^\s\[({])")  # of an entry that starts on the same line
_CELL = re.compile(r"[._Q*]")


class Entries:
    """Feed it every line, then `flush` it. Both give the answers that are now complete."""

    def __init__(self, base: int | None, numbered: bool) -> None:
        self.base, self.numbered = base, numbered
        self.is_at_start = True  # where a title may be
        self._size: Line | None = None
        self._held: list[Line] = []
        self._held_length = 0
        self._depth = 0  # how many brackets the held lines leave open; 0 if they are a grid's

    @property
    def is_idle(self) -> bool:
        return not self._held and self._size is None

    @property
    def is_holding_grid(self) -> bool:
        return not self.is_idle and not self._depth

    def feed(self, number: int, raw: str) -> Iterator[Answer]:
        if (text := content(raw)) is None:
            return
        line = Line(number, text := without_points(text))
        if _BLANK.fullmatch(text) and not (self._depth and text):
            yield from self._release()
        elif self._depth and not self._is_new_entry(text):
            yield from self._hold_bracketed(line)
        else:
            if self._depth:
                yield from self._release()
            yield from self._start(line)
        if self._held_length > MAX_HELD_LENGTH or len(self._held) > MAX_HELD_LINES:
            yield from self._release()

    def flush(self) -> Iterator[Answer]:
        yield from self._release()
        yield from self._release_size()

    def _start(self, line: Line) -> Iterator[Answer]:
        text = line.text.strip()
        if row := _FLAT_LIST.fullmatch(text):
            line, text = Line(line.number, row[1]), row[1]
        if self._size and not self._held and is_matrix_start(self._size.text, text):
            self._hold(self._size)
            self._size = None
        if not self._held and size_line(text) is not None:
            yield from self._release_size()
            self._size = line
        elif self._belongs_to_grid(text):
            self._hold(line)
        else:
            yield from self.flush()
            is_skipped = self.is_at_start and is_title(text)
            self.is_at_start = False
            if is_skipped:
                return
            if text.startswith(("[", "(", "{")):
                yield from self._hold_bracketed(Line(line.number, text))
            else:
                yield line_answer(line, self.base, self.numbered)

    def _belongs_to_grid(self, text: str) -> bool:
        if is_row(text) and not text.strip("1 \t,;"):  # only 1s: columns, unless a matrix is under way
            return bool(self._held)
        return in_grid(text) or (_is_damaged_row(text) and (bool(self._held) or not is_title(text)))

    def _is_new_entry(self, text: str) -> bool:
        """Whether the open entry was cut off: this line opens as it did, and cannot be a part of it."""
        first = self._held[0].text
        opening = _OPENING.match(first)
        return text.startswith(opening[0]) if opening else text[0] == first[0] == "{"

    def _hold(self, line: Line) -> None:
        self._held.append(line)
        self._held_length += len(line.text)

    def _hold_bracketed(self, line: Line) -> Iterator[Answer]:
        self._hold(line)
        depth = self._depth + sum(map(line.text.count, "[({")) - sum(map(line.text.count, "])}"))
        self._depth = max(depth, 1)
        if depth <= 0:
            held, _ = self._take()
            text = "\n".join(text for _, text in held)
            yield from bracketed_answers(held[0].number, text, self.base, self.numbered)

    def _take(self) -> tuple[list[Line], int]:
        taken = self._held, self._depth
        self._held, self._held_length, self._depth = [], 0, 0
        return taken

    def _release(self) -> Iterator[Answer]:
        if not self._held:
            return
        held, depth = self._take()
        if depth:
            yield from self._cut_off(held)
        elif lines := column_lines(held, self.numbered):
            yield from self._release_size()
            yield from (line_answer(line, self.base, self.numbered) for line in lines)
        elif grid := block_answer(held):
            if self._size and size_line(self._size.text) == grid.n:
                self._size = None
            yield from self._release_size()
            yield grid
        else:
            return
        self.is_at_start = False

    def _cut_off(self, held: list[Line]) -> Iterator[Answer]:
        yield Answer(held[0].number, flaw="the answer is cut off before its closing bracket")
        if _OPENING.match(held[0].text):  # then the lines after it may be answers of their own
            rest = Entries(self.base, self.numbered)
            rest.is_at_start = False
            for line in held[1:]:
                yield from rest.feed(*line)
            yield from rest.flush()

    def _release_size(self) -> Iterator[Answer]:
        line, self._size = self._size, None
        if line:
            is_heading = self.is_at_start and "=" in line.text
            self.is_at_start = False
            if not is_heading:
                yield line_answer(line, self.base, self.numbered)


def _is_damaged_row(text: str) -> bool:
    """Whether most of the line is squares, so that it spoils its grid rather than cutting it in two."""
    start = text[:100].replace(" ", "")
    return start[0] not in "[({" and 2 * len(_CELL.findall(start)) > len(start) > 2
