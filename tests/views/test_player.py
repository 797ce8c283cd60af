"""The player in headless Chromium. Every test also fails on a console error or a network request."""

import os
import shutil
from collections import Counter
from importlib.util import find_spec

import pytest

import nqueens
from nqueens import Board
from nqueens.views.player import recording

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
SHOWN = """() => ({
    kind: document.body.dataset.kind,
    array: [...document.querySelectorAll('#array li')].map(cell => cell.textContent).filter(Boolean),
    k: document.querySelector('#k').textContent,
    queens: document.querySelectorAll('#queens use:not(.absent)').length,
    line: document.querySelector('#source .current').textContent,
    attack: document.querySelector('#attack')?.getAttribute('d') ?? null,
    counters: [...document.querySelectorAll('.counters dd')].map(counter => counter.textContent),
})"""


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not (chromium and find_spec("playwright")):
        leave = pytest.fail if os.environ.get("NQUEENS_REQUIRE_BROWSER") == "1" else pytest.skip
        leave("The player's tests need chromium on PATH, and playwright.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def visit(browser, tmp_path):
    file, problems, pages = tmp_path / "player.html", [], []

    def visit(html, **options):
        file.write_text(html, encoding="utf-8")
        page = browser.new_page(**options)
        pages.append(page)
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(error.message))
        page.on("request", lambda request: request.url == file.as_uri() or problems.append(request.url))
        page.goto(file.as_uri())
        return page

    yield visit
    for page in pages:
        page.close()
    assert problems == []


def position(page):
    return int(page.input_value("#scrub"))


def steps_of(kind, board):
    return [number for number, event in enumerate(nqueens.trace(board), 1) if event.kind == kind]


def assert_shows(page, events, number):
    kind, row, column, prefix, attacker, _ = events[number - 1]
    counts = Counter(event.kind for event in events[:number])
    shown = page.evaluate(SHOWN)
    assert f" yield {kind.upper()}," in shown.pop("line")
    assert shown == {
        "kind": kind,
        "array": [str(entry + 1) for entry in prefix],
        "k": str(len(prefix)),
        "queens": len(prefix),
        "attack": attacker and f"M{attacker[1]}.5 {attacker[0]}.5L{column}.5 {row}.5",
        "counters": [f"{counts[name]:,}" for name in ("try", "reject", "place", "backtrack", "solution")],
    }


@pytest.mark.parametrize("method", ["nested", "iterative"])
def test_every_step_shows_its_event(visit, method):
    board = Board(4, queens=[(3, 2)], blocked=[(0, 0)])
    page, events = visit(nqueens.trace(board, method=method).html()), list(nqueens.trace(board))
    for number in range(1, len(events) + 1):
        page.keyboard.press("ArrowRight")
        assert_shows(page, events, number)
    assert "the search is over" in page.inner_text("#detail")
    page.click("#back")
    assert_shows(page, events, len(events) - 1)


def test_scrubbing_and_jumping_through_eight_queens(visit):
    page, events = visit(nqueens.trace(8).html()), list(nqueens.trace(8))
    assert page.is_hidden("#cut")
    for number in (20_000, len(events), 4, 12_345):
        page.fill("#scrub", str(number))
        assert_shows(page, events, number)
    page.click("#solutions button:nth-child(92)")
    assert page.inner_text("#sentence") == "Solution 92: 8 4 1 3 6 2 7 5"
    assert page.is_disabled("#next-solution")
    page.click("#tree")
    assert position(page) == pytest.approx(len(events) / 2, rel=0.01)


def test_buttons_and_keys(visit):
    page = visit(nqueens.trace(5).html())
    backtracks, solutions = steps_of("backtrack", 5), steps_of("solution", 5)
    moves = [
        ("#back", "ArrowLeft", 0),
        ("#forward", "PageDown", 1),
        ("#next-backtrack", "b", backtracks[0]),
        ("#start", "Home", 0),
        ("#next-solution", "s", solutions[0]),
        ("#next-solution", "s", solutions[1]),
        ("#end", "End", backtracks[-1]),
    ]
    for button, _, expected in moves:
        page.click(button)
        assert position(page) == expected
    page.click("#start")
    for _, key, expected in [*moves, (None, "Shift+B", backtracks[-2]), (None, "Shift+S", solutions[-1])]:
        page.keyboard.press(key)
        assert position(page) == expected


