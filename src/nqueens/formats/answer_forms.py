"""What one entry of a file of answers says: a line of columns, a grid, or something in brackets.

Nothing here raises or skips. An entry that cannot be read is an answer with a flaw, which is never valid.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from nqueens.board import Board, Square
from nqueens.errors import InputError
from nqueens.formats.grids import GridError, is_doubtful, listed_grid, read_grid, squares_with, without_table
from nqueens.formats.source import Line, excerpt
from nqueens.formats.structured import KEYS, board_of, parse_json, parse_list, require_known

MAX_RUN_TOGETHER = 10  # digits, one for each column

_NUMBER = r"-?[0-9]{1,18}+"
_COLUMNS = re.compile(rf"[\s|]*+({_NUMBER}(?:(?:[ \t]*+[,;|][ \t]*+|[ \t]++){_NUMBER})*+)[\s,;|]*+")
_STRAY = re.compile(r"[^-0-9 \t,;|]")  # finds most faults in a huge line much sooner than _COLUMNS
_INTEGER = re.compile(r"-?[0-9]++")
_FLOAT = re.compile(r"-?[0-9]{1,18}+\.[0-9]{0,30}+(?:[eE]\+?0?[0-9])?")
_FLOATS = re.compile(rf"[\s\[(]*+(?:{_FLOAT.pattern}(?:[\s,;\[\])]++|$)){{2,}}+")


class Answer(NamedTuple):
    """An answer as it was read, right or wrong. Its rows and columns count from 0."""

    line: int | None  # where it starts, from 1
    n: int | None = None  # None if it has a flaw
    columns: Sequence[int] = ()  # of each queen, perhaps off the board
    rows: Sequence[int] | None = None  # of each queen; None if each row has one
    flaw: str = ""  # why it cannot be read
    board: Board | None = None  # that it comes with, as a puzzle's answer does

    @property
    def queens(self) -> list[Square]:
        return list(
            enumerate(self.columns) if self.rows is None else zip(self.rows, self.columns, strict=True)
        )


def without_points(text: str) -> str:
    """A line of floats, as NumPy and spreadsheets write them, with the whole ones as integers."""
    if "." not in text or not _FLOATS.fullmatch(text):
        return text
    return _FLOAT.sub(
        lambda each: f"{value:.0f}" if (value := float(each[0])).is_integer() else each[0], text
    )


def numbers_in(text: str) -> list[int] | None:
    """The numbers of a line that has nothing else. An empty field before one is something."""
    if text.count('"') % 2 == 0:
        text = text.replace('"', "")
    if _STRAY.search(text) or not (columns := _COLUMNS.fullmatch(text)):
        return None
    fields = _INTEGER.findall(columns[1])
    if len(fields) == 1 and fields[0].isdecimal() and len(fields[0]) <= MAX_RUN_TOGETHER:
        fields = list(fields[0])
    return list(map(int, fields))


def line_answer(line: Line, base: int | None, numbered: bool, shown: str = "") -> Answer:
    numbers = numbers_in(line.text) if line.text.strip() else []
    if numbers is None:
        return Answer(line.number, flaw=f"{excerpt(shown or line.text)} cannot be read as an answer")
    if not numbered:
        return _columns_answer(line.number, numbers, base)
    fields = _INTEGER.findall(line.text)
    return _columns_answer(line.number, numbers[:-1] if len(fields) > 1 else [], base)


def column_lines(block: list[Line], numbered: bool) -> list[Line]:
    """The block's lines if they turn out to be columns, in a table or all of 0s and 1s. A grid has none."""
    lines = [line for line in without_table(block) if not is_doubtful(line.text)]
    return lines if _are_columns([numbers_in(line.text) for line in lines], numbered) else []


def block_answer(block: list[Line]) -> Answer | None:
    """The grid in a block, unless the block is all decoration."""
    try:
        return _grid_answer(rows) if (rows := read_grid(block)) else None
    except GridError as error:
        place = "" if error.line == block[0].number else f"on line {error.line}, "
        return Answer(block[0].number, flaw=place + error.cause)


