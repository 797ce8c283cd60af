"""Where text comes from, how a message points into it, and what in it is only decoration."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, TextIO, TypeAlias

from nqueens.errors import FormatError

PathLike: TypeAlias = str | os.PathLike[str]

MAX_TITLE_LENGTH = 1000

# Full-width characters, as a Chinese keyboard types them, and what word processors make of plain ones.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "♛♕、\u3000\xa0\u202f\u2009“”‘’【】−–·",
    "QQ,    \"\"''[]--.",
    "\ufeff\u200b\ufe0e\ufe0f",
)
_FENCE = re.compile(r"\s*+(?:`{3,}+|~{3,}+) *+(?:[A-Za-z][\w+-]*)?\s*+")
_SAYING = r"""[^-#Qq._*xX,;|"'\[\]\s]"""  # no row of a grid has such a character after a #
# These two start with the # and then look behind it, as a search skips to a first character very fast.
_COMMENT = re.compile(rf"#(?<!\S#)#*+[^#]*?{_SAYING}")
_ERROR_CELL = re.compile(r"#(?<![^,;\t]#)(?:N/A|[A-Z/0]++[!?])(?![^,;\t])")  # a spreadsheet's, and no comment
_COMMENTED_COLUMNS = re.compile(r"(?=[^#2-9]*+[2-9])[-0-9 \t,;\[\]()]*+(?<![,;\t])(?=#)")  # no row has a 2
_WORD = re.compile(r"[^\W\d_QqXx][^\W\d_]|[QqXx][^\W\d_QqXx]")
_HEADER = re.compile(
    r"""  "?[^\W\d_QqXx]"? (?:[\s,;]++ "?[^\W\d_QqXx]"?)+ [\s,;]*  # a b c
        | "?([^\W\d_])\d+"? (?:[\s,;]++ "?\1\d+"?)+ [\s,;]*        # Q1,Q2,Q3, but not the squares a2 b4 c1
    """,
    re.VERBOSE,
)
_DATA = re.compile(
    r"""  \d [\s,;|]+ \d+ [\s,;|]+ \d                          # three numbers in a row
        | (?:[._*#Q] [\s,;|]?){2} [Qq] | Q [\s,;|]? [._*#]{2}  # a queen beside two squares
        | (?:[._Q#] [,;\t]){3}                                 # three fields of squares
        | ^[\[{("] \W* \d                                      # a list of numbers
        | ^\d+ [\s,;|]+ (?: \d | .* \d [\s,;|]+ \d+ $ )        # columns with a word among them
        | \d \s*,\s* \d+ [)\]] \W* \d+ \s*,\s* \d              # pairs of numbers
        | (?i: answer | solution | 答案 ) \W* (?:is\W*)? \d{4}  # a label and digits run together
        | ^(?i: \W* (?:none|null|nan) )++ \W* $                # what a program writes for no answer
    """,
    re.VERBOSE,
)


class Line(NamedTuple):
    number: int  # from 1, as editors count
    text: str


@contextmanager
def open_text(path: PathLike) -> Iterator[TextIO]:
    """The file, or standard input for `-`, as text with plain line ends."""
    try:
        if path != "-":
            with open(path, encoding="utf-8-sig") as file:
                yield file
        else:
            stream = io.TextIOWrapper(sys.stdin.buffer if sys.stdin else io.BytesIO(), encoding="utf-8-sig")
            try:
                yield stream
            finally:
                stream.detach()
    except UnicodeDecodeError:
        raise FormatError(f"{name_of(path)}: this is not UTF-8 text; save it as UTF-8.") from None


def name_of(path: PathLike) -> str:
    return "Standard input" if path == "-" else os.fspath(path)


def located(name: str, line: int | None, cause: str) -> str:
    """One sentence: the file, the line and the cause."""
    place = name if line is None else f"{name}, line {line}"
    lowered = cause[0].lower() + cause[1:] if cause[1:2].islower() or cause[1:2] == " " else cause
    return f"{place}: {lowered.removesuffix('.')}."


def excerpt(text: str) -> str:
    text = text[:200].strip()
    return repr(text if len(text) <= 40 else text[:37] + "...")


def plain(text: str) -> str:
    return text if text.isascii() else text.translate(_PLAIN)


def content(text: str) -> str | None:
    """What a line says: empty for a blank line or a fence, and None for a comment.

    Tabs at its ends stay, as they may be a spreadsheet's empty fields.
    """
    text = plain(text).strip(" \r\n\f\x1a")
    if "#" in text and not _ERROR_CELL.search(text):
        if columns := _COMMENTED_COLUMNS.match(text):
            return columns[0].rstrip()
        if comment := _COMMENT.search(text):
            text = text[: comment.start()].rstrip()
        if (comment and not text) or (text.startswith("#") and re.search(_SAYING, text)):
            return None
    if _FENCE.fullmatch(text):
        return ""
    return text.strip("` ") if text.startswith("`") else text


def is_title(text: str) -> bool:
    """Whether the line has words, and is not a damaged answer or row."""
    if len(text) > MAX_TITLE_LENGTH or text.startswith(("{", "[{", '["', "['", "[[")):
        return False
    return bool(_WORD.search(text) or _HEADER.fullmatch(text)) and not _DATA.search(text)
