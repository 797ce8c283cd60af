"""How a step is put into words, in each language. The text trace and the player share this."""

from nqueens.errors import InputError

WORDING = {
    "en": {
        "kinds": {
            "try": "try",
            "reject": "reject",
            "place": "place",
            "solution": "solution",
            "backtrack": "backtrack",
        },
        "rules": {
            "row": "same row as the queen at {attacker}",
            "column": "same column as the queen at {attacker}",
            "main diagonal": "same main diagonal as the queen at {attacker}",
            "antidiagonal": "same antidiagonal as the queen at {attacker}",
            "blocked square": "a blocked square",
            "accept": "refused by accept",
        },
        "lines": {
            "try": "{kind} {square}",
            "reject": "{kind} {square}: {reason}; prune",
            "place": "{kind} {square}",
            "solution": "{kind} {number}: {columns}",
            "backtrack": "{kind}: row {row} has no column left; back to row {above}",
            "end": "{kind}: row {row} has no column left; the search is over",
        },
    },
    "zh": {
        "kinds": {"try": "尝试", "reject": "冲突", "place": "放置", "solution": "得解", "backtrack": "回溯"},
        "rules": {
            "row": "与 {attacker} 的皇后在同一行",
            "column": "与 {attacker} 的皇后在同一列",
            "main diagonal": "与 {attacker} 的皇后在同一主对角线",
            "antidiagonal": "与 {attacker} 的皇后在同一副对角线",
            "blocked square": "此格禁放",
            "accept": "未通过 accept 的检查",
        },
        "lines": {
            "try": "{kind} {square}",
            "reject": "{kind} {square}：{reason}，剪枝",
            "place": "{kind} {square}",
            "solution": "{kind} {number}：{columns}",
            "backtrack": "{kind}：第 {row} 行已无列可试，退回第 {above} 行",
            "end": "{kind}：第 {row} 行已无列可试，搜索结束",
        },
    },
}


def wording(lang: str) -> dict[str, dict[str, str]]:
    if lang not in WORDING:
        raise InputError(f"The language must be {' or '.join(WORDING)}, not {lang!r}.")
    return WORDING[lang]


def square_name(row: int, column: int, base: int) -> str:
    return f"({row + base},{column + base})"
