"""The first compilation happens once, and survives what users do to it."""

import os
import pty
import subprocess
import sys

import pytest

JOB = """
import sys
from nqueens.engines.native.kernel import kernel
from step import step
print(kernel(step)(20), "numba" in sys.modules)
"""


@pytest.fixture
def start(tmp_path):
    """Starts a process with a kernel of its own, whose helper is in another file."""
    (tmp_path / "job.py").write_text(JOB)
    (tmp_path / "step.py").write_text("from amount import amount\ndef step(x):\n    return x + amount()\n")
    set_amount(tmp_path, 1)

    def start(cache=tmp_path / "cache", **options):
        env = {**os.environ, "XDG_CACHE_HOME": str(cache)}
        command = [sys.executable, "-B", tmp_path / "job.py"]
        return subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True, **options)

    return start


def set_amount(folder, amount):
    source = (
        f"from nqueens.engines.native.kernel import inline\n@inline\ndef amount():\n    return {amount}\n"
    )
    (folder / "amount.py").write_text(source)


def output(process):
    return process.communicate()[0].strip()


def test_two_first_runs_at_once_then_none_needs_numba(start, tmp_path):
    assert [output(process) for process in [start(), start()]] == ["21 True", "21 True"]
    assert output(start()) == "21 False"
    assert len(list((tmp_path / "cache/nqueens-kit").iterdir())) == 1


def test_an_upgrade_of_a_helper_leaves_no_stale_kernel(start, tmp_path):
    assert output(start()) == "21 True"
    set_amount(tmp_path, 2)
    assert output(start()) == "22 True"


def test_a_damaged_file_is_compiled_again(start, tmp_path):
    output(start())
    [file] = (tmp_path / "cache/nqueens-kit").iterdir()
    file.write_bytes(file.read_bytes()[:-40])
    assert [output(start()), output(start())] == ["21 True", "21 False"]


def test_nothing_need_be_writable(start, tmp_path):
    before = sorted(tmp_path.iterdir())
    assert output(start(cache=tmp_path / "job.py" / "no folder can be here")) == "21 True"
    assert sorted(tmp_path.iterdir()) == before


def test_compiling_is_announced_once_and_only_on_a_terminal(start, tmp_path):
    assert start(cache=tmp_path / "other", stderr=subprocess.PIPE).communicate()[1] == ""
    screen, terminal = pty.openpty()
    for _ in range(2):
        output(start(stderr=terminal))
    assert os.read(screen, 1000).count(b"Compiling") == 1
