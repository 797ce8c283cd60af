"""A scene as text. Colour only repeats what the symbols say, so it can be stripped."""

from collections.abc import Iterator

from click import style

from nqueens.board import Board, Square
from nqueens.views.scene import (
    DETAILED_SIZE,
    Scene,
    attacks_of,
    blocked_squares,
    faults_of,
    overview_legend,
    queens_of,
    shaded_blocks,
)

ROOMY_SIZE = 25  # up to here, three characters a square fit in 80 columns
BLOCKS_ACROSS = 32
SHADING = " ░▒▓█"
LIGHT, DARK, INK, RED = 230, 180, 16, 160  # of the 256 terminal colours
STROKES = {(0, 1): "─", (1, 0): "│", (1, 1): "╲", (1, -1): "╱"}


def terminal_picture(scene: Scene, base: int = 1) -> str:
    lines: list[str] = []
    if board := scene.board:
        lines += _squares(scene, board, base) if board.n <= DETAILED_SIZE else _overview(scene, board)
    return "\n".join([*lines, scene.caption] if scene.caption else lines)


def _squares(scene: Scene, board: Board, base: int) -> Iterator[str]:
    n = board.n
    symbols = {square: stroke for attack in attacks_of(scene) for square, stroke in _between(*attack)}
    symbols |= dict.fromkeys(blocked_squares(board), "#")
    symbols |= dict.fromkeys(queens_of(scene, board), "♛") | dict.fromkeys(board.queens, "♕")
    faults = faults_of(scene, board)
    pad = " " * (n <= ROOMY_SIZE)

    def cell(square: Square) -> str:
        symbol = symbols.get(square, "·")
        is_red = square in faults or symbol in STROKES.values()
        text = ("!" if square in faults else " ") + symbol + pad
        return style(text, fg=RED if is_red else INK, bg=DARK if sum(square) % 2 else LIGHT)

    labels = (number if pad or number % 5 == 0 else "" for number in range(base, n + base))
    yield ("   " + "".join(f"{label:>2}{pad}" for label in labels)).rstrip()
    for row in range(n):
        yield f"{row + base:>2} " + "".join(cell((row, column)) for column in range(n))


def _between(one: Square, other: Square) -> Iterator[tuple[Square, str]]:
    """The squares between two queens on a line, each with the stroke that follows the line."""
    (row, column), (last_row, last_column) = sorted((one, other))
    length = max(last_row - row, abs(last_column - column))
    down, right = (last_row - row) // length, (last_column - column) // length
    for step in range(1, length):
        yield (row + step * down, column + step * right), STROKES[down, right]


def _overview(scene: Scene, board: Board) -> Iterator[str]:
    n, across = board.n, BLOCKS_ACROSS
    cells = {block: 2 * SHADING[shade] for block, shade in shaded_blocks(scene, board, across).items()}
    for row, column in faults_of(scene, board):
        cells[row * across // n, column * across // n] = style("!!", fg=RED, bold=True)
    yield "┌" + "──" * across + "┐"
    for row in range(across):
        yield "│" + "".join(cells.get((row, column), "  ") for column in range(across)) + "│"
    yield "└" + "──" * across + "┘"
    yield overview_legend(board)
