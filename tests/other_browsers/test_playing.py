"""The main paths through the site, in Firefox and WebKit: uv run pytest tests/other_browsers"""

import pytest

from tests.boards import ESCAPE
from tests.browser.tour_alone import a_puzzle
from tests.rig.waiting import until

PAGES = {
    "lobby": "/lobby",
    "variants": "/rules",
    "morris": "/rules/nine-mens-morris",
    "tabula": "/rules/tabula",
    "story": "/story",
    "lesson": "/learn",
    "ladder": "/ladder",
    "puzzles": "/puzzles",
    "analysis": "/analysis?variant=copenhagen",
    "editor": "/editor",
    "settings": "/settings",
    "sign-up": "/account/signup/",
}


def test_a_whole_game_by_clicks_and_drags(visitor):
    visitor.open("/")
    visitor.look("home")
    visitor.press("[name=against][value=local]")
    visitor.press("#variants [value=brandubh]")
    visitor.look("new-game")
    visitor.press("#start")
    visitor.sees("#headline", "Attackers to move")
    for ply, move in enumerate(ESCAPE, start=1):
        (visitor.move if ply % 3 else visitor.drag)(move)
        until(lambda ply=ply: len(visitor.all("#moves button")) == ply)
        if ply == 6:
            visitor.look("game")
    visitor.sees("#headline", "The defenders win")
    visitor.look("game-over")


def test_a_puzzle_is_solved(visitor):
    puzzle = a_puzzle(variant="tablut", goal="win", turns=2)
    visitor.open(f"/puzzles/{puzzle.id}")
    visitor.look("puzzle")
    for move in puzzle.lines[0].split()[::2]:
        visitor.find(f'#board[aria-busy=false] .piece[data-at="{move.partition("-")[0]}"]')
        visitor.move(move)
    visitor.sees("#said", "Solved!")
    visitor.look("puzzle-solved")


def test_with_the_server_stopped_the_offline_page_and_the_rules_that_were_read_open(visitor, watched_server):
    visitor.open("/")
    until(lambda: visitor.evaluate("navigator.serviceWorker.controller?.state") == "activated")
    visitor.open("/rules/tablut")
    until(lambda: visitor.evaluate("caches.match('/rules/tablut', {ignoreVary: true}).then(Boolean)"))

    watched_server.stop()
    visitor.open("/lobby")
    visitor.sees("h1", "No connection")
    until(lambda: visitor.texts("#kept a") == ["Tablut"])
    visitor.look("offline")
    visitor.press("#kept a[href$=tablut]")
    until(lambda: len(visitor.all(".spread .piece")) == 25)
    visitor.look("offline-rules")

    visitor.open("/lobby")
    visitor.sees("h1", "No connection")
    watched_server.start()
    visitor.sees("h1", "Lobby")


def test_other_pages_fit_the_screen(visitor):
    for name, path in PAGES.items():
        visitor.open(path)
        assert visitor.evaluate(f"fetch('{path}').then((response) => response.status)") == 200, path
        visitor.look(name)
    visitor.press("#menu summary")
    visitor.look("menu")


@pytest.mark.parametrize("visitor", ["desktop"], indirect=True)
def test_a_script_error_would_be_noticed(visitor):
    visitor.open("/")
    misplaced = "{type: 'module', src: '/static/js/app/offline.js'}"
    visitor.evaluate(f"document.head.append(Object.assign(document.createElement('script'), {misplaced}))")
    [fault] = until(visitor.take_faults)
    assert "The page has no #retry" in fault
