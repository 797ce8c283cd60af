"""A trace as lines of text: sentences indented by row, or JSON Lines."""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache

from nqueens.board import Square
from nqueens.classic.events import Event
from nqueens.classic.steps import BACKTRACK, SOLUTION
from nqueens.views.wording import square_name, wording


def text_lines(events: Iterable[Event], lang: str = "en", base: int = 1) -> Iterator[str]:
    words = wording(lang)

    def line(kind: str, row: int, template: str, /, **details: object) -> str:
        return "  " * row + words["lines"][template].format(kind=words["kinds"][kind], **details)

    @lru_cache(maxsize=1 << 14)  # a search says the same few things again and again
    def about_square(kind: str, row: int, column: int, attacker: Square | None, rule: str | None) -> str:
        reason = rule and words["rules"][rule].format(attacker=attacker and square_name(*attacker, base))
        return line(kind, row, kind, square=square_name(row, column, base), reason=reason)

    found = 0
    for kind, row, column, prefix, attacker, rule in events:
        if kind == SOLUTION:
            found += 1
            yield line(kind, row, kind, number=found, columns=" ".join(str(c + base) for c in prefix))
        elif kind == BACKTRACK:
            yield line(kind, row, kind if row else "end", row=row + base, above=row + base - 1)
        else:
            yield about_square(kind, row, column, attacker, rule)


def json_lines(events: Iterable[Event]) -> Iterator[str]:
    return (json.dumps(event._asdict()) for event in events)
