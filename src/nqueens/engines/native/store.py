"""Compiled kernels on disk, in the user's cache folder.

Numba's own cache needs Numba imported, misses edits to helpers in other files and has no lock. Here a
file's name is a digest of all that its code depends on, so an upgrade can never meet a stale kernel; a file
appears whole or not at all, so first runs may race; and where nothing can be written, the code is just used.
"""

import contextlib
import hashlib
import os
import sys
from collections.abc import Callable, Hashable
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite

from nqueens.engines.native import target

DIGEST_SIZE = hashlib.sha256().digest_size


def cache_folder() -> Path:
    root = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return Path(root, "nqueens-kit")


def fetch(function: Callable[..., Any], kinds: Hashable, compile_: Callable[[], bytes]) -> bytes:
    """The stored object code of `function` for arguments of these kinds, compiled now if there is none."""
    sources = [_sources(Path(file).parent) for file in (__file__, function.__code__.co_filename)]
    key = function.__module__, kinds, sources, llvmlite.__version__, target.host(), target.vector_path()
    path = cache_folder() / f"{function.__name__}-{_digest(repr(key).encode()).hex()[:32]}.kernel"
    with contextlib.suppress(OSError):
        stored = path.read_bytes()
        if _digest(stored[DIGEST_SIZE:]) == stored[:DIGEST_SIZE]:
            return stored[DIGEST_SIZE:]
    _announce()
    code = compile_()
    draft = path.with_suffix(f".{os.urandom(8).hex()}")
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(_digest(code) + code)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    return code


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


@cache
def _sources(folder: Path) -> bytes:
    return _digest(b"".join(file.read_bytes() for file in sorted(folder.glob("*.py"))))


@cache
def _announce() -> None:
    if sys.stderr and sys.stderr.isatty():
        print("Compiling for this processor; this happens once.", file=sys.stderr)
