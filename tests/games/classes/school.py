"""A class, run through the API in the tests' own process."""

from django.test import Client

from accounts.tokens import token_owner
from games.classes.models import SchoolClass
from games.play.actions.rulings import forfeit
from games.play.models import Game
from tests.boards import SHUFFLE
from tests.games.play.match import Match, member
from tests.limits.asking import post, program

_FIRST_PARTS = ("Ås", "Sig", "Þor", "Ing", "Gunn", "Ragn", "Sól")
NAMES = [f"{first}{last}" for last in ("hild", "vald", "dis", "ulf", "gerd") for first in _FIRST_PARTS]


def joining(code, name="Emma", **client):
    return post(program(**client), "classes/join", {"code": code, "name": name})


def browser_of(player, **options):
    client = Client(**options)
    client.force_login(player)
    return client


class School:
    def __init__(self, pupils=4, teacher=None, name="Fifth form"):
        self.teacher = teacher or member("Teacher")
        self.id = post(program(self.teacher), "classes", {"name": name}).json()["id"]
        self.pupils = [self.join(name) for name in NAMES[:pupils]]

    @property
    def row(self):
        return SchoolClass.objects.get(pk=self.id)

    def join(self, name):
        response = joining(self.row.code, name)
        assert response.status_code == 200, response.text
        return token_owner(response.json()["token"])

    def asking(self, type, by=None, **fields):
        return post(program(by or self.teacher), f"classes/{self.id}/actions", {"type": type, **fields})

    def act(self, type, **fields):
        response = self.asking(type, **fields)
        assert response.status_code == 200, response.text
        return response.json()

    def read(self, by=None):
        return program(by or self.teacher).get(f"/api/v1/classes/{self.id}").json()

    @property
    def running(self):
        games = Game.objects.filter(class_pairing__school_class=self.id, status="playing").order_by("created_at")
        return [Match.of(game_id) for game_id in games.values_list("pk", flat=True)]

    def play_out(self):
        """The attackers win every game between two pupils, and each pupil beats the computer."""
        for match in self.running:
            if match.table.has_computer:
                loser = next(side for side in match.table.seats if match.table.is_computer(side))
                forfeit(match.id, loser)
            else:
                match.play(*SHUFFLE[:2]).act("defenders", "resign")