def bracketed_answers(line: int, text: str, base: int | None, numbered: bool) -> list[Answer]:
    if text[0] + text[-1] in ("[]", "()") and not any(mark in text[1:-1] for mark in "[({\"'"):
        return [line_answer(Line(line, text[1:-1].replace("\n", " ")), base, numbered, shown=text)]
    try:
        return list(answers_in(parse_json(text) if '":' in text else parse_list(text), line, base))
    except InputError as error:
        cause = str(error).removesuffix(".") if text.startswith("{") else ""
    except RecursionError:
        cause = ""
    return [Answer(line, flaw=f"{excerpt(text)} cannot be read as an answer{cause and f' ({cause})'}")]


def answers_in(value: Any, line: int | None, base: int | None) -> Iterator[Answer]:
    """The answers in a list or a JSON object. There is always at least one."""
    kinds = set(map(type, value)) if isinstance(value, list) else None
    if isinstance(value, dict):
        yield _object_answer(value, line)
    elif kinds is None:
        yield Answer(line, flaw=f"{excerpt(str(value))} cannot be read as an answer")
    elif kinds <= {int}:
        yield _columns_answer(line, value, base)
    elif kinds == {str} or (kinds == {list} and all(_are_cells(row) for row in value)):
        try:
            yield _grid_answer(listed_grid(value, line or 0))._replace(line=line)
        except GridError as error:
            yield Answer(line, flaw=error.cause)
    elif kinds == {list} and all(list(map(type, pair)) == [int, int] for pair in value):
        yield Answer(line, flaw="pairs of numbers are not an answer; give each row's column")
    elif kinds <= {list, dict}:
        for each in value:
            yield from answers_in(each, line, base)
    else:
        yield Answer(line, flaw=f"{excerpt(str(value[:20]))} cannot be read as an answer")


def _are_columns(lines: list[list[int] | None], numbered: bool) -> bool:
    rows = [numbers for numbers in lines if numbers]
    if any(not set(numbers) <= {0, 1} for numbers in rows):
        return True
    if not rows or len(rows) < len(lines):
        return False
    is_matrix = len(rows) > 1 and (len(rows) >= len(rows[0]) or all(sum(row) == 1 for row in rows))
    return numbered or len(rows[0]) <= 2 or not is_matrix  # up to size 2, all columns are 0s and 1s


def _are_cells(row: list[Any]) -> bool:
    return bool(row) and all(cell in (0, 1) or (isinstance(cell, str) and len(cell) < 2) for cell in row)


def _columns_answer(line: int | None, numbers: list[int], base: int | None) -> Answer:
    if not numbers:
        return Answer(line, flaw="the answer is empty")
    if base is None:
        base = 0 if 0 in numbers else 1
    return Answer(line, len(numbers), [number - 1 for number in numbers] if base else numbers)


def _grid_answer(grid: list[Line]) -> Answer:
    queens = squares_with("Qq", grid) or squares_with("*1", grid)
    if len(grid) == 1 and not queens:  # a dash, or an empty field
        return _columns_answer(grid[0].number, [], 0)
    rows = [row for row, _ in queens]
    is_one_a_row = rows == list(range(len(grid)))
    return Answer(grid[0].number, len(grid), [column for _, column in queens], None if is_one_a_row else rows)


def _object_answer(fields: dict[str, Any], line: int | None) -> Answer:
    require_known(fields, KEYS)
    board = board_of(fields) if fields.keys() - {"answer"} else None
    columns = fields.get("answer")
    if not isinstance(columns, list) or not set(map(type, columns)) <= {int}:
        return Answer(line, flaw='the JSON has no "answer" that is a list of columns', board=board)
    return _columns_answer(line, columns, 0)._replace(board=board)
