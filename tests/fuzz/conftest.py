from dataclasses import dataclass
from functools import cached_property
from uuid import uuid4

import pytest

from tests.rig.program import Program
from tests.rig.site import Server, Site


@dataclass
class Club:
    server: Server
    astrid: Program
    bjorn: Program
    robot: Program

    def game(self, variant="brandubh"):
        """Its clock runs, and Astrid is to move."""
        state = self.astrid.post("games", variant=variant, opponent="Bjorn", clock={"initial_s": 3600})
        state = self.bjorn.join(state["id"])
        while (name := state["players"][state["turn"]]["name"]) != "Astrid" or not state["running"]:
            mover = self.astrid if name == "Astrid" else self.bjorn
            state = mover.act(state["id"], "move", move=state["legal"][0], turn_id=state["turn_id"])
        return state

    def event(self):
        """Astrid organises it, and plays Bjorn in it."""
        event = self.astrid.post("events", name="Cup", variant="brandubh", format="round_robin", clock={"days": 3})
        for player in (self.astrid, self.bjorn):
            player.post(f"events/{event['id']}/actions", type="join")
        return self.astrid.post(f"events/{event['id']}/actions", type="start")

    @cached_property
    def past_games(self):
        """One that has ended and awaits its review, one that was imported, and one of an event."""
        state = self.game()
        self.astrid.act(state["id"], "resign")
        self.astrid.post(f"games/{state['id']}/review")
        return [state["id"], self.imported()[1], self.event()["games"][0]["id"]]

    def imported(self):
        """The ids of Astrid's import and of its game. It is read here, as the site has no worker."""

        def read():
            from accounts.models import Player
            from games.records import actions, queries
            from tests.games.records.reading import results

            text = f"[variant:brandubh]\n[event:{uuid4().hex}]\nd2-e2 d3-c3"
            job = actions.create_import(Player.objects.get(name="Astrid"), text, "brandubh", "")
            assert actions.add_results(job, results(text, "brandubh"))
            return job.pk, queries.game_ids(job)[0]

        return self.server.site.on_database(read)

    def house_variant(self):
        return self.astrid.post("house-variants", name=uuid4().hex, variant="brandubh", rules={"king_armed": False})

    def study(self):
        """Astrid's, which anybody with the link may read. It has a chapter with moves."""
        self._make_room("studies", "?mine=true")
        study = self.astrid.post("studies", name="Openings", visibility="link")
        return self.astrid.post(f"studies/{study['id']}/actions", type="add_chapter", text="[variant:brandubh]\nd2-e2")

    def school(self):
        """Astrid's class, and its one pupil."""
        self._make_room("classes")
        school = self.astrid.post("classes", name="5B")
        return school, Program(self.server, self.bjorn.post("classes/join", code=school["code"], name="Åse")["token"])

    def _make_room(self, route, query=""):
        """The limits on studies and classes hold even where the rates are off."""
        for each in self.astrid.get(route + query)["items"]:
            self.astrid.post(f"{route}/{each['id']}/delete")


@pytest.fixture(scope="package")
def _club(parts):
    # A refusal for haste would hide whatever lies behind it.
    with Site(parts, HNEFATAFL_RATE_LIMITS="off") as site:
        server = site.serve()
        club = Club(
            server, *(Program(server, token) for token in site.add_members("Astrid", "Bjorn", "Robot").values())
        )
        club.robot.post("bots", terms={"variants": ["brandubh"]})
        yield club


@pytest.fixture
def club(_club):
    logged = len(_club.server.log)
    yield _club
    assert "Traceback" not in _club.server.log[logged:], _club.server.log[logged:]
