"""What `compare.py` times, and beside what."""

from typing import NamedTuple

from measure import library, python


class Case(NamedTuple):
    name: str
    command: str
    beside: tuple[str, str] | None = None  # a label and a command
    same_output: bool = False


def ours(arguments, beside=None, same_output=False):
    return Case(
        f"`{arguments.removesuffix(' --threads 1')}`".replace("|", r"\|"),
        f"nqueens {arguments}",
        beside,
        same_output,
    )


def call(name, statement, baseline=None, setup="pass"):
    """A library call beside plain Python. Both run after `setup`, which also loads the kernels."""
    return Case(name, library(statement, setup), baseline and ("plain Python", library(baseline, setup)))


def cold(arguments):
    return Case(f"`{arguments}`", f"XDG_CACHE_HOME=$(mktemp -d -p .) nqueens {arguments}", IMPORT_NUMBA)


def saved(name, code):
    """A command that writes the board that `code` makes to a file."""
    return python(f"import json, nqueens, plain; print(json.dumps(({code}).as_dict()))") + f" > {name}.json"


def blocked(n, share):
    return f"nqueens.Board({n}, blocked=plain.blocked_squares({n}, {share}, 1))"


def given(n, free):
    return f"nqueens.Board({n}, sorted(enumerate(nqueens.solve({n}, seed=1)), key=hash)[{free}:])"


def printing(size):
    return f"printing {size:,} numbers", python(f"print(' '.join(map(str, range({size}))))")


def plain_check(file):
    return "plain Python", python(f"import plain; plain.check_lines('{file}')")


IMPORT_NUMBA = "`import numba`", python("import numba")
ONE = "--threads 1"
SETUP = [
    *(
        saved(f"blocked-{n}-{round(100 * share)}", blocked(n, share))
        for n, share in ((18, 0.1), (19, 0.3), (22, 0.6), (30, 0.78))
    ),
    *(
        saved(f"given-{n}-{free}", given(n, free))
        for n, free in ((28, 18), (100, 26), (200, 100), (2000, 500))
    ),
    "nqueens list 8 > list-8.txt; nqueens list 14 > list-14.txt; nqueens list 15 > list-15.txt",
    "nqueens list 14 --format grid > grid-14.txt; sed 's/^[0-9]*/1/' list-14.txt > wrong-14.txt",
    "nqueens solve 1000000 > million.txt; nqueens solve 10000000 > ten-million.txt",
    "nqueens count 18 --checkpoint 18.sqlite",
]
WARM = "nqueens.count(12); nqueens.solution_array(11); nqueens.check(nqueens.solve(60000, seed=1))"
BOARDS = "squares = [plain.blocked_squares(12, 0.1, seed) for seed in range(1000)]"


