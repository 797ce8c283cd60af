"""A solution of every open board but sizes 2 and 3, by formula.

Queens a knight's move apart run down the odd columns and then down the even ones. The two runs share a
diagonal only when n leaves 2 or 3 on division by 6, and then moving the first few columns mends it.
"""


def column_runs(n: int) -> list[range]:
    """The columns from the top row down, in runs."""
    if n % 6 == 2:
        return [range(1, n, 2), range(2, -1, -2), range(6, n, 2), range(4, 5)]
    if n % 6 == 3:
        return [range(3, n, 2), range(1, 2), range(4, n, 2), range(0, 3, 2)]
    return [range(1, n, 2), range(0, n, 2)]
