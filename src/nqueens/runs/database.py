"""Opening a checkpoint without harming a file that turns out to be something else, and naming what fails.

Merely opening a database can change it: SQLite rolls back a journal or folds in a log that lies beside it.
So a file is first looked at as `immutable`, which takes no lock and writes nothing. That look goes through
SQLite and not `open`, because closing any descriptor of a file drops the whole process's POSIX locks on it.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from nqueens.errors import CheckpointError, InputError
from nqueens.runs.schema import Header, read_header
from nqueens.runs.units import FilePath

LOCK_WAIT_SECONDS = 0.5

CAUSES = {
    sqlite3.SQLITE_BUSY: "is in use by another run",
    sqlite3.SQLITE_NOTADB: "is not a checkpoint",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened; its folder must exist and be writable",
    sqlite3.SQLITE_READONLY: "cannot be written, as it is write-protected or was moved",
    sqlite3.SQLITE_FULL: "cannot grow, as the disk is full; what it holds is safe, so make room and resume",
    sqlite3.SQLITE_IOERR: "met a disk error, perhaps a full disk or quota; mend that and resume",
}


def as_path(path: FilePath) -> Path:
    if not isinstance(path, str | os.PathLike) or not os.fspath(path):
        raise InputError(f"A checkpoint must be the name of a file, not {path!r}.")
    return Path(path)


def connect(path: Path, options: str) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{options}"
    return sqlite3.connect(uri, uri=True, timeout=LOCK_WAIT_SECONDS, isolation_level=None)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn SQLite's errors into a sentence about the file."""
    try:
        yield
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:  # damage can garble SQLite's own message
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_INTERRUPT:  # see check_structure
            raise KeyboardInterrupt from None
        raise CheckpointError(f"{path} {CAUSES.get(code, 'is damaged')}.") from error


def peek(path: Path) -> Header | None:
    """The header, read without touching the file. None if there is none yet, or none before a rollback."""
    if not path.exists():
        return None
    if not path.is_file():
        raise CheckpointError(f"{path} is not a checkpoint.")
    if not path.stat().st_size:
        return None
    with explained(path), closing(connect(path, "mode=ro&immutable=1")) as database:
        try:
            database.execute("PRAGMA writable_schema = ON")  # reads on in a file that a crash left short
            return read_header(database, path)
        except sqlite3.DatabaseError:
            if os.path.exists(f"{path.resolve()}-journal"):  # the first write is under way, or was cut short
                return None
            raise


def is_blank(database: sqlite3.Connection) -> bool:
    """Whether nothing was ever committed."""
    return bool(database.execute("PRAGMA schema_version").fetchone() == (0,))


def check_structure(database: sqlite3.Connection, path: Path) -> None:
    database.set_progress_handler(lambda: 0, 100_000)  # runs Python now and then, so that Ctrl-C is seen
    if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise CheckpointError(f"{path} is damaged.")
    database.set_progress_handler(None, 0)
