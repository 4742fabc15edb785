"""A study that is changed through the API."""

from games.records import trees
from games.studies.models import Chapter
from tests.limits.asking import answer, post, program


class Shelf:
    def __init__(self, owner, visibility="private", **chapter):
        self.owner, self._clients = owner, {}
        self.id = post(program(owner), "studies", {"name": "Openings", "visibility": visibility}).json()["id"]
        self.does("add_chapter", **(chapter or {"variant": "brandubh"}))
        self.chapter_id = self.read().json()["chapters"][0]["id"]

    def client(self, player):
        return self._clients.get(player) or self._clients.setdefault(player, program(player))

    def _send(self, type, by, fields):
        body = {"type": type, "chapter": getattr(self, "chapter_id", None), **fields}
        return post(self.client(by or self.owner), f"studies/{self.id}/actions", body)

    def tries(self, type, by=None, **fields):
        return answer(self._send(type, by, fields))

    def does(self, type, by=None, **fields):
        response = self._send(type, by, fields)
        assert response.status_code == 200, (response.text, fields.get("text"))

    def read(self, route="", **by):
        return self.client(by.get("by", self.owner)).get(f"/api/v1/studies/{self.id}{route}")

    @property
    def chapter(self):
        return self.read(f"/chapters/{self.chapter_id}").json()

    @property
    def notes(self):
        return notes_of(Chapter.objects.get(pk=self.chapter_id).tree)


def notes_of(flat):
    """Each node in order, by its moves, with its comment, mark and shapes."""
    paths, found = {None: []}, {}
    for node, parent in trees.built(flat).walk():
        paths[node] = [*paths[parent], node.move]
        found[" ".join(paths[node][1:])] = (node.comment, node.mark, sorted(node.shapes))
    return found
