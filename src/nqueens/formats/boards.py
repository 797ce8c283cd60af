"""The one reader of boards. The first line that is no title or comment tells the form."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import dropwhile, groupby

from nqueens.board import Board, Square
from nqueens.errors import BoardError, FormatError, InputError, LimitError, whole_number
from nqueens.formats import parameters
from nqueens.formats.grids import (
    GridError,
    in_grid,
    is_matrix_start,
    listed_grid,
    read_grid,
    size_line,
    squares_with,
)
from nqueens.formats.parameters import Diagonals
from nqueens.formats.sizes import parse_size
from nqueens.formats.source import Line, PathLike, content, is_title, located, name_of, open_text
from nqueens.formats.structured import BracketError, board_of, parse_json, parse_list

MAX_LENGTH = 64 << 20  # characters
MAX_LINES = 5_000_000
MAX_MARKS = 5_000_000  # queens and blocked squares in a grid

NO_BOARD = "there is no board here: no size, grid, JSON or parameters"

_DECORATION = re.compile(r"[-=*_]{3,}|#[-#\s]*|[\s,;]{2,}|\s*")
_REMARK = re.compile(r"[%$].*")  # a comment in MiniZinc or Essence


class _RowError(BoardError):
    """A board that cannot exist, because of the row on this line."""

    def __init__(self, line: int, error: BoardError) -> None:
        super().__init__(error.template, *error.squares)
        self.line = line


def read_board(path: PathLike, diagonals: Diagonals = None) -> Board:
    """The board in a file, or on standard input for `-`."""
    if path != "-":
        _require_length(os.stat(path).st_size, name_of(path))
    with open_text(path) as file:
        return parse_board(file.read(MAX_LENGTH + 1), diagonals, name_of(path))


def parse_board(text: str, diagonals: Diagonals = None, name: str = "The text") -> Board:
    if not isinstance(text, str):
        raise InputError(f"A board to parse must be a string, not {type(text).__name__}.")
    if diagonals not in (None, "all"):
        diagonals = whole_number(diagonals, "The number of diagonals", least=0)
    _require_length(len(text), name)
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise LimitError(located(name, None, f"a board can take at most {MAX_LINES:,} lines"))
    lines = list(dropwhile(_is_preamble, _lines(text)))
    if not lines:
        raise FormatError(located(name, None, NO_BOARD))
    with _pointing(name, lines):
        return _board(lines, diagonals)


def _require_length(length: int, name: str) -> None:
    if length > MAX_LENGTH:
        raise LimitError(located(name, None, f"a board can take at most {MAX_LENGTH >> 20} MiB"))


def _lines(text: str) -> Iterator[Line]:
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if not line.lstrip().startswith(("%", "$")) and (said := content(line)) is not None:
            yield Line(number, said)


def _is_preamble(line: Line) -> bool:
    text = line.text
    return not text or (is_title(text) and not parameters.START.match(text))


def _board(lines: list[Line], diagonals: Diagonals) -> Board:
    said = [line for line in lines if not _DECORATION.fullmatch(line.text)]
    first = said[0].text.strip() if said else ""
    if parameters.START.match(first) and not (len(said) > 1 and in_grid(said[1].text)):
        values = parameters.read_parameters(_REMARK.sub("", _joined(said, lines)).rstrip())
        _require_use(diagonals, "diags" in values)
        return parameters.board_of_parameters(values, diagonals)
    _require_use(diagonals, False)
    if first.startswith("{"):
        return board_of(parse_json(_joined(said, lines)))
    if first.startswith("["):
        return _grid_board(listed_grid(parse_list(_joined(said, lines)), said[0].number))
    if len(said) == 1 and (n := parse_size(first.strip(',;"\t'))) is not None:
        return Board(n)
    return _sized_grid(lines)


def _require_use(diagonals: Diagonals, is_used: bool) -> None:
    if diagonals is not None and not is_used:
        raise FormatError("--diagonals is only for a CSPLib file with diags, and this has none")


def _joined(kept: list[Line], lines: list[Line]) -> str:
    """The kept lines as one text, each as far below the first of `lines` as it was."""
    texts = dict(kept)
    return "\n".join(texts.get(number, "") for number in range(lines[0].number, kept[-1].number + 1))


def _sized_grid(lines: list[Line]) -> Board:
    """The board in a grid, which may have its size above it."""
    size = size_line(lines[0].text)
    if size is None or (len(lines) > 1 and is_matrix_start(lines[0].text, lines[1].text)):
        return _grid_board(_only_grid(lines))
    rows = _only_grid(lines[1:])
    if size != len(rows):
        raise GridError(lines[0].number, f"the size is {size}, but the grid has {len(rows)} rows")
    return _grid_board(rows)


def _only_grid(lines: list[Line]) -> list[Line]:
    blocks = [list(block) for is_filled, block in groupby(lines, lambda line: bool(line.text)) if is_filled]
    if [text for block in blocks for _, text in block] == ["#"]:  # a 1×1 board, not a comment
        return blocks[0]
    rows: list[Line] = []
    for block in blocks:
        if rows and not all(_DECORATION.fullmatch(text) for _, text in block):
            raise GridError(block[0].number, "more follows the grid, but a file can hold only one board")
        rows = rows or read_grid(block)
    if not rows:
        raise FormatError(NO_BOARD)
    return rows


def _grid_board(rows: list[Line]) -> Board:
    for number, text in rows:
        if "0" in text or "1" in text:
            raise GridError(
                number,
                "a 1 in a board could be an open square, a blocked one or a queen; write . for open, "
                "x for blocked and Q for a queen",
            )
    if sum(text.count(symbol) for _, text in rows for symbol in "Qq*#xX") > MAX_MARKS:
        raise LimitError(f"a grid can have at most {MAX_MARKS:,} queens and blocked squares")
    try:
        return Board(len(rows), squares_with("Qq", rows), squares_with("*#xX", rows))
    except BoardError as error:
        raise _RowError(rows[max(error.squares)[0]].number, error) from None


@contextmanager
def _pointing(name: str, lines: list[Line]) -> Iterator[None]:
    """Give the errors of the block their file and line."""
    try:
        yield
    except GridError as error:
        raise FormatError(located(name, error.line, error.cause)) from None
    except BracketError as error:
        raise FormatError(located(name, lines[0].number + error.lines_down, str(error))) from None
    except BoardError as error:
        line = error.line if isinstance(error, _RowError) else _line_with(error.squares, lines)
        escaped = name.replace("{", "{{").replace("}", "}}")
        raise BoardError(located(escaped, line, error.template), *error.squares) from None
    except InputError as error:
        kind = LimitError if isinstance(error, LimitError) else FormatError
        raise kind(located(name, _line_of_key(str(error), lines), str(error))) from None


def _line_of_key(message: str, lines: list[Line]) -> int:
    """The line of the JSON key that a message starts by quoting, or else the first line."""
    key = re.match(r"""['"](\w+)['"]""", message)
    return next((number for number, text in lines if key and f'"{key[1]}"' in text), lines[0].number)


def _line_with(squares: tuple[Square, ...], lines: list[Line]) -> int:
    """The line on which the last of these squares is listed."""
    text = _joined(lines, lines)
    base = "blocks" in text and "init" not in text
    listings = (re.search(rf"\[\s*{row + base}\s*,\s*{column + base}\s*\]", text) for row, column in squares)
    last = max((found.start() for found in listings if found), default=0)
    return lines[0].number + text.count("\n", 0, last)
