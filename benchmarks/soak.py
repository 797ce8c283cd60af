"""Kill a checkpointed count again and again, at every stage, and see that no sum is ever lost or changed.

    python benchmarks/soak.py [--n 20] [--kills 100] [--seed 0]

Each run is the real command. After each kill, a copy of the file must hold all that it held before, and
only sums that an undisturbed run gives. The next run gets the file just as the kill left it. A count that
reaches its end must print the published total, and then a new one begins.
"""

import argparse
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from nqueens.runs.published import PUBLISHED_COUNTS

STAGES = ("starting", "creating", "resuming", "counting", "saving", "finishing")
SIGNALS = (signal.SIGKILL,) * 4 + (signal.SIGTERM, signal.SIGINT)


def start(n, path, threads):
    command = [
        sys.executable,
        "-m",
        "nqueens",
        "count",
        str(n),
        "--checkpoint",
        path,
        "--threads",
        str(threads),
    ]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def journal(path):
    return Path(f"{path}-journal")


def stamp(path):
    """Something that changes when the file is made, written or removed."""
    try:
        return path.stat().st_mtime_ns
    except FileNotFoundError:
        return None


def wait_for_stage(stage, process, path, chance):
    def wait(condition):
        while process.poll() is None and not condition():
            time.sleep(0.0001)

    before = stamp(journal(path))
    if stage == "creating":
        wait(path.exists)
    elif stage in ("saving", "finishing"):
        wait(lambda: stamp(journal(path)) not in (before, None))
        if stage == "finishing":  # the journal goes when the file is closed
            wait(lambda: stamp(journal(path)) is None)
    spread = {"starting": 0.1, "resuming": 0.3, "counting": 3.0}.get(stage, 0.003)
    deadline = time.monotonic() + chance.uniform(0, spread)
    wait(lambda: time.monotonic() > deadline)


def saved_sums(path):
    """What the file holds, read from a copy, so that any recovery is left for the next run to do."""
    with tempfile.TemporaryDirectory() as folder:
        for file in (path, journal(path)):
            if file.exists():
                shutil.copy(file, folder)
        with closing(sqlite3.connect(Path(folder, path.name))) as database:
            if not database.execute("SELECT * FROM sqlite_schema").fetchall():
                return set()
            return set(database.execute("SELECT unit, sum FROM units"))


def require(condition, complaint):
    if not condition:
        sys.exit(f"FAILED: {complaint}")


def finish(n, path):
    stdout, stderr = start(n, path, threads=2).communicate()
    require(stdout == f"{PUBLISHED_COUNTS[n]}\n", f"the count printed {stdout!r} and {stderr!r}")
    sums = saved_sums(path)
    path.unlink()
    return sums


def soak(n, kills, chance, folder):
    path = folder / "count.sqlite"
    truth, held, done, totals = finish(n, path), set(), Counter(), 0
    while done.total() < kills:
        stage, number = chance.choice(STAGES), chance.choice(SIGNALS)
        if (stage == "creating" and path.exists()) or held == truth:
            require(finish(n, path) == truth, "a finished file differs from the undisturbed one")
            held, totals = set(), totals + 1
        if stage == "resuming" and not held:
            continue
        process = start(n, path, chance.randint(1, 3))
        wait_for_stage(stage, process, path, chance)
        process.send_signal(number)
        stdout, stderr = process.communicate()
        require(stdout in ("", f"{PUBLISHED_COUNTS[n]}\n"), f"the count printed {stdout!r}")
        require(process.returncode != 2, stderr)
        before, held = held, saved_sums(path)
        require(before <= held <= truth, f"{number.name} while {stage} lost or changed a sum")
        done[stage] += process.returncode != 0  # a run that ended first was not killed
    require(finish(n, path) == truth, "the last file differs from the undisturbed one")
    print(f"n={n}: {kills} kills ({', '.join(f'{done[stage]} {stage}' for stage in STAGES)}).")
    print(f"Nothing saved was lost, and all {totals + 1} finished counts gave {PUBLISHED_COUNTS[n]}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--n", type=int, default=20, choices=PUBLISHED_COUNTS, metavar="N")
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        soak(options.n, options.kills, random.Random(options.seed), Path(folder))


if __name__ == "__main__":
    main()