def test_play_pause_and_speed(visit):
    page = visit(nqueens.trace(4).html())
    page.click("#play")
    page.wait_for_function("document.querySelector('#scrub').value > 0")
    page.keyboard.press("Space")  # the button has the focus, and must not be pressed a second time
    paused_at = position(page)
    page.wait_for_timeout(400)
    assert position(page) == paused_at
    for _ in range(12):
        page.keyboard.press("+")
    assert page.inner_text("#rate") == "3,000 steps/s"
    page.keyboard.press("Space")
    page.wait_for_selector("#play[aria-pressed=false]")
    assert page.inner_text("#position") == "step 137 of 137"


def test_the_trees_grow_and_are_pruned(visit):
    page = visit(nqueens.trace(4).html())
    ink = """() => {
        const canvas = document.querySelector('#tree-grown');
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
        copy.drawImage(canvas, 0, 0);
        return copy.getImageData(0, 0, canvas.width, canvas.height).data.filter(Boolean).length;
    }"""
    at_first = page.evaluate(ink)
    page.click("#next-solution")  # 2 4 1 3: one dead end, and 3 + 0 + 2 squares pruned beside the path
    assert (page.locator("#branch .dead").count(), page.locator("#branch .pruned").count()) == (1, 5)
    assert page.locator("#branch text").all_text_contents() == ["2", "4", "1", "3"]
    assert page.evaluate(ink) > at_first == 0
    page.fill("#scrub", "2")  # one queen, in the corner
    assert page.evaluate(ink) == 0
    assert page.get_attribute("#board .dots", "d").count("M") == 6


@pytest.mark.parametrize("method", ["nested", "iterative"])
def test_both_languages_are_whole(visit, method):
    page = visit(nqueens.trace(4, method=method).html("zh"))
    page.fill("#scrub", "4")
    assert page.inner_text("#sentence") == "(2,1)：与 (1,1) 的皇后在同一列。"
    assert not any(comment.isascii() for comment in page.locator("#source i").all_text_contents())
    chinese = page.evaluate("JSON.parse(document.querySelector('#recording').textContent).words.zh")
    page.click("#language")
    assert page.inner_text("#sentence") == "(2,1): same column as the queen at (1,1)."
    assert page.inner_text("#formula") == "a[1] = a[2]"
    assert "4² = 16 states" in page.inner_text("#detail")
    english = page.evaluate("JSON.parse(document.querySelector('#recording').textContent).words.en")
    assert all(english[part].keys() == chinese[part].keys() for part in english if part != "comments")


def test_the_theme_follows_the_system_and_the_button(visit):
    page = visit(nqueens.trace(1).html(), color_scheme="dark")
    scheme = "getComputedStyle(document.documentElement).colorScheme"
    assert page.evaluate(scheme) == "dark"
    page.click("#theme")
    assert page.evaluate(scheme) == "light"


def test_a_long_search_says_that_it_is_cut(visit, monkeypatch):
    monkeypatch.setattr(recording, "MAX_STEPS", 5001)
    page = visit(nqueens.trace(recording.MAX_SIZE).html())
    page.click("#end")
    assert "only its first 5,001 steps" in page.inner_text("#cut")
    assert page.inner_text("#solutions") == "None within the recorded steps."


def test_an_own_accept_from_zero_and_too_many_solutions(visit):
    page = visit(nqueens.trace(8, lambda a: a[-1] > 0).html(base=0))
    page.fill("#scrub", "2")
    assert page.inner_text("#sentence") == "(0,0): refused by accept."
    assert page.is_visible("#cut") and page.locator("#solutions button").count() == recording.MAX_SOLUTIONS


@pytest.mark.parametrize(("width", "height"), [(360, 740), (1024, 768), (1920, 1080)])
def test_the_page_fits_the_window(visit, width, height):
    page = visit(nqueens.trace(12, first=True).html(), viewport={"width": width, "height": height})
    page.keyboard.press("End")
    assert page.evaluate("document.documentElement.scrollWidth") == width
    for part in ("#board", "#story", "#play"):
        box = page.locator(part).bounding_box()
        assert box["y"] >= 0 and box["y"] + box["height"] <= height


def test_a_trace_plays_inside_a_notebook_page(visit):
    page = visit(f"<meta charset=utf-8><link rel=icon href=data:,>{nqueens.trace(4)._repr_html_()}")
    player = page.frame_locator("iframe")
    player.locator("#next-solution").click()
    assert player.locator("#sentence").inner_text() == "Solution 1: 1 3 0 2"  # a notebook counts from 0
