import re

from playwright.sync_api import expect

from tests.boards import ESCAPE, MINUTE, SHUFFLE
from tests.rig.program import seated


def test_a_lifted_piece_shows_its_squares_and_an_illegal_one_is_explained(visit, server):
    visitor = visit(server)
    visitor.meet(server)
    visitor.tap("d1")
    expect(visitor.marks("target")).to_have_count(4)
    visitor.tap("a1")
    expect(visitor.notice).to_have_text("The corners are for the king alone.")
    visitor.drag("d1-b1")
    expect(visitor.piece("b1")).to_be_visible()
    expect(visitor.marks("left")).to_have_attribute("data-at", "d1")
    expect(visitor.marks("last")).to_have_attribute("data-at", "b1")


def test_a_premove_is_played_on_its_turn_unless_it_has_become_illegal(visit, server):
    visitor = visit(server)
    game_id, opponent = visitor.meet(server)
    visitor.move("d2-e2")
    visitor.sees_moves(1)
    visitor.move("e2-f2")
    expect(visitor.marks("planned")).to_have_count(2)
    opponent.move(game_id, "d3-c3")
    visitor.sees_moves(3)
    visitor.move("f2-b2")
    opponent.move(game_id, "c3-c2")
    expect(visitor.headline).to_have_text("Your turn")
    expect(visitor.marks("planned")).to_have_count(0)
    assert opponent.read(game_id)["ply"] == 4


def test_a_large_board_on_a_phone_asks_before_it_moves(visit, server):
    visitor = visit(server, phone=True)
    visitor.start("Two on one screen", variant="saxon-19")
    visitor.move("i5-i6")
    visitor.press("Cancel")
    expect(visitor.piece("i5")).to_be_visible()
    visitor.move("k5-k6")
    visitor.press("Confirm")
    expect(visitor.moves).to_have_text(["k5-k6"])


def test_a_repetition_is_announced_before_it_decides(visit, server):
    game_id, *players = seated(server)
    watcher = visit(server)
    watcher.page.goto(f"/games/{game_id}")
    for ply, move in enumerate(SHUFFLE):
        players[ply % 2].move(game_id, move)
    expect(watcher.notice).to_contain_text("come up 2 times. At 4, the game is lost for: Defenders")


def test_the_end_is_marked_on_the_board(visit, server):
    visitor = visit(server)
    visitor.meet(server, position="/7/2t4/1tKt3/7/7/2t4/7/", rules={"king_capture": "four_sides"})
    visitor.move("c6-c4")
    expect(visitor.page.locator("#detail")).to_have_text("The king was taken.")
    expect(visitor.marks("captured")).to_have_attribute("data-at", "c3")
    visitor.meet(server, position="/7/1tt4/tK1t3/1t5/7/2t4/7/")
    visitor.move("c6-c4")
    expect(visitor.marks("ring")).to_have_count(6)


def test_scenario_12_history_is_read_only(visit, server):
    visitor = visit(server)
    game_id, opponent = visitor.meet(server)
    visitor.move("d2-e2")
    visitor.sees_moves(1)
    opponent.move(game_id, "d3-c3")
    visitor.sees_moves(2)
    visitor.press("Start")
    expect(visitor.piece("d2")).to_be_visible()
    visitor.move("d6-c6")
    visitor.drag("d6-c6")
    visitor.page.fill("#typed input", "d6-c6")
    visitor.press("Move")
    expect(visitor.notice).to_contain_text("earlier position")
    visitor.press("Latest move")
    visitor.move("f4-f5")
    expect(visitor.moves).to_have_text(["d2-e2", "d3-c3", "f4-f5"])


def test_scenario_27_nothing_shifts_when_news_arrives_and_resigning_asks_twice(visit, server):
    for phone in (True, False):
        visitor = visit(server, phone=phone)
        game_id, opponent = visitor.meet(server, clock=MINUTE)

        def places(page=visitor.page):
            return [part.bounding_box() for part in page.locator("#board, .seat, #controls button:visible").all()]

        before = places()
        visitor.move("d2-e2")
        visitor.sees_moves(1)
        opponent.act(game_id, "offer", kind="draw")
        expect(visitor.notice).to_contain_text("offers a draw")
        assert places() == before
        visitor.button("Resign").dblclick()
        expect(visitor.notice).to_contain_text("Give up this game?")
        assert opponent.read(game_id)["status"] == "playing"
        visitor.press("Yes, resign")
        expect(visitor.headline).to_have_text("You lose")


def test_scenario_28_quick_taps_through_the_moves_do_not_zoom_and_dragging_still_works(visit, server):
    visitor = visit(server, phone=True)
    visitor.start("Two on one screen")
    for ply, move in enumerate(ESCAPE[:4]):
        visitor.move(move)
        visitor.sees_moves(ply + 1)
    fingers = visitor.context.new_cdp_session(visitor.page)
    for name in ("Previous move", "Next move"):
        visitor.button(name).scroll_into_view_if_needed()
        box = visitor.button(name).bounding_box()
        fingers.send("Input.synthesizeTapGesture", {"x": box["x"] + 20, "y": box["y"] + 20, "tapCount": 2})
    assert visitor.page.evaluate("visualViewport.scale") == 1
    # Safari zooms on a double tap without this. A scrolling box does not inherit it.
    for part in ("html", "#moves", ".record"):
        expect(visitor.page.locator(part)).to_have_css("touch-action", "manipulation")
    visitor.press("Latest move")
    visitor.page.evaluate("scrollTo(0, 0)")
    visitor.drag(ESCAPE[4])
    visitor.sees_moves(5)


def test_a_takeback_is_offered_accepted_and_shown(visit, server):
    visitor = visit(server)
    game_id, opponent = visitor.meet(server)
    visitor.move("d2-e2")
    visitor.press("Take back")
    expect(visitor.notice).to_contain_text("You have asked")
    opponent.act(game_id, "accept", kind="takeback")
    visitor.sees_moves(0)
    expect(visitor.piece("d2")).to_be_visible()


def test_the_game_can_be_claimed_from_a_leaver(visit, server):
    visitor = visit(server)
    game_id, opponent = visitor.meet(server, clock={"initial_s": 240, "increment_s": 0})
    visitor.move("d2-e2")
    visitor.sees_moves(1)
    opponent.move(game_id, "d3-c3")
    visitor.sees_moves(2)
    visitor.move("e2-d2")
    visitor.sees_moves(3)
    server.site.age(game_id, 60)
    expect(visitor.page.locator("#seat-far")).to_contain_text("away")
    visitor.press("Claim the win")
    expect(visitor.page.locator(".status")).to_have_text(re.compile("You win The game was abandoned"))