def cases(options):
    def other(option, label):
        command = getattr(options, option)
        return lambda n: command and (f"{label}, n={n}", command.format(n=n))

    counter, lister, peer = other("counter", "C counter"), other("lister", "C lister"), other("peer", "peer")

    def own(arguments):
        return f"`{arguments}`", f"nqueens {arguments} {ONE}"

    return {
        "Counting": [
            *(ours(f"count {n} {ONE}", counter(n), n < 19) for n in (9, 11, 13, 14, 15, 16, 17, 18, 19, 20)),
            *(ours(f"count {n} {ONE}", peer(n)) for n in range(16, 21) if options.peer),
            ours("count 20 --threads 2", own("count 20")),
            ours(f"count 19 --unique {ONE}", own("count 19")),
        ],
        "Constrained boards": [
            *(ours(f"count 18 --queen {square} {ONE}", own("count 18")) for square in ("1,1", "9,9", "4,13")),
            *(
                ours(f"count {name}.json {ONE}", own("count 18"))
                for name in ("blocked-18-10", "blocked-19-30")
            ),
            *(
                ours(f"count {name}.json {ONE}", own("count 18"))
                for name in ("blocked-22-60", "blocked-30-78")
            ),
            *(ours(f"count {name}.json {ONE}", own("count 18")) for name in ("given-28-18", "given-100-26")),
        ],
        "Listing": [
            *(ours(f"list {n} {ONE}", lister(n), n < 17) for n in (12, 14, 16)),
            ours(f"list 17 {ONE}", lister(17)),
            ours("list 16 --threads 2", lister(16)),
            *(
                ours(f"list 16 {option} {ONE}", lister(16))
                for option in ("--numbered", "--format leetcode", "--unique")
            ),
            ours(f"list 17 --skip 90000000 --limit 1 {ONE}", lister(17)),
            ours(f"list 24 --limit 1000000 {ONE}", lister(16)),
            *(ours(f"list {n} --limit 1 {ONE}", IMPORT_NUMBA) for n in (30, 32, 33, 34, 35)),
        ],
        "Solving and checking": [
            *(
                ours(f"solve {size}{seed}", printing(size))
                for size in (10**6, 10**7)
                for seed in ("", " --seed 1")
            ),
            *(ours(f"solve {name}.json", IMPORT_NUMBA) for name in ("given-200-100", "given-2000-500")),
            ours("check ten-million.txt", printing(10**7)),
            ours("check list-14.txt", lister(14)),
            *(ours(f"check list-{n}.txt", plain_check(f"list-{n}.txt")) for n in (8, 14, 15)),
            ours("check grid-14.txt", plain_check("list-14.txt")),
            ours("check wrong-14.txt || true", plain_check("wrong-14.txt")),
            *(
                ours(f"puzzle {n} --seed 1 --count {count}", IMPORT_NUMBA)
                for n, count in ((8, 1), (30, 10), (300, 1))
            ),
        ],
        "Teaching and small jobs": [
            *(
                ours(arguments, IMPORT_NUMBA)
                for arguments in ("--help", "list 8", "count 8", "solve 8", "stats 8")
            ),
            *(
                ours(f"trace {arguments}", IMPORT_NUMBA)
                for arguments in ("8", "8 --html 8.html", "10", "30 | head")
            ),
            *(ours(f"stats {n} {ONE}", lister(n)) for n in (16, 17)),
            *(ours(f"draw {file}.txt --svg out.svg", IMPORT_NUMBA) for file in ("list-8", "million")),
            ours("merge 18.sqlite", IMPORT_NUMBA),
            ours(f"verify 18.sqlite --fraction 1 {ONE}", counter(18)),
            ours("selftest", IMPORT_NUMBA),
        ],
        "The library": [
            call(
                "`count` of 1,000 12-boards, a tenth blocked",
                "[nqueens.count(nqueens.Board(12, blocked=each), threads=1) for each in squares]",
                "[plain.count(plain.masks(12, each)) for each in squares]",
                BOARDS,
            ),
            call(
                "`count(8)`, 1,000 times",
                "[nqueens.count(8) for _ in range(1000)]",
                "[plain.count(plain.masks(8)) for _ in range(1000)]",
                WARM,
            ),
            *(
                call(
                    f"`list(solutions({n}))`",
                    f"list(nqueens.solutions({n}, threads=1))",
                    f"list(plain.solutions(plain.masks({n})))",
                    WARM,
                )
                for n in (8, 13)
            ),
            call(
                "`solution_array(13)`",
                "nqueens.solution_array(13, threads=1)",
                "list(plain.solutions(plain.masks(13)))",
                WARM,
            ),
            call("`solve(20)`", "nqueens.solve(20)", "next(plain.solutions(plain.masks(20)))", WARM),
            call("`solve(10**6, seed=1)`", "nqueens.solve(10**6, seed=1)", None, WARM),
            call(
                "`check` of 14,200 answers",
                "all(map(nqueens.check, rows))",
                "all(map(plain.is_solution, rows))",
                "rows = list(nqueens.solutions(12))",
            ),
            call(
                "`check` of 10⁶ queens",
                "nqueens.check(big)",
                "plain.is_solution(big)",
                "big = nqueens.solve(10**6)",
            ),
            call(
                "`check_file`, 365,596 answers",
                "all(nqueens.check_file('list-14.txt'))",
                "plain.check_lines('list-14.txt')",
                WARM,
            ),
            call("`Board.read`, 1,500 queens", "nqueens.Board.read('given-2000-500.json')"),
            call(
                "`backtrack(9, accept)`",
                "list(nqueens.backtrack(9, plain.peaceful))",
                "list(plain.solutions(plain.masks(9)))",
            ),
            call("`trace(8)`", "list(nqueens.trace(8))", "list(plain.solutions(plain.masks(8)))"),
            call("`stats(13)`", "nqueens.stats(13, threads=1)", "plain.count(plain.masks(13))", WARM),
            call("`puzzles(12, count=100)`", "list(nqueens.puzzles(12, seed=1, count=100))", None, WARM),
            call(
                "`merge` and `verify` of n=18",
                "nqueens.merge(['18.sqlite']); nqueens.verify(['18.sqlite'], threads=1)",
            ),
        ],
        "First runs, with nothing compiled": [
            cold(arguments)
            for arguments in (
                "count 12",
                "count 18",
                "list 12",
                "solve given-200-100.json",
                "check list-14.txt",
                "selftest",
            )
        ],
    }
