"""Statistics as text: the totals, then a table by level with a bar for the nodes."""

from decimal import Decimal

from nqueens.classic.tally import Stats

BAR_WIDTH = 24
EIGHTHS = " ▏▎▍▌▋▊▉"
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
HEADINGS = ("level", "tried", "rejected", "each spares", "nodes")


def stats_table(stats: Stats) -> str:
    return "\n".join([*_totals(stats), "", *_levels(stats)])


def _totals(stats: Stats) -> list[str]:
    saving = stats.states // stats.tried
    rows = [
        ("states", _states(stats, 0), "ways to put one queen in each row"),
        (
            "tried",
            f"{stats.tried:,}",
            "squares tested" + f", 1 for every {_number(saving)} states" * (saving > 1),
        ),
        ("nodes", f"{stats.nodes:,}", "queens placed, and the empty board"),
        ("solutions", f"{stats.solutions:,}", ""),
    ]
    width = max(len(figure) for _, figure, _ in rows)
    return [f"{name:<9}  {figure:>{width}}  {meaning}".rstrip() for name, figure, meaning in rows]


def _levels(stats: Stats) -> list[str]:
    rows = [HEADINGS, ("0", "", "", "", "1")]
    for level in range(1, len(stats.profile)):
        tried, nodes = stats.tried_by_level[level], stats.profile[level]
        rows.append((str(level), f"{tried:,}", f"{tried - nodes:,}", _states(stats, level), f"{nodes:,}"))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    most = max(stats.profile)
    bars = ["", *(_bar(nodes, most) for nodes in stats.profile)]
    return [
        "  ".join([*map(str.rjust, row, widths), bar]).rstrip() for row, bar in zip(rows, bars, strict=True)
    ]


def _states(stats: Stats, level: int) -> str:
    """The states below a node of this level, as a power of n where they are one."""
    n = len(stats.profile) - 1
    states = _number(stats.states_below[level])
    if stats.states != n**n:
        return states
    return f"{states} = {n}{str(n - level).translate(SUPERSCRIPTS)}"


def _number(value: int) -> str:
    return f"{value:,}" if value < 10**12 else f"{Decimal(value):.2e}"


def _bar(value: int, most: int) -> str:
    whole, eighths = divmod(-(-8 * BAR_WIDTH * value // most), 8)  # rounded up: only 0 has no bar
    return "█" * whole + EIGHTHS[eighths]
