"""Leads a visitor through every kind of page, for checks and for screenshots."""

import secrets

from playwright.sync_api import expect

from tests.boards import ESCAPE, MINUTE, OTHER_GAMES
from tests.browser import tour_alone, tour_classes, tour_events, tour_learning, tour_studies
from tests.rig.program import Program

EMPTY_PAGES = {
    "lobby-empty": "/lobby",
    "leaderboards-empty": "/leaderboards?variant=saxon-15",
    "sign-up": "/account/signup/",
    "sign-in": "/account/login/",
    "no-mail": "/account/password/reset/",
    "challenge": "/challenge",
    "settings": "/settings",
    "offline": "/app/offline",
    "following-nobody": "/following",
    "no-player": "/players/nobody",
}

# A position with the first side in the middle of a turn, and a point to lift a man from.
MID_TURN = {
    "nine-mens-morris": ("WWW.B..W...B..B...B..... 5 5 remove", None),
    "three-mens-morris": ("W...B..W. 1 2", None),
    "halatafl": (".WWWWW./WW.WW.W/W..W.WW/.W.R..R/R.RWR.R/RRR.RRR/.RR.RR. b3-d5", None),
    "fox-and-geese": ("..GGG../...G.../..GF.GG/..G..G./......./......./....... d3", None),
    "tabula": ("24:1,13:4,8:3,6:5,3:2 in:2,1:1,12:4,17:3,19:5 white 5,4,2", "13"),
}

# Rated games over some months, between a member and a few regulars.
CAREER = """
import random
from datetime import timedelta
from django.db import transaction
from django.utils import timezone
from tests.games.play.match import Player, member, won
rng, start = random.Random(1), timezone.now()
player = Player.objects.get(name={name!r})
regulars = [member(name + player.name[-4:]) for name in ("Astrid", "Torvald_the_Red", "Gudrun")]
for days_ago in range(120, 0, -2):
    timezone.now = lambda: start - timedelta(days=days_ago)
    with transaction.atomic():  # Or the server would close the game, which is long overdue.
        won(*rng.sample([player, rng.choice(regulars)], 2), rated=True, variant="brandubh")
"""


def tour(visitor, server):
    """Yields each page's name while it is on show."""
    page = visitor.page
    for name, path in (
        {"home": "/", "variants": "/rules", "story": "/story", "missing": "/nowhere"} | EMPTY_PAGES
    ).items():
        page.goto(path)
        yield name
    for variant in ("copenhagen", "saxon-19", "nine-mens-morris-flying", "halatafl", "fox-and-geese", "tabula"):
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
    for variant, (position, lifted) in MID_TURN.items():
        visitor.meet(server, variant=variant, position=position, side=OTHER_GAMES[variant][1])
        if lifted:
            visitor.tap(lifted)
        yield f"game-{variant}"
    page.goto("/")
    yield "home-with-games"
    page.click("#menu summary")
    yield "menu"
    page.goto("/watch")
    yield "watch"
    page.goto("/guest")
    yield "guest"
    page.goto(page.input_value("#link"))
    yield "guest-link"
    yield from tour_learning.tour(visitor, server)
    yield from tour_alone.tour(visitor, server)
    yield from _as_a_member(visitor, server)


def _as_a_member(visitor, server):
    page, name = visitor.page, f"Sigrid{secrets.randbelow(9000) + 1000}"
    visitor.sign_up(name)
    server.site.shell(CAREER.format(name=name))
    newcomer = Program.member(server, f"Leif{name[-4:]}")
    pages = {
        "profile": f"/players/{name}",
        "profile-of-a-rival": f"/players/Astrid{name[-4:]}?result=win",
        "profile-empty": f"/players/{newcomer.name}",
        "leaderboards": "/leaderboards?variant=brandubh",
        "report": f"/players/{newcomer.name}/report",
        "account": "/account",
        "password": "/account/password/change/",
        "delete-account": "/account/delete",
    }
    for title, path in pages.items():
        page.goto(path)
        yield title
    for other in (newcomer.name, f"Astrid{name[-4:]}"):
        page.goto(f"/players/{other}")
        with page.expect_navigation():
            visitor.press("Follow")
    newcomer.get("lobby")
    page.goto("/following")
    yield "following"
    page.goto('/house-variants/new?variant=brandubh&rules={"size":5,"camps":"b2 d4"}')
    page.fill("#id_name", "Small hall")
    yield "house-variant-new"
    visitor.press("Save the variant")
    expect(page.locator("#balance")).to_be_visible()
    yield "house-variant"
    page.goto("/house-variants")
    yield "house-variants"
    page.once("dialog", lambda dialog: dialog.accept())
    page.locator(".card", has_text=name).click()
    with page.expect_navigation(url="**/house-variants"):
        visitor.press("Delete the variant")  # Or the worker would go on measuring it.
    page.goto("/account/tokens")
    page.fill("#id_label", "My program")
    visitor.press("Make a token")
    expect(page.locator("#token")).to_be_visible()
    yield "tokens"

    game_id = newcomer.create(opponent=name, side="defenders", rated=True, clock={"days": 3})
    newcomer.post("lobby/actions", type="seek", variants=["tablut", "sea-battle"], clocks=[{"days": 2}], rated=True)
    page.goto("/lobby")
    visitor.press("Find an opponent")
    expect(page.locator(".seeking")).to_be_visible()
    expect(visitor.notice).to_contain_text("challenges you")
    yield "lobby"
    visitor.press("Stop looking")
    expect(page.locator("#seeks")).to_be_visible()
    expect(page.locator(".seeking")).to_have_count(0)
    newcomer.post("lobby/actions", type="cancel")
    page.goto(f"/games/{game_id}")
    yield "challenged"
    visitor.take_seat(game_id)
    newcomer.act(game_id, "chat", text="Good luck! I have not played brandubh before.")
    page.click("[data-pane=chat]")
    expect(page.locator("#lines")).to_contain_text("Good luck")
    # In a rated game, resigning before one's first move only calls the game off.
    visitor.move("d2-e2")
    visitor.press("Confirm")
    visitor.sees_moves(1)
    newcomer.move(game_id, "d3-c3")
    newcomer.act(game_id, "resign")
    expect(visitor.headline).to_have_text("You win")
    yield "game-chat"
    yield from tour_studies.tour(visitor, name)
    yield from tour_events.tour(visitor, server, name)
    yield from tour_classes.tour(visitor, server)
