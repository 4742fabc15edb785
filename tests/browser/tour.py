"""Leads a visitor through every kind of page, for checks and for screenshots."""

from playwright.sync_api import expect

from tests.boards import ESCAPE, MINUTE
from tests.rig.program import Program


def tour(visitor, server):
    """Yields each page's name while it is on show."""
    page = visitor.page
    for name, path in {"home": "/", "variants": "/rules", "story": "/story", "missing": "/nowhere"}.items():
        page.goto(path)
        yield name
    for variant in ("copenhagen", "saxon-19"):
        page.goto(f"/rules/{variant}")
        yield f"rules-{variant}"
    visitor.start("Invite a friend", variant="hnefatafl", clock="10+5")
    yield "inviting"
    page.goto(f"/games/{Program(server).create()}")
    yield "invited"
    visitor.start("Two on one screen", variant="saxon-19")
    visitor.tap("i5")
    yield "game-19"
    game_id, opponent = visitor.meet(server, clock=MINUTE)
    for ply, move in enumerate(ESCAPE):
        visitor.move(move) if ply % 2 == 0 else opponent.move(game_id, move)
        visitor.sees_moves(ply + 1)
        if ply == 5:
            opponent.act(game_id, "offer", kind="draw")
            expect(visitor.notice).to_contain_text("draw")
            yield "game-7"
    yield "game-over"
    page.goto("/")
    yield "home-with-games"
    page.goto("/guest")
    yield "guest"
    page.goto(page.input_value("#link"))
    yield "guest-link"
