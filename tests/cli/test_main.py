import signal
import subprocess
import sys
import time

import pytest
from support import COMMAND, run

import nqueens
from nqueens.cli.main import COMMANDS
from nqueens.engines.native import target


@pytest.mark.parametrize("size", ["0", "-3", "8.5", "eight"])
@pytest.mark.parametrize("command", ["count", "list", "solve", "puzzle"])
def test_a_bad_size_gets_one_sentence(command, size):
    done = run(command, size)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "size" in done.stderr


def test_help_names_every_command():
    assert all(f"\n  {command} " in run("--help").stdout for command in COMMANDS)


@pytest.mark.parametrize(
    "args", ["--help", "list 8", "count 8", "count 8 --unique", "solve 8", "trace 6", "stats 8"]
)
def test_small_jobs_load_nothing_heavy(args):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "nqueens", *args.split()], capture_output=True
    )
    loaded = {line.split(b"|")[-1].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert b"click" in loaded
    assert not loaded & {b"numpy", b"numba", b"llvmlite"}


@pytest.mark.parametrize("args", ["count 28", "list 20", "list 24 --skip 100000000000000", "stats 20"])
def test_ctrl_c(args):
    with subprocess.Popen(
        [*COMMAND, *args.split()], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as process:
        time.sleep(2)
        process.send_signal(signal.SIGINT)
        assert process.wait(10) == 130
        assert b"Traceback" not in process.stderr.read()


def test_selftest_names_the_vector_path():
    done = run("selftest", timeout=300)
    assert done.returncode == 0
    assert done.stdout.startswith(f"vector path: {target.vector_path()} ")


def test_selftest_can_fail(monkeypatch):
    monkeypatch.setattr("nqueens.api.selftesting.count", lambda n, **_: 2681)
    assert not all(nqueens.selftest())


def test_every_public_name_exists():
    assert all(getattr(nqueens, name).__doc__ for name in nqueens.__all__)


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("yes 1 2 | head -n 200000 | NQ check | head -n 1; exit ${PIPESTATUS[2]}", 141),
        ("NQ count 4 >&-", 2),
        ("NQ list 8 > /dev/full", 2),
        ("NQ check no-such-file 2> /dev/full", 2),
    ],
)
def test_output_with_nowhere_to_go_is_never_a_verdict(line, status):
    done = subprocess.run(["bash", "-c", line.replace("NQ", " ".join(COMMAND))], capture_output=True)
    assert done.returncode == status
    assert b"Traceback" not in done.stderr
