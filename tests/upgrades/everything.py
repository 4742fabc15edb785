"""Fills a running site with one of everything, as its visitors would. What a release adds to the site is added here."""

import random
import re

from tests.boards import ESCAPE, SHUFFLE
from tests.games.events.paused_event import hold_a_paused_event
from tests.rig.program import Program, http_client
from tests.rig.push_service import PushService
from tests.rig.waiting import until
from tests.site.visits import PASSWORD, become_guest, sign_in, submit

HOUR, DAYS, BANK = {"initial_s": 3600, "increment_s": 5}, {"days": 3}, {"initial_s": 864_000, "increment_s": 3600}
HOUSE_RULES = {"rules": {"escape": "edge", "king_armed": False}, "position": "/3t3/7/1T5/t2K2t/7/5T1/3t3/"}
IMPORTED = """[attackers:Åsa]
[defenders:Ørn]
[variant:brandubh]

1. d2-e2 d3-a3
[A quiet start|A bold reply]
2. e2-f2 d4-d2

[variant:brandubh]

1. d2-e2 d4-d7
"""
# Nobody waits for 30 days.
_LAPSE = (
    "from games.play.models import Game; from django.db.models import F; "
    "Game.objects.filter(pk={game_id!r}).update(deadline=F('turn_started_at'), version=F('version') + 1)"
)


