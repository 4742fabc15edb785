import re

from playwright.sync_api import expect

from tests.boards import MINUTE, SHUFFLE
from tests.browser.visitor import PASSWORD
from tests.rig.mailbox import Mailbox
from tests.rig.program import Program

# In hnefatafl, the king escapes on the last of these.
ESCAPE = ["d1-d2", "f4-c4", "d2-d1", "f5-f3", "d1-d2", "f3-j3", "d2-d1", "f6-f3", "d1-d2", "f3-a3", "d2-d1", "a3-a1"]


def test_two_strangers_on_two_servers_play_rated_and_replay_it_and_a_third_is_found(visit, new_site, postgres):
    site = new_site(postgres)
    servers = site.serve(workers=1), site.serve()
    strangers = {"Astrid": visit(servers[0]), "Bjorn": visit(servers[1], phone=True)}
    for name, visitor in strangers.items():
        visitor.sign_up(name)
        visitor.choose_opponent("Find an opponent")
        visitor.page.check("#id_rated")
        visitor.press("Find an opponent")
    for visitor in strangers.values():
        expect(visitor.page.locator("h1")).to_contain_text("Rated")
        expect(visitor.headline).not_to_be_empty()
    attackers, defenders = sorted(
        strangers.values(), key=lambda v: v.page.locator("#seat-near").get_attribute("data-side")
    )
    game_id = attackers.game_id
    for ply, move in enumerate(ESCAPE):
        mover = (attackers, defenders)[ply % 2]
        expect(mover.headline).to_have_text("Your turn")
        mover.move(move)
        mover.sees_moves(ply + 1)

    for visitor, result in [(attackers, "Lost · Attackers · \u2212220"), (defenders, "Won · Defenders · +220")]:
        page = visitor.page
        expect(page.locator('[data-side="defenders"] .seat-rating')).to_have_text("1500 +220")
        expect(page.locator('[data-side="attackers"] .seat-rating')).to_have_text("1500 \u2212220")
        page.click(".who")
        page.get_by_role("link", name=result).click()
        visitor.sees_moves(len(ESCAPE))
        visitor.press("Start")
        expect(visitor.piece("f6")).to_have_attribute("data-kind", "king")
        page.keyboard.press("ArrowRight")
        expect(page).to_have_url(re.compile(f"{game_id}#1$"))
        page.fill("#slider", "10")
        page.reload()
        expect(visitor.piece("a3")).to_have_attribute("data-kind", "king")
        visitor.press("Autoplay")
        expect(visitor.piece("a1")).to_have_attribute("data-kind", "king")

    third = visit(servers[1])
    third.page.goto("/")
    third.choose_opponent("Find an opponent")
    third.press("Find an opponent")
    third.press("Play the computer meanwhile")
    expect(third.headline).to_have_text("Your turn", timeout=300_000)
    computer_game = third.game_id
    # The offer lapses in seconds, so it must not be made before the page is listening.
    expect(third.notice).to_contain_text("Looking for an opponent")
    attackers.page.goto("/lobby")
    attackers.page.get_by_role("button", name=re.compile("^Play Guest")).click()
    third.press("Play now")
    attackers.press("Abort")
    attackers.press("Yes, abort")
    third.press("Go back to it")
    expect(third.page).to_have_url(re.compile(computer_game))
    expect(third.headline).to_have_text("Your turn")


def test_the_lobby_shows_seeks_people_and_games_as_they_come_and_go(visit, new_site):
    server = new_site().serve()
    page, program = visit(server).page, Program(server)
    page.goto("/lobby")
    program.post("lobby/actions", type="seek", variants=["tablut", "fetlar"], clocks=[{"days": 3}])
    expect(page.locator("#seeks")).to_contain_text("Tablut, Fetlar3 days a move")
    expect(page.locator("#online")).to_contain_text(program.name)
    program.post("lobby/actions", type="cancel")
    expect(page.locator("#seeks")).to_contain_text("Nobody else is looking")
    with program.watch(game_id := program.create(opponent="master", variant="tablut")):
        expect(page.locator("#watch")).to_contain_text(f"{program.name} against Master")
        program.move(game_id, "d1-d2")
        expect(page.locator('#watch .piece[data-at="d2"]')).to_be_visible()


def test_chat_stays_text_and_can_be_muted(visit, server):
    visitor = visit(server)
    page, (game_id, opponent) = visitor.page, visitor.meet(server, clock=MINUTE)
    opponent.act(game_id, "chat", text="<img src=x onerror=alert(1)>")
    expect(page.locator("#unread")).to_have_text("1")
    page.click("[data-pane=chat]")
    expect(page.locator("#lines bdi")).to_have_text(["<img src=x onerror=alert(1)>"])
    page.check("#mute")
    expect(page.locator("#lines .theirs")).to_be_hidden()
    page.fill("#say input", "Well  played")
    visitor.press("Send")
    expect(page.locator("#say input")).to_have_value("")
    assert opponent.get(f"games/{game_id}/chat")["lines"][-1]["text"] == "Well played"


def test_slow_games_are_listed_by_deadline_and_played_one_after_another(visit, server):
    visitor = visit(server)
    later, sooner = (visitor.meet(server, clock={"days": days})[0] for days in (7, 2))
    visitor.page.goto("/")
    expect(visitor.page.locator(".card .standing")).to_contain_text(["1\u00a0day, 23\u00a0hours", "6\u00a0days"])
    visitor.page.get_by_role("link", name="Next game").click()
    assert visitor.game_id == sooner
    visitor.move(SHUFFLE[0])
    visitor.press("Confirm")
    visitor.press("Next game")
    expect(visitor.page).to_have_url(re.compile(later))


def test_with_mail_an_address_is_confirmed_reminded_and_resets_the_password(visit, new_site):
    with Mailbox() as mailbox:
        server = new_site(EMAIL_URL=mailbox.url).serve()
        visitor = visit(server)
        page = visitor.page
        visitor.start("Two on one screen")
        page.goto("/account/email/")
        expect(page.locator("h1")).to_have_text("Sign in")
        page.goto("/account/signup/")
        for field, value in {"username": "Astrid", "email": "astrid@example.org", "password1": PASSWORD}.items():
            page.fill(f"#id_{field}", value)
        visitor.press("Sign up")
        page.goto(mailbox.links("Confirm")[0])
        visitor.check_page()
        with page.expect_navigation():
            visitor.press("Confirm")
        for path in ("/account/email/", "/account/password/reset/", "/account/password/reset/done/", "/account"):
            page.goto(path)
            visitor.check_page()
        game_id, _ = visitor.meet(server, clock={"days": 3})
        page.goto("/account")
        visitor.press("Sign out")
        game, stop = mailbox.links("Your turn")
        assert game == f"{server.url}/games/{game_id}"
        page.goto(stop)
        visitor.check_page()

        # By another of the machine's names, which must not get into the link.
        page.goto("/account/password/reset/")
        form = {"email": "Astrid@example.org", "csrfmiddlewaretoken": page.input_value("[name=csrfmiddlewaretoken]")}
        page.request.post(page.url, form=form, headers={"Host": "elsewhere.localhost"})
        link = mailbox.links("new password")[0]
        assert link.startswith(server.url)
        page.goto(link)
        visitor.check_page()
        for field in ("#id_password1", "#id_password2"):
            page.fill(field, "a new long phrase")
        visitor.press("Change password")
        page.goto("/account/login/")
        page.fill("#id_login", "astrid")
        page.fill("#id_password", "a new long phrase")
        visitor.press("Sign in")
        expect(page.locator(".who")).to_have_text("Astrid")
