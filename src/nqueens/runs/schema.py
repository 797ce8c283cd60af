"""What a checkpoint holds: one header that says what is counted and how it is cut, and a row for each unit.

Sums are decimal text, because they pass SQLite's 64-bit integers. SQLite does not notice a changed digit,
so the header and each row carry a CRC-32. A row's CRC continues the header's, which ties it to its count.
"""

from __future__ import annotations

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from nqueens.board import Board
from nqueens.engines import plans
from nqueens.errors import CheckpointError, InputError
from nqueens.runs.units import Result, Shard

APPLICATION_ID = int.from_bytes(b"NQck")
FORMAT_VERSION = 1

TABLES = (
    "CREATE TABLE header (json TEXT NOT NULL, checksum INTEGER NOT NULL)",
    "CREATE TABLE units (unit INTEGER PRIMARY KEY, sum TEXT NOT NULL, microseconds INTEGER NOT NULL,"
    " program TEXT NOT NULL, checksum INTEGER NOT NULL)",
)
ROWS = "SELECT unit, sum, microseconds, program, checksum FROM units"


class DamagedUnitError(CheckpointError):
    """A row that is not what was saved."""


@dataclass(frozen=True)
class Header:
    board: Board
    plan_version: int
    cut: Any
    units: int
    shard: Shard

    @staticmethod
    def of(plan: plans.Plan, shard: Shard) -> Header:
        return Header(plan.board, plans.PLAN_VERSION, json.loads(json.dumps(plan.cut)), plan.units, shard)

    @cached_property
    def text(self) -> str:
        fields = {"board": self.board.as_dict(), "plan_version": self.plan_version, "cut": self.cut}
        fields |= {"units": self.units, "shard": self.shard.part, "shards": self.shard.parts}
        return json.dumps(fields, sort_keys=True)

    @cached_property
    def checksum(self) -> int:
        return zlib.crc32(self.text.encode())

    def row_checksum(self, unit: int, total: int | str, microseconds: int, program: str) -> int:
        return zlib.crc32(f"{unit} {total} {microseconds} {program}".encode(), self.checksum)

    def restore_plan(self, path: Path) -> plans.Plan:
        """The plan that the file's units belong to, if this program can compute them."""
        if self.plan_version != plans.PLAN_VERSION:
            raise CheckpointError(
                f"{path} has plan version {self.plan_version}, and this program has {plans.PLAN_VERSION}."
            )
        try:
            plan = plans.restore_plan(self.board, self.cut)
        except InputError as error:
            raise CheckpointError(f"{path} cannot be continued by this program: {error}") from None
        if plan.units != self.units:
            raise CheckpointError(f"{path} has {self.units:,} units, where this program cuts {plan.units:,}.")
        return plan


def create(database: sqlite3.Connection, header: Header) -> None:
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    for table in TABLES:
        database.execute(table)
    database.execute("INSERT INTO header VALUES (?, ?)", (header.text, header.checksum))


def insert(database: sqlite3.Connection, header: Header, results: Iterable[Result]) -> None:
    """Add rows. A save that Ctrl-C cut short is made again, so some may be there already."""
    rows = ((r.unit, str(r.sum), r.microseconds, r.program, header.row_checksum(*r)) for r in results)
    database.executemany("INSERT OR REPLACE INTO units VALUES (?, ?, ?, ?, ?)", rows)


def read_header(database: sqlite3.Connection, path: Path) -> Header:
    if database.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
        raise CheckpointError(f"{path} is not a checkpoint.")
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version != FORMAT_VERSION:
        raise CheckpointError(
            f"{path} has format version {version}, and this program reads {FORMAT_VERSION}."
        )
    try:
        ((text, checksum),) = database.execute("SELECT json, checksum FROM header")
        fields = json.loads(text)
        shard = Shard.checked(fields["shard"], fields["shards"])
        header = Header(
            Board(**fields["board"]), fields["plan_version"], fields["cut"], fields["units"], shard
        )
        if (header.text, header.checksum) == (text, checksum):
            return header
    except (ValueError, TypeError, KeyError):
        pass
    raise CheckpointError(f"{path} is damaged: its header is not what was saved.")


def checked_results(rows: Iterable[Any], header: Header, path: Path) -> Iterator[Result]:
    """The results in rows of `ROWS`, which must be intact, in the file's shard and in rising order."""
    wanted, last = header.shard.units(header.units), -1
    for unit, total, microseconds, program, checksum in rows:
        intact = checksum == header.row_checksum(unit, total, microseconds, program)
        if not (intact and unit > last and unit in wanted):
            raise DamagedUnitError(f"{path} is damaged: unit {unit} is not what was saved.")
        yield Result(unit, int(total), microseconds, program)
        last = unit
