"""Times every command and public function beside a peer or a baseline, and prints a Markdown table.

    python benchmarks/compare.py [--counter COMMAND] [--lister COMMAND] [--peer COMMAND] [WORD…]

In a COMMAND, {n} stands for the size. --counter and --lister are the C baselines, which print the count, or
the solutions as `nqueens list` does; --peer is another counter. A case whose baseline is not given is timed
alone. With WORDs, only the cases whose names contain one of them are run.
"""

import argparse
import tempfile
from functools import cache

from cases import SETUP, cases
from measure import best, once, output_digest

HEADER = "| Job | Seconds | MB | Beside | Its seconds | Ratio |\n|---|--:|--:|---|--:|--:|"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("counter", "lister", "peer"):
        parser.add_argument(f"--{name}", metavar="COMMAND")
    parser.add_argument("words", nargs="*", metavar="WORD")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for command in SETUP:
            once(command, folder)
        measured = cache(lambda command: best(command, folder))
        for title, group in cases(options).items():
            chosen = [
                case
                for case in group
                if any(word in f"{title} {case.name}" for word in options.words or [""])
            ]
            if chosen:
                print(f"\n### {title}\n\n{HEADER}")
            for case in chosen:
                print(row(case, measured, folder), flush=True)


def row(case, measured, folder):
    """The ratio is the other's time over ours: above 1, we are ahead."""
    ours = measured(case.command)
    cells = [case.name, f"{ours.seconds:.3g}", f"{ours.megabytes:.0f}", "", "", ""]
    if case.beside:
        label, command = case.beside
        if case.same_output and output_digest(case.command, folder) != output_digest(command, folder):
            raise SystemExit(f"{case.name} and {label} print different things.")
        theirs = measured(command).seconds
        cells[3:] = label, f"{theirs:.3g}", f"{theirs / ours.seconds:.3g}"
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    main()
