"""Every control that changes something is pressed twice, and does it once."""

import re
import time

import pytest
from playwright.sync_api import expect

from games.puzzles import shipped
from tests.boards import ESCAPE
from tests.browser.double_presses import GAP_S, DoublePresser
from tests.browser.visitor import PASSWORD
from tests.rig.engine import ROOT
from tests.rig.mailbox import Mailbox
from tests.rig.program import Program
from tests.rig.waiting import until

CLOCK = {"initial_s": 240, "increment_s": 0}
# These are in forms that only ask for a page, or that a script takes over.
NOT_POSTED = {"Filter", "Move", "New board", "Search", "Send", "Show"}


def labels_of_forms():
    """Of every button in the templates that sends a form, with … for a name."""
    labels = set()
    for template in (ROOT / "frontend/templates").rglob("*.html"):
        for attributes, inside in re.findall(r"<button((?:{%.*?%}|[^>])*)>(.*?)</button>", template.read_text()):
            if 'type="button"' not in attributes:
                label = re.sub(r'{% translate "(.*?)" %}', r"\1", inside)
                labels.add(re.sub(r"{%.*?%}", "", re.sub(r"{{.*?}}", "…", label)))
    return labels - NOT_POSTED - {""}


def test_every_form_is_sent_once(visit, new_site):
    with Mailbox() as mailbox:
        server = new_site(EMAIL_URL=mailbox.url, HNEFATAFL_ACCESS_CODE="raven").serve(workers=1)
        hand, bjorn = DoublePresser(visit(server)), Program.member(server, "Bjorn")
        start_games_as_a_guest(hand)
        join_and_confirm(hand, mailbox)
        meet_a_member(hand, bjorn, mailbox)
        plan_and_go_away(hand, bjorn)
        hold_an_event(hand, bjorn)
        import_and_review(hand, bjorn, server.site)
        name_a_variant(hand)
        keep_a_study(hand)
        keep_the_account(hand, mailbox)
        hand.has_sent()
    assert labels_of_forms() - hand.pressed == set()


def named(hand, label):
    hand.pressed.add(label)
    return hand.page.get_by_role("button", name=re.compile(f"^{label.rstrip('…')}")).first


def start_games_as_a_guest(hand):
    page = hand.page
    page.goto("/")
    page.fill("#code", "raven")
    hand.submit("Come in")
    for path in ("/", "/editor"):
        for label in ("Play the computer", "Two on one screen", "Invite a friend"):
            page.goto(path)
            if path == "/":
                hand.visitor.choose_opponent(label)
            hand.submit(label)
    hand.submit("Cancel the invitation")
    hand.submit("Play now")
    for path in ("/rules/tablut", "/analysis"):
        page.goto(path)
        hand.submit("Play the computer")
    page.goto("/learn#king")
    expect(page.locator("#title")).to_have_text("Take the king")
    hand.visitor.move("d2-d7")
    hand.submit("Play Apprentice")
    page.goto("/ladder")
    hand.pressed.add('…<span class="unseen">, won</span>')
    hand.submit("Attackers")
    page.goto("/")
    expect(page.locator("[id^=card-]")).to_have_count(10)
    page.goto("/guest")
    link = page.input_value("#link")
    hand.submit("New player")
    page.goto(link)
    hand.submit(named(hand, "Play as …"))


def join_and_confirm(hand, mailbox):
    hand.fill("/account/signup/", username="Astrid", email="typo@example.org", password1=PASSWORD)
    hand.submit("Sign up")
    hand.fill("/account/email/", email="astrid@example.org")
    hand.submit("Use this address")
    hand.submit("Send it again")
    assert [letter["To"] for letter in mailbox.letters] == ["typo@example.org", *["astrid@example.org"] * 2]
    hand.page.goto(mailbox.links("Confirm")[0])
    hand.submit("Confirm")


def meet_a_member(hand, bjorn, mailbox):
    page = hand.page
    for path in ("/", "/lobby"):
        page.goto(path)
        if path == "/":
            hand.visitor.choose_opponent("Find an opponent")
        hand.submit("Find an opponent")
        hand.submit("Stop looking" if path == "/" else "Play the computer meanwhile")
    hand.press("Stop looking")
    bjorn.post("lobby/actions", type="seek", variants=["tablut"], clocks=[{"days": 3}])
    page.goto("/lobby")
    hand.pressed.add("Play")
    hand.submit("Play Bjorn")
    hand.fill("/challenge", name="Bjorn")
    hand.submit("Send the challenge")
    assert len(bjorn.get("lobby")["challenges"]) == 1
    for label in ("Decline", "Take the seat"):
        page.goto(f"/games/{bjorn.create(opponent='Astrid', side='defenders', clock={'days': 3})}")
        hand.submit(label)
    page.goto("/account")  # A player who is at the board gets no reminder.
    page.goto(mailbox.links("Your turn")[-1])
    hand.submit(named(hand, "Stop mailing …"))
    hand.fill("/players/Bjorn/report", text="Rude")
    hand.submit("Send the report")
    page.goto("/players/Bjorn")
    for label in ("Follow", "Stop following", "Block", "Unblock"):
        hand.submit(label)


def plan_and_go_away(hand, bjorn):
    hand.page.goto(f"/games/{bjorn.create(opponent='Astrid', clock={'days': 3})}")
    hand.submit("Take the seat")
    hand.fill(f"{hand.page.url}/plan", moves="d2-e2 d3-c3")
    hand.submit("Add the line")
    hand.submit("Delete the line")
    hand.fill("/account/holiday", days="3")
    hand.submit("Begin the holiday")
    hand.submit("End the holiday")