class Everything:
    def __init__(self, server, mailbox):
        self._server, self._mailbox = server, mailbox
        self._choose = random.Random(0).choice
        self.players, self.games, self.cookies, self.links, self.imports = {}, {}, {}, {}, []
        self.events = []
        self.routes = []  # Of what else Hilda can read.

    def make(self):
        self._make_people()
        self._make_unfinished_games()
        self._make_finished_games()
        self._make_lobby()
        self._make_imports_and_reviews()
        self._make_studies_and_bots()
        self._make_a_class()
        self._make_events()
        self._make_progress_alone()
        self._make_company()
        self._make_trouble()

    def leave_work_waiting(self):
        """For a server with no worker."""
        hilda = self.players["Hilda"]
        self.games["computer to move"] = hilda.create(opponent="apprentice", side="defenders")
        hilda.post(f"games/{self.games['resigned']}/review")

    def _make_company(self):
        self.players["Hilda"].post("players/Ivar/follow")
        self.players["Hilda"].post("house-variants", name="Small hall", variant="brandubh", rules={"size": 5})
        self.routes += ["following", "house-variants"]
        # For a guest who never has a game, so that nothing is ever sent to it.
        with PushService() as service:
            subscription = service.device().subscription | {"endpoint": "https://fcm.googleapis.com/fcm/send/unused"}
        Program(self._server).post("push/subscriptions", **subscription)

    def _make_people(self):
        site = self._server.site
        site.run("createsuperuser", "--noinput", "--name", "Sigrun", DJANGO_SUPERUSER_PASSWORD=PASSWORD)
        for name in ("Hilda", "Ivar", "Loki"):
            self.players[name] = Program(self._server, site.run("add_player", name).stdout.splitlines()[-1])
        self.players["guest"] = Program(self._server)
        self.cookies["Astrid"] = self._sign_up("Astrid", email="astrid@example.org")
        confirmation = re.sub(r"http://[^/]+", "", self._mailbox.links("Confirm")[0])
        self._post("Astrid", confirmation)
        self.cookies["Bjorn"] = self._sign_up("Bjorn", email="unconfirmed@example.org")
        self.cookies["Gone"] = self._sign_up("Gone")
        for name in ("Astrid", "Gone"):
            page = self._post(name, "/account/tokens", label="My program")
            self.players[name] = Program(self._server, re.search(r"hnef_[\w-]+", page.text)[0])
        self._post("Bjorn", "/account/reminders")
        with http_client(self._server.url) as browser:
            self.links["guest"], self.cookies["browsing guest"] = become_guest(browser), dict(browser.cookies)
        with http_client(self._server.url) as browser:
            sign_in(browser, "Sigrun")
            self.cookies["Sigrun"] = dict(browser.cookies)

    def _sign_up(self, name, **fields):
        with http_client(self._server.url) as browser:
            assert submit(browser, "/account/signup/", username=name, password1=PASSWORD, **fields).is_redirect
            return dict(browser.cookies)

    def _post(self, name, path, **fields):
        with http_client(self._server.url) as browser:
            browser.cookies = self.cookies[name]
            browser.headers["X-CSRFToken"] = self.cookies[name]["csrftoken"]
            response = browser.post(path, data=fields, follow_redirects=True)
        assert response.status_code < 400, response.text
        return response

    def _start(self, label, moves=(), first="Hilda", second="Ivar", **terms):
        game_id = self.games[label] = self.players[first].create(**terms)
        self.players[second].join(game_id)
        for number, move in enumerate(moves):
            self.players[second if number % 2 else first].move(game_id, move)
        return game_id

    def _play_locally(self, label, variant, is_far_enough):
        hilda = self.players["Hilda"]
        while True:
            state = hilda.post("games", variant=variant, opponent="local")
            while state["legal"] and not is_far_enough(state):
                state = hilda.act(state["id"], "move", move=self._choose(state["legal"]), turn_id=state["turn_id"])
            if is_far_enough(state):
                self.games[label] = state["id"]
                return

    def _make_unfinished_games(self):
        hilda, ivar = self.players["Hilda"], self.players["Ivar"]
        self.games["invitation"] = hilda.create(clock=HOUR)
        self.games["challenge"] = hilda.create(opponent="Ivar", clock=DAYS, rated=True)
        hilda.act(self._start("time given", SHUFFLE[:2], clock=HOUR, rated=True), "give_time")
        hilda.act(self._start("draw offered", SHUFFLE[:3], clock=BANK), "offer", kind="draw")
        hilda.act(self._start("takeback offered", SHUFFLE[:3]), "offer", kind="takeback")
        hilda.act(taken_back := self._start("taken back", SHUFFLE[:3]), "offer", kind="takeback")
        ivar.act(taken_back, "accept", kind="takeback")
        self._start("a move from too many repetitions", [*SHUFFLE * 2, *SHUFFLE[:3]])
        self._start("house rules", ["d1-c1"], second="guest", **HOUSE_RULES)
        self._start("reminded", SHUFFLE[:2], first="Astrid", clock=DAYS)
        self.links["stop reminders"] = re.sub(r"http://[^/]+", "", self._mailbox.links("Your turn")[-1])
        against_computer = self.games["against the computer"] = hilda.create(opponent="master", side="defenders")
        until(lambda: hilda.read(against_computer)["ply"], 900)
        for variant in hilda.get("variants"):
            self._play_locally(variant["key"], variant["key"], lambda state: state["ply"] >= 4)
        self._play_locally("a mill", "nine-mens-morris", lambda state: state["position"].endswith("remove"))
        self._play_locally("a chain of jumps", "halatafl", lambda state: "stop" in state["legal"])

    def _make_finished_games(self):
        hilda, ivar = self.players["Hilda"], self.players["Ivar"]
        self._start("lost on time", SHUFFLE[:2], clock={"initial_s": 10, "increment_s": 0}, rated=True)
        escaped = self._start("escaped", ESCAPE, clock=HOUR, rated=True)
        hilda.act(escaped, "offer", kind="rematch")
        self.games["rematch"] = ivar.act(escaped, "accept", kind="rematch")["rematch"]
        ivar.act(self._start("resigned", SHUFFLE, clock=DAYS, rated=True), "resign")
        hilda.act(drawn := self._start("agreed", SHUFFLE), "offer", kind="draw")
        ivar.act(drawn, "accept", kind="draw")
        hilda.act(self._start("aborted"), "abort")
        self._start("repeated", SHUFFLE * 3)
        self._play_locally("won at morris", "three-mens-morris", lambda state: state["outcome"])
        self._server.site.shell(_LAPSE.format(game_id=self._start("abandoned", SHUFFLE)))
        until(lambda: all(hilda.read(self.games[label])["outcome"] for label in ("lost on time", "abandoned")))

    def _make_lobby(self):
        for name in ("Hilda", "Ivar"):
            self.players[name].post("lobby/actions", type="seek", variants=["tablut"], clocks=[DAYS], rated=True)
        [paired] = until(lambda: self.players["Hilda"].get("lobby")["new_games"])
        self.games["paired"] = paired["game"]
        self.players["Astrid"].post("lobby/actions", type="seek", variants=["fetlar"], clocks=[DAYS], rated=False)

    def _make_studies_and_bots(self):
        hilda = self.players["Hilda"]
        study = f"studies/{hilda.post('studies', name='Escapes', visibility='public')['id']}"
        route = f"{study}/actions"
        [chapter] = hilda.post(route, type="add_chapter", game=self.games["escaped"])["chapters"]
        hilda.post(route, type="comment", chapter=chapter["id"], path=SHUFFLE[:1], text="Þetta er gott")
        hilda.post(route, type="add_author", player="Ivar")
        self.routes += [study, f"{study}/chapters/{chapter['id']}", "bots"]
        Program.member(self._server, "Golem").post("bots", engine="Golem 1", terms={"variants": ["brandubh"]})

    def _make_a_class(self):
        hilda = self.players["Hilda"]
        made = hilda.post("classes", name="5B")
        for name in ("Åse", "Åse", "Þór"):
            hilda.post("classes/join", code=made["code"], name=name)
        hilda.post(f"classes/{made['id']}/actions", type="start_tournament", variant="brandubh")
        hilda.post(f"classes/{made['id']}/actions", type="pause")
        self.routes.append(f"classes/{made['id']}")
        self._post("Sigrun", "/admin/accounts/legaltext/add/", kind="imprint", language="", text="Sigrun, Bergen")

    def _make_imports_and_reviews(self):
        hilda = self.players["Hilda"]
        import_id = hilda.post("imports", text=IMPORTED)["id"]
        until(lambda: hilda.get(f"imports/{import_id}")["status"] == "done")
        found = hilda.get(f"imports/{import_id}")
        assert len(found["problems"]) == 1, found
        self.imports.append(import_id)
        [self.games["imported"]] = found["games"]
        for label in ("escaped", "won at morris"):
            review = f"games/{self.games[label]}/review"
            hilda.post(review)
            until(lambda review=review: hilda.get(review)["status"] == "done", 300)

    def _make_progress_alone(self):
        hilda = self.players["Hilda"]
        game_id = self.games["rated against the computer"] = hilda.create(opponent="little.tova", rated=True)
        hilda.move(game_id, SHUFFLE[0])
        hilda.act(game_id, "resign")
        hilda.post(f"puzzles/{hilda.get('puzzles/daily')['id']}/solution")
        self.routes += ["players/Hilda/ladder", "players/Hilda/puzzles"]

    def _make_events(self):
        hilda, ivar = self.players["Hilda"], self.players["Ivar"]
        self.events.append(hold_a_paused_event(self.players["Astrid"], hilda, ivar))
        slow = self._start("first of a match", SHUFFLE, clock=DAYS, legs=2)
        ivar.post(f"games/{slow}/notes", text="Mind the e-file", revision=0)
        ivar.post(f"games/{slow}/conditional-moves", type="add", turn_id=len(SHUFFLE), moves=SHUFFLE[:2])
        self.players["Astrid"].post("holiday", type="begin", days=3)
        self._post("Astrid", "/account/topics", topics="turns")

    def _make_trouble(self):
        astrid, loki = self.players["Astrid"], self.players["Loki"]
        quarrel = self._start("with a closed account", SHUFFLE, first="Astrid", second="Loki")
        loki.act(quarrel, "chat", text="Þú tapar <b>alltaf</b> 🐺")
        astrid.act(quarrel, "chat", text="Be civil")
        astrid.act(quarrel, "mute", muted=True)
        self._post("Astrid", "/players/Loki/report", text="Rude in the chat")
        self._post("Astrid", "/players/Loki/block")
        self._post("Sigrun", "/admin/accounts/report/", action="close", _selected_action=1)
        self._post("Sigrun", "/admin/accounts/report/1/change/", handled="on")
        self.players["Hilda"].act(self.games["time given"], "chat", text="Take your time")
        self._start("with a deleted account", SHUFFLE, second="Gone")
        self._post("Gone", "/account/delete", password=PASSWORD)
