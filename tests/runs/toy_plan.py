"""A plan whose units a test controls, for testing everything around the counters.

Its sums pass 2⁶⁴. With a `gate`, the units from `gate_from` on wait until that file exists, and like real
counters they return garbage when stopped. Run as a script, this is the command with the toy in place.
"""

import json
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from nqueens import Board
from nqueens.engines import plans
from nqueens.runs import automatic, checkpoint, schema
from nqueens.runs.database import peek
from nqueens.runs.units import Result

BOARD = Board(30)  # too large to be counted plainly, and with no published count
real_restore_plan = plans.restore_plan
computed = []  # (unit, audit) for each unit computed in this process
counters_made = []


def toy_sum(unit):
    return 2**70 + unit**2


def toy_total(units):
    return sum(map(toy_sum, range(units)))


@dataclass(frozen=True)
class ToyPlan:
    units: int = 40
    gate: str = ""
    gate_from: int = 0
    fail_at: int = -1
    board: Board = BOARD

    @property
    def cut(self):
        return {"toy": {name: value for name, value in asdict(self).items() if name != "board"}}

    def counter(self, audit=False):
        def count(unit, stop):
            if unit == self.fail_at:
                raise ZeroDivisionError("the toy failed")
            if self.gate and unit >= self.gate_from and not self._pass_gate(stop):
                return 666
            computed.append((unit, audit))
            return toy_sum(unit)

        counters_made.append(self)
        return count

    def _pass_gate(self, stop):
        while not os.path.exists(self.gate):
            Path(f"{self.gate}.waiting-{os.getpid()}").touch()
            time.sleep(0.01)
            if stop[0]:
                Path(f"{self.gate}.stopped").touch()
                return False
        return True

    def waiting(self):
        """The processes that have reached the gate."""
        return {int(path.name.rpartition("-")[2]) for path in Path(self.gate).parent.glob("*.waiting-*")}

    def open_gate(self):
        Path(self.gate).touch()


def restore_plan(board, cut):
    return ToyPlan(**cut["toy"], board=board) if "toy" in cut else real_restore_plan(board, cut)


def install(setattr, plan):
    setattr(plans, "make_plan", lambda board: replace(plan, board=board))
    setattr(plans, "restore_plan", restore_plan)


def dask_setup(worker):
    """Dask calls this in a worker that is started with `--preload`."""
    plans.restore_plan = restore_plan
    plans.PLAN_VERSION += int(os.environ.get("TOY_VERSION_STEP", 0))


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)


@contextmanager
def started(plan, *args, wait=60, save=0, **options):
    """The command, running on a toy plan, with the automatic checkpoint's wait and the time between saves."""
    settings = json.dumps([plan.cut, wait, save])
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options}
    with subprocess.Popen([sys.executable, __file__, settings, *map(str, args)], **options) as process:
        try:
            yield process
        finally:
            process.kill()


def finished(plan, *args, **options):
    with started(plan, *args, **options) as process:
        stdout, stderr = process.communicate(timeout=60)
    return subprocess.CompletedProcess(args, process.returncode, stdout, stderr)


def sql(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement, values).fetchall()


def saved_sums(path):
    return {unit: int(total) for unit, total in sql(path, "SELECT unit, sum FROM units")}


def miscount(path, unit, error=8):
    """Store a wrong sum with a right checksum, as a faulty machine would."""
    header, wrong = peek(Path(path)), saved_sums(path)[unit] + error
    with closing(sqlite3.connect(path)) as database, database:
        schema.insert(database, header, [Result(unit, wrong, 1, "0")])


if __name__ == "__main__":
    from nqueens.cli.main import main

    cut, automatic.WAIT_SECONDS, checkpoint.SAVE_SECONDS = json.loads(sys.argv.pop(1))
    install(setattr, ToyPlan(**cut["toy"]))
    main()