def hold_an_event(hand, bjorn):
    page = hand.page
    hand.fill("/events/new", name="Yule cup")
    page.check("[name=format][value=arena]")
    hand.submit("Create the event")
    path = page.url
    route = f"events/{path.rpartition('/')[2]}"
    for label in ("Enter", "Leave", "Enter"):
        hand.submit(label)
    hand.fill(text="Welcome")
    hand.submit("Announce")
    page.goto(f"{path}/manage")
    for label, placeholder in {"Invite": "Name of a player", "Appoint": "Name of a member"}.items():
        page.get_by_placeholder(placeholder).fill("Bjorn")
        hand.submit(label)
    for label in ("Dismiss", "Take down", "Save"):
        hand.submit(label)
    bjorn.post(f"{route}/actions", type="join")
    with page.expect_navigation(url="**/games/*"):
        hand.press("Start the event")
    game_id = hand.visitor.game_id
    hand.submit("Take a break")
    page.goto(path)
    for label in ("Go back in", "Pause the event", "Resume the event"):
        hand.submit(label)
    for label in ("Give the time", "Pause the game", "Resume the game"):
        hand.fill(f"{path}/games/{game_id}", seconds_0="1")
        hand.submit(label)
    hand.submit("Withdraw")
    page.goto(f"{path}/games/{game_id}")
    page.get_by_label("A draw").check()
    hand.submit("Decide the game")
    page.goto(f"{path}/manage")
    page.select_option("#removed", "Bjorn")
    hand.submit("Remove")
    hand.submit("Let back in")
    hand.submit("Cancel the event")
    kinds = [line["kind"] for line in bjorn.get(route)["log"]]
    assert len(kinds) == len(set(kinds))


def import_and_review(hand, program, site):
    page = hand.page
    hand.fill("/import", text=f"{' '.join(ESCAPE)},0,0,White\n" * 2 + "d2-d9,0,0,White\n")
    page.select_option("#id_variant", "brandubh")
    hand.submit("Import")
    hand.submit("Store the games")
    expect(page.locator("#problems")).to_be_visible()
    imported, games = page.url, [card.get_attribute("href") for card in page.locator(".card").all()]
    hand.fill(text="d2-e2,0,0,White")
    hand.submit("Import again")
    hand.submit("Store the games")
    expect(page.get_by_text("1 game imported")).to_be_visible()  # The page reloads itself until then.
    page.goto(games[0])
    hand.submit("Review")
    page.goto(f"{games[1]}/analysis")
    hand.submit("Review the game")
    route = f"{games[1].removeprefix('/')}/review"
    until(lambda: program.get(route)["status"] == "done", 300)
    site.shell("from games.review.models import Review; Review.objects.update(engine=1)")
    page.reload()
    hand.submit("Review again")
    page.goto(games[1])
    hand.submit("Delete game")
    page.goto(imported)
    hand.submit("Delete all")
    hand.fill("/import", text="[variant:brandubh]\nd2-e2")
    hand.submit("Import")
    hand.submit("Discard")


def name_a_variant(hand):
    hand.fill('/house-variants/new?variant=brandubh&rules={"size":5}', name="Small hall")
    hand.submit("Save the variant")
    hand.submit("Delete the variant")


def keep_a_study(hand):
    page = hand.page
    page.goto("/analysis")
    hand.submit("Keep as a chapter")
    page.goto(f"/puzzles/{next(iter(shipped.read()))}")
    hand.press("Solution", sends=1)
    hand.submit("Keep as a chapter")
    hand.fill("/studies", name="Openings")
    hand.submit("Make a study")
    path = page.url
    hand.submit("Add a chapter")
    page.goto(path)
    for label in ("Rename", "Delete"):
        hand.submit(label)
    hand.submit("Bring back")
    hand.fill(text="[variant:brandubh]\nd2-e2")
    hand.submit("Add as chapters")
    page.goto(path)
    expect(hand.visitor.button("Rename")).to_have_count(2)
    hand.pressed.add("Move up")
    hand.submit(hand.visitor.button("Move up").last)
    page.get_by_label("A member's name").fill("Bjorn")
    hand.submit("Add author")
    hand.pressed.add("RemoveLeave")
    hand.submit("Remove")
    hand.submit("Delete the study")


def keep_the_account(hand, mailbox):
    page = hand.page
    page.goto("/account")
    hand.submit("Switch on")
    hand.submit("Switch off")
    hand.fill("/account/tokens", label="My program")
    hand.submit("Make a token")
    expect(hand.visitor.button("Revoke")).to_have_count(1)
    hand.submit("Revoke")
    hand.fill("/account/password/change/", oldpassword=PASSWORD, password1="a long saga", password2="a long saga")
    hand.submit("Change password")
    page.goto("/account")
    hand.submit("Sign out")
    hand.fill("/account/password/reset/", email="astrid@example.org")
    hand.submit("Send the link")
    assert sum("Password Reset" in letter["Subject"] for letter in mailbox.letters) == 1
    hand.fill(mailbox.links("Password Reset")[0], password1=PASSWORD, password2=PASSWORD)
    hand.submit("Change password")
    for answer in ("Yes, keep them", "No, that was somebody else"):
        page.goto("/account/logout/")
        if hand.visitor.button("Sign out").count():
            hand.submit("Sign out")
        page.goto("/")
        hand.visitor.choose_opponent("Two on one screen")
        hand.submit("Two on one screen")
        hand.fill("/account/login/", login="Astrid", password=PASSWORD)
        hand.submit("Sign in")
        hand.submit(answer)
    hand.fill("/account/delete", password=PASSWORD)
    hand.submit("Delete my account")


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
