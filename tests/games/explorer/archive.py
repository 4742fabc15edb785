"""Games for the index."""

from games.explorer.indexing import index_all
from games.records import actions
from games.records.queries import game_ids
from tests.games.records.reading import results
from tests.limits.asking import post, program


def archived(owner, text, variant="brandubh", *, is_archive=True):
    job = actions.create_import(owner, text, variant, "", is_archive=is_archive)
    assert actions.add_results(job, results(text, variant))
    index_all()
    return game_ids(job)


def explored(*moves, asker=None, variant="brandubh", **question):
    index_all()
    response = post(program(asker), "explorer", {"variant": variant, "moves": list(moves), **question})
    assert response.status_code == 200, response.text
    return response.json()


def counts(*moves, **question):
    return {each["move"]: each["games"] for each in explored(*moves, **question)["moves"]}


def found(asker=None, **filters):
    index_all()
    response = program(asker).get("/api/v1/search", filters)
    assert response.status_code == 200, response.text
    return [each["id"] for each in response.json()["items"]]
