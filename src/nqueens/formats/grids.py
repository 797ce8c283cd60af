"""Grids, of boards and of answers: from a block of lines to rows of cell symbols.

Some lines can be a row or decoration: `----`, `#...`, a spreadsheet's `,,,`, a table's empty header. A line
alone cannot tell which, but the block can, because a grid is square. So lines count as rows wherever that
gives a square, and decoration is dropped only where it does not.
"""

import re
from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from typing import Any

from nqueens.board import Square
from nqueens.formats.source import Line, excerpt, plain

EMPTY_FIELD = " "  # the symbol that stands for one, in a row

_SYMBOLS = re.compile(r"[-Qq._*#xX01 ]+")
_CELLS = re.compile(r"""[-Qq._*#xX01\s,;|"']+""")
_RULE = re.compile(r"[\s|+:]*+(?:-{2}|:-|-:|-\+|={2}|[─━═])[-\s|+:=─-╿]*|[┌└├╔╚╠][─-╿]+")
_SHORT_RULE = re.compile(r"\|?(?: ?- ?\|)+(?: ?-)?")
_SIZE_LINE = re.compile(r"""[\s,;"]*+(?:[nN] ?= ?)?([1-9]\d{0,3})[\s,;"]*+""")
_BARS = str.maketrans("│║┃", "|||")


class GridError(Exception):
    """A block of lines that is not a square grid."""

    def __init__(self, line: int, cause: str) -> None:
        self.line, self.cause = line, cause


def in_grid(text: str) -> bool:
    """Whether the line can be part of a grid: a row, a rule, or any line of a table."""
    return bool(_CELLS.fullmatch(text) or _RULE.fullmatch(text)) or text.startswith(("|", "│", "║", "┃"))


def is_row(text: str) -> bool:
    return bool(_CELLS.fullmatch(text))


def is_doubtful(text: str) -> bool:
    """Whether a line of cell symbols may as well be a comment or a horizontal rule."""
    return text.startswith("#") or (len(text) > 2 and not text.strip("-_*"))


def size_line(text: str) -> int | None:
    """The size that this line gives, if it can be the line above a grid that does."""
    return int(size[1]) if (size := _SIZE_LINE.fullmatch(text)) else None


def is_matrix_start(first: str, second: str) -> bool:
    """Whether two lines are rows of the same 0/1 matrix, rather than a size and a row."""
    return len(first) == len(second) > 1 and not (first + second).strip('01,;" ')


def without_table(block: Sequence[Line]) -> list[Line]:
    """The block without a table's rules, its header and its row labels."""
    lines = [Line(number, text if text.isascii() else text.translate(_BARS)) for number, text in block]
    if len(lines) > 2 and _is_rule(lines[1].text, short=True) and _is_header(lines[0].text):
        labels = _fields(lines[0].text.removeprefix("|").removesuffix("|"), "|")
        lines = lines[2:]
        if _are_labels(labels[1:]) and not _are_labels(labels):
            lines = [Line(number, "|" + text[1:].partition("|")[2]) for number, text in lines]
    return [line for line in lines if not _is_rule(line.text)]


def read_grid(block: Sequence[Line]) -> list[Line]:
    """The rows of the grid, with one symbol for each square. No rows, if the block is all decoration."""
    lines = without_table(block)
    bordered = all(text[0] == text[-1] == "|" for _, text in lines if "|" in text)
    rows = [Line(number, _symbols(number, text, bordered)) for number, text in lines]
    doubtful = {number for number, text in lines if is_doubtful(text)}
    sure = [row for row in rows if row.number not in doubtful and row.text.strip()]
    if not sure and not (len(rows) > 1 and _is_square(rows)):
        sure = [row for row in rows if row.text.strip("#-_* ")]
        is_cut_off = any(len(text) > 2 and "Q" in text for _, text in sure)  # one row, such as #Q##
        if len(sure) + is_cut_off < 2 and all(
            is_doubtful(text) or not text.strip(",;\t ") for _, text in lines
        ):
            return []
    width = len((sure or rows)[0].text)
    rows = [row for row in rows if row.number not in doubtful or len(row.text) == width]
    for reading in _readings(rows, dict(lines)):
        if _is_square(reading):
            return reading
    raise _misshapen(rows, width)


