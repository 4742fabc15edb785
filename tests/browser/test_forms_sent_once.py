"""Every form is sent with a double press, and arrives once."""

import re

from playwright.sync_api import expect

from games.puzzles import shipped
from tests.boards import ESCAPE
from tests.browser.double_presses import DoublePresser
from tests.browser.visitor import PASSWORD
from tests.rig.engine import ROOT
from tests.rig.mailbox import Mailbox
from tests.rig.program import Program
from tests.rig.waiting import until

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
        code = teach_a_class(hand, bjorn)
        keep_the_account(hand, mailbox)
        be_a_pupil(hand, code)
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
    assert sum("new password" in letter["Subject"] for letter in mailbox.letters) == 1
    hand.fill(mailbox.links("new password")[0], password1=PASSWORD, password2=PASSWORD)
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


def teach_a_class(hand, bjorn):
    """Returns the code of another member's class."""
    page = hand.page
    hand.fill("/classes", name="5B")
    hand.submit("Make a class")
    for name in ("Åse", "Ola"):
        bjorn.http.post("classes/join?code=raven", json={"code": page.inner_text("#code"), "name": name})
    for label in (
        *("Close the door", "Open the door", "Change the code", "Pair everybody", "Pause every board"),
        *("Let them go on", "Stop all games", "Start a tournament", "Stop all games", "Pair the next round"),
        *("End the tournament", "Send", "Take down", "Rename"),
    ):
        hand.submit(label)
    hand.pressed.add("Pair the next roundPair everybody")  # One button, with either label.
    hand.pressed.add("Keep it for … days from today")
    hand.submit("Keep it for 90 days from today")
    page.get_by_role("link", name="Ola", exact=True).click()
    for label in ("Make a code", "Leave out of the pairing", "Include in the pairing again", "Remove from the class"):
        hand.submit(label)
    hand.submit("Delete the class")
    page.goto("/language")
    hand.pressed.add("…")
    hand.submit("English")
    page.goto("/language")
    hand.submit("As the device")
    return bjorn.post("classes", name="6B")["code"]


def be_a_pupil(hand, code):
    hand.fill("/join?code=raven", code=code, name="Åse")
    hand.submit("Come in")
    hand.submit("Hand this device to somebody else")
