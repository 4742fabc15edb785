"""The lesson, the editor and a game with house rules, for checks and for screenshots."""

from playwright.sync_api import expect

from tests.rig.program import Program

HOUSE_RULES = {"escape": "edge", "throne": False, "quiet_limit": 60}


def tour(visitor, server):
    """Yields each page's name while it is on show."""
    page = visitor.page
    page.goto("/learn")
    visitor.press("Show me")
    yield "lesson"
    page.goto("/learn#king")
    expect(page.locator("#title")).to_have_text("Take the king")
    visitor.move("d2-d7")
    expect(visitor.button("Play Apprentice")).to_be_visible()
    yield "lesson-finished"
    page.goto("/editor")
    yield "editor"
    page.goto('/editor?variant=tablut&rules={"throne":false,"berserk":true}&position=/9/9/9/9/4t4/9/9/2T6/9/')
    yield "editor-wrong"
    game_id = Program(server).create(rules=HOUSE_RULES, turn="defenders")
    page.goto(f"/games/{game_id}")
    yield "invited-house-rules"
    visitor.take_seat(game_id)
    yield "game-house-rules"