def listed_grid(value: list[Any], line: int) -> list[Line]:
    """The rows of a grid that is written as a list of strings, or of lists, starting on this line."""
    if not all(isinstance(row, str | list) for row in value):
        raise GridError(line, "this list does not hold the rows of a grid")
    texts = [row if isinstance(row, str) else ",".join(map(_cell, row)) for row in value]
    rows = [Line(line, _symbols(line, plain(text), bordered=True)) for text in texts]
    if not _is_square(rows):
        raise _misshapen(rows, len(rows[0].text)) if rows else GridError(line, "the list is empty")
    return rows


def squares_with(symbols: str, rows: Sequence[Line]) -> list[Square]:
    """The squares that show any of these symbols, in order."""
    pattern = re.compile(f"[{symbols}]")
    return [(row, cell.start()) for row, (_, text) in enumerate(rows) for cell in pattern.finditer(text)]


def _readings(rows: list[Line], texts: dict[int, str]) -> Iterator[list[Line]]:
    """The rows as they are, and then without each kind of decoration that looks like squares."""
    yield rows
    yield [row for row in rows if texts[row.number].strip("-")]
    if len(rows) > 2 and _SHORT_RULE.fullmatch(texts[rows[1].number]):
        yield [rows[0], *rows[2:]]
        if not rows[0].text.strip():
            yield rows[2:]
    if "|" in texts[rows[0].number] and not rows[0].text.strip() and rows[1:]:
        yield rows[1:] if rows[1].number > rows[0].number + 1 else []  # an empty header, above its rule
    if any(symbol in text for _, text in rows for symbol in "._-0"):  # then empty fields are only margins
        yield [Line(number, text.strip()) for number, text in rows if text.strip()]


def _cell(value: Any) -> str:
    return str(int(value)) if value in (0, 1) else str(value)  # 1.0 and True are 1


def _misshapen(rows: list[Line], width: int) -> GridError:
    for number, text in rows:
        if len(text) != width:
            return GridError(number, f"a row has {len(text)} squares, but the first has {width}")
    hint = " (a blank line ends a grid)" if len(rows) < width or len(rows) % width == 0 else ""
    counted = "1 row" if len(rows) == 1 else f"{len(rows)} rows"
    return GridError(rows[0].number, f"the grid has {counted} of {width} squares, so it is not square{hint}")


def _is_square(rows: list[Line]) -> bool:
    return bool(rows) and all(len(text) == len(rows) for _, text in rows)


def _symbols(number: int, text: str, bordered: bool) -> str:
    """One symbol for each square of a row."""
    bare = text.replace('"', "").replace("'", "")
    if "|" in bare:
        fields = _fields(bare[1:-1] if bordered else bare, "|")
    elif separator := next((each for each in ",;\t" if each in bare), None):
        fields = _fields(bare, separator)
    else:
        fields = [bare]
    filled = [field for field in fields if field]
    if len(filled) == 1 and len(filled[0]) > 1:  # cells run together, perhaps with a separator after them
        symbols = "".join(filled[0].split())
    else:
        cells = [field.strip("*`") if field.strip("*`") in ("Q", "q") else field for field in fields]
        symbols = "".join(cell or EMPTY_FIELD for cell in cells) if all(len(c) < 2 for c in cells) else ""
    if not _SYMBOLS.fullmatch(symbols):
        raise GridError(number, f"{excerpt(text)} is not a row of squares (Q queen, . empty, x blocked)")
    return symbols


def _fields(text: str, separator: str) -> list[str]:
    return [field.strip() for field in text.split(separator)]


def _is_rule(text: str, short: bool = False) -> bool:
    """Whether the line is a table's rule. Dashes alone, or with queens, may be a row and are not."""
    if short and _SHORT_RULE.fullmatch(text):
        return True
    return bool(_RULE.fullmatch(text)) and bool(text.strip("- \t"))


def _is_header(text: str) -> bool:
    labels = _fields(text.strip("|"), "|")
    is_numbers = all(label.isdecimal() for label in labels)
    return "|" in text and not is_row(text) and (_are_labels(labels) or not is_numbers or text[1:2] == "|")


def _are_labels(fields: list[str]) -> bool:
    """Whether the fields count up: 1 2 3, 0 1 2, a b c, or Col 1, Col 2, Col 3."""
    ends = [re.split(r"\W+|(?<=\D)(?=\d)", field.strip("*").lower())[-1] for field in fields]
    numbers = [str(number) for number in range(len(ends) + 1)]
    return ends in (numbers[:-1], numbers[1:], list(ascii_lowercase[: len(ends)]))
