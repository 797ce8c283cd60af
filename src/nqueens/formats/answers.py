"""The one reader of answers. It streams, so a file of any length takes little memory.

Plain Python reads every form (`entries.py`). In a long file, whenever that reader is between answers, a
kernel is offered the text from there on, and takes the run of plain answers there as one batch.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, TextIO

from nqueens.errors import InputError, LimitError
from nqueens.formats.answer_forms import Answer
from nqueens.formats.entries import Entries
from nqueens.formats.source import PathLike, content, located, name_of, open_text
from nqueens.formats.writing import PICTURES, Picture

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from nqueens.engines.text.scanning import Run, Scanner

__all__ = ["Answer", "Batch", "read_answers", "read_batches", "stream_batches"]

MAX_LINE_LENGTH = 1 << 30  # characters: enough for a solution of the largest board
PIECE = 1 << 20  # characters read at a time
BULK = 1 << 16  # a shorter text is read sooner than NumPy loads
MAX_PAUSE = 64  # offers left out, after the kernel has declined some in a row
MAX_SCANNED_PICTURE = 512  # larger ones do not fit a piece

_SCANNED_PICTURES = (*PICTURES.values(), Picture("", "", "\n", "\n\n"))


class Batch(NamedTuple):
    """Answers of one size with one queen in each row, in arrays that the next batch may overwrite."""

    lines: NDArray[Any]
    columns: NDArray[Any]  # a row for each answer, counting from 0

    @property
    def n(self) -> int:
        return int(self.columns.shape[1])


def read_answers(path: PathLike, base: int | None = None, numbered: bool = False) -> Iterator[Answer]:
    """The answers in a file, or on standard input for `-`. One that cannot be read has a `flaw`.

    Without a `base`, an answer counts from 0 if it holds a 0. `numbered` drops each line's last number.
    """
    for item in read_batches(path, base, numbered):
        if isinstance(item, Answer):
            yield item
        else:
            for line, columns in zip(item.lines.tolist(), item.columns, strict=True):
                yield Answer(line, item.n, columns.tolist())


def read_batches(path: PathLike, base: int | None = None, numbered: bool = False) -> Iterator[Answer | Batch]:
    """Like `read_answers`, but with long runs of plain answers in batches."""
    with open_text(path) as file:
        yield from stream_batches(file, name_of(path), base, numbered)


def stream_batches(file: TextIO, name: str, base: int | None, numbered: bool) -> Iterator[Answer | Batch]:
    if base not in (None, 0, 1):
        raise InputError(f"The base must be 0 or 1, not {base!r}.")
    reader = _Reader(Entries(base, numbered))
    while piece := file.read(PIECE):
        rest = file.readline(MAX_LINE_LENGTH)
        if len(rest) == MAX_LINE_LENGTH:
            line = reader.line + piece.count("\n")
            raise LimitError(located(name, line, f"a line can have at most {MAX_LINE_LENGTH:,} characters"))
        piece = "".join((piece, rest, "" if (rest or piece).endswith("\n") else "\n"))
        del rest  # a huge line is not kept twice
        yield from reader.read(piece)
    yield from reader.entries.flush()


class _Reader:
    def __init__(self, entries: Entries) -> None:
        self.entries = entries
        self.line = 1
        self._n = 0  # the size of the last answer that was read by plain Python
        self._pause = self._wait = 0

    def read(self, text: str) -> Iterator[Answer | Batch]:
        """Read a piece of the file that ends with a line end."""
        scanner, at = None, 0
        if len(text) >= BULK:
            from nqueens.engines.text.scanning import Scanner

            scanner = Scanner(text)
        while at < len(text):
            end = text.index("\n", at)
            if end - at >= BULK:  # too long for plain Python, so the kernel must get its offer
                self._wait = 0
                if self.entries.is_holding_grid:
                    yield from self.entries.flush()
            if scanner and self.entries.is_idle:
                scanned = self._offer(scanner, at)
                if not scanned and end - at >= BULK:
                    scanned = self._offer_content(text, at, end)
                if scanned:
                    batch, at = scanned
                    yield batch
                    continue
            for answer in self.entries.feed(self.line, text[at:end]):
                self._n = answer.n or self._n
                yield answer
            at, self.line = end + 1, self.line + 1

    def _offer(self, scanner: Scanner, at: int) -> tuple[Batch, int] | None:
        """The batch that the kernel finds here, and where the text goes on after it."""
        if self._wait:
            self._wait -= 1
            return None
        run = scanner.columns(at, self.line)
        columns = self._from_zero(run.numbers) if len(run.lines) else None
        if columns is None and (pictures := self._pictures(scanner, at)):
            run, columns = pictures, pictures.numbers
        is_worthwhile = len(run.lines) > 8 or run.at - at >= BULK // 64
        self._pause = self._wait = 0 if is_worthwhile else min(2 * self._pause + 1, MAX_PAUSE)
        if columns is None:
            return None
        self.entries.is_at_start, self.line = False, run.line
        return Batch(run.lines, columns), run.at

    def _offer_content(self, text: str, at: int, end: int) -> tuple[Batch, int] | None:
        """Offer one long line again, without its comment, backticks or full-width characters."""
        from nqueens.engines.text.scanning import Scanner

        self._wait = 0
        scanned = self._offer(Scanner((content(text[at:end]) or "") + "\n"), 0)
        return scanned and (scanned[0], end + 1)

    def _pictures(self, scanner: Scanner, at: int) -> Run | None:
        for picture in _SCANNED_PICTURES if 1 < self._n <= MAX_SCANNED_PICTURE else ():
            run = scanner.pictures(
                at, self.line, _blank(picture, self._n), picture.starts(self._n), picture.step
            )
            if len(run.lines):
                return run
        return None

    def _from_zero(self, numbers: NDArray[Any]) -> NDArray[Any]:
        columns = numbers[:, :-1].copy() if self.entries.numbered else numbers
        base = self.entries.base
        columns -= columns.all(axis=1, keepdims=True) if base is None else base
        return columns


@lru_cache(maxsize=len(_SCANNED_PICTURES))
def _blank(picture: Picture, n: int) -> bytes:
    return picture.blank(n)
