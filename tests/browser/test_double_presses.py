"""Every control that changes something is pressed twice, and does it once."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.boards import ESCAPE
from tests.browser.double_presses import GAP_S, DoublePresser
from tests.rig.program import Program
from tests.rig.waiting import until

CLOCK = {"initial_s": 240, "increment_s": 0}


def test_every_control_of_a_game_acts_once(visit, server):
    visitor = visit(server)
    page, (game_id, opponent) = visitor.page, visitor.meet(server, clock=CLOCK)
    hand = DoublePresser(visitor)
    page.reload()
    page.check("#confirm-moves")
    for ply, move in enumerate(ESCAPE[:6]):
        if ply % 2:
            opponent.move(game_id, move)
        else:
            visitor.move(move)
            hand.press("Confirm")
        visitor.sees_moves(ply + 1)

    before = opponent.read(game_id)["remaining_ms"]["defenders"]
    hand.press("Give time")
    assert until(lambda: opponent.read(game_id)["remaining_ms"]["defenders"] - before) == 15_000
    for offer in ("Offer draw", "Take back"):
        hand.press(offer)
        hand.press("Withdraw")
    for answer in ("Decline", "Accept"):
        until(lambda: opponent.read(game_id)["offer"] is None)
        opponent.act(game_id, "offer", kind="takeback")
        hand.press(answer)
    visitor.sees_moves(5)

    page.click("[data-pane=chat]")
    page.fill("#say input", "Well played")
    hand.press("Send")
    hand.press(page.locator("#mute"))
    until(lambda: opponent.get(f"games/{game_id}/chat")["lines"])
    expect(page.locator("#mute")).to_be_checked()
    assert len(opponent.get(f"games/{game_id}/chat")["lines"]) == 1

    server.site.age(game_id, 70)
    hand.press("Claim the win")
    hand.press("Rematch")
    until(lambda: opponent.read(game_id)["offer"])
    opponent.act(game_id, "accept", kind="rematch")
    page.wait_for_url(lambda url: game_id not in url)
    hand.press("Abort", sends=0)
    hand.press("Yes, abort")
    expect(visitor.button("Rematch")).to_be_visible()
    hand.has_sent()


@pytest.mark.parametrize("ending", [("Resign", "Yes, resign"), ("Agree a draw", "Yes, draw")], ids=["resign", "draw"])
def test_on_one_screen_one_turn_is_taken_back_and_a_question_is_asked_once(visit, server, ending):
    visitor = visit(server)
    visitor.start("Two on one screen")
    for ply, move in enumerate(ESCAPE[:3], start=1):
        visitor.move(move)
        visitor.sees_moves(ply)
    hand = DoublePresser(visitor)
    visitor.page.reload()
    hand.press("Take back")
    visitor.sees_moves(2)
    hand.press(ending[0], sends=0)
    hand.press(ending[1])
    expect(visitor.button("Rematch")).to_be_visible()
    visitor.sees_moves(2)
    hand.has_sent()


def test_the_lobbys_questions_are_answered_once(visit, new_site):
    server = new_site().serve()
    visitor, other = visit(server), Program(server)
    hand, page = DoublePresser(visitor), visitor.page
    for answer in ("Not now", "Play now"):
        page.goto("/")
        visitor.choose_opponent("Find an opponent")
        hand.submit("Find an opponent")
        hand.submit("Play the computer meanwhile")
        [seek] = other.get("lobby")["seeks"]
        other.post("lobby/actions", type="accept", seek=seek["id"])
        hand.press(answer)
        until(lambda: not other.get("lobby")["found"])
    until(lambda: other.get("lobby")["new_games"])
    assert len(other.get(f"players/{other.name}/games")["items"]) == 1
    hand.has_sent()


def test_a_turn_is_stopped_once(visit, server):
    visitor = visit(server)
    position = ".WWWWW./......./.W...../.W...../..R..../......./.RRRRR."
    game_id, opponent = visitor.meet(server, variant="halatafl", side="red", position=position)
    hand = DoublePresser(visitor)
    visitor.page.reload()
    visitor.move("b3-b5")
    hand.has_sent(1)
    hand.press("Stop here")
    until(lambda: opponent.read(game_id)["turn"] == "red")
    hand.has_sent()


def test_the_analysis_board_and_the_editor_change_once(visit, server):
    visitor = visit(server)
    hand, page = DoublePresser(visitor), visitor.page
    page.goto(f"/analysis?variant=brandubh&moves={' '.join(ESCAPE[:4])}")
    for label, left in [("Delete move", 3), ("Delete move", 2), ("Undo delete", 3)]:
        hand.press(label, sends=0)
        expect(page.locator("#link")).to_have_value(re.compile(f"{ESCAPE[left - 1]}(&|$)"))
    page.goto("/editor?variant=brandubh")
    for label, pieces in [("Clear", 0), ("Reset", 13), ("Undo", 0), ("Undo", 13)]:
        hand.press(label, sends=0)
        expect(page.locator("#board .piece")).to_have_count(pieces)
    hand.press(page.locator("#menu summary"), sends=0)
    expect(page.locator(".menu")).to_be_visible()


def test_the_second_press_does_nothing_on_the_page_that_the_first_one_opened(visit, server):
    visitor = visit(server)
    visitor.sign_up("Hasty")
    hand, name = DoublePresser(visitor), Program.member(server, "Blocked").name
    visitor.page.goto(f"/players/{name}")
    place, now = hand.aim("Block"), time.time()
    with visitor.page.expect_navigation():
        hand.click(place, now, 1)
    # The answer puts Unblock under the finger, whatever it says above it.
    visitor.button("Unblock").evaluate(
        "(button, [x, y]) => Object.assign(button.style, {position: 'fixed', left: `${x - 9}px`, top: `${y - 9}px`})",
        place,
    )
    hand.click(place, now + GAP_S, 2)
    hand.has_sent(1)
    expect(visitor.button("Unblock")).to_be_visible()
    with visitor.page.expect_navigation():
        hand.click(place, time.time() + 1, 1)
    expect(visitor.button("Block")).to_be_visible()


def test_on_a_slow_line_a_form_is_not_sent_again_while_its_answer_is_on_the_way(visit, server):
    hand, held = DoublePresser(visit(server)), []
    hand.page.goto("/")
    hand.visitor.choose_opponent("Invite a friend")
    hand.page.route("**/games", lambda route: held.append(route))
    place = hand.aim("Invite a friend")
    for later_s in (0, 3):
        hand.click(place, time.time() + later_s, 1)
        hand.has_sent(1 if later_s == 0 else 0)
    held[0].continue_()
    hand.page.wait_for_url(re.compile("/games/"))
    hand.has_sent()
