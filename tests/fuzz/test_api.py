import json
import re
from itertools import product

import pytest
import schemathesis
from hypothesis import given
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from games.rules import VARIANTS
from hnefatafl_site.api import api
from tests.fuzz import odd, valid
from tests.rig.waiting import PATIENCE_S

pytestmark = pytest.mark.server

ROUTES = [(method, path) for path, methods in api.get_openapi_schema()["paths"].items() for method in methods]

NAMES = {
    "name": ["Astrid", "bjorn", "Master", "Robot"],
    "opponent": ["friend", "local", "master", "Bjorn", "Robot"],
    "variant": list(VARIANTS),
}
IDS = {
    "game_id": lambda club: [club.game()["id"], club.astrid.create(), club.bjorn.create(), *club.past_games],
    "event_id": lambda club: [club.event()["id"]],
    "puzzle_id": lambda club: [club.astrid.get("puzzles/daily")["id"]],
    "import_id": lambda club: [club.imported()[0]],
    "house_id": lambda club: [club.house_variant()["id"]],
    "class_id": lambda club: [club.school()[0]["id"]],
    "study_id": lambda club: [club.study()["id"]],
    # Of the study that was just made, as a path names the study first.
    "chapter_id": lambda club: [club.astrid.get("studies?mine=true")["items"][0]["chapters"][0]["id"]],
}


def parameters_of(path):
    return re.findall(r"\{(\w+)\}", path)


def test_every_path_parameter_has_real_values():
    assert {name for _method, path in ROUTES for name in parameters_of(path)} == {*NAMES, *IDS}


def is_found(player, path, real):
    names = parameters_of(path)
    paths = (path.format_map(dict(zip(names, values, strict=True))) for values in product(*map(real.get, names)))
    return any(player.http.get(player.url + each).status_code == 200 for each in paths)


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_what_the_schema_suggests_gets_an_answer_that_it_describes(club, method, path):
    operation = schemathesis.openapi.from_dict(club.astrid.get("openapi.json"))[path][method]
    real = NAMES | {name: IDS[name](club) for name in parameters_of(path) if name in IDS}
    player = club.robot if path.endswith("/v1/bots") else club.astrid
    if method == "get" and parameters_of(path):
        assert is_found(player, path, real), "The real values get no further than odd ones."

    @odd.tries(20)
    @given(st.one_of([operation.as_strategy(mode) for mode in schemathesis.GenerationMode]), st.data())
    def answers(case, data):
        for part in (case.path_parameters, case.query, case.body):
            for name in [name for name in real if isinstance(part, dict) and name in part]:
                if data.draw(st.integers(0, 3)):
                    part[name] = data.draw(st.sampled_from(real[name]))
        headers = {"Authorization": f"Bearer {player.token}"} if data.draw(st.integers(0, 7)) else {}
        checks = [not_a_server_error, response_schema_conformance]
        case.call_and_validate(
            base_url=club.server.url, headers=headers, checks=checks, proxies={"http": ""}, timeout=PATIENCE_S
        )

    answers()


def check(player, route, body):
    response = player.http.post(route, content=json.dumps(body))
    assert response.status_code < 500, body
    assert response.status_code == 200 or response.json().keys() >= {"code", "message"}


@pytest.mark.parametrize(
    ("route", "bodies"),
    [
        ("position", valid.QUESTIONS),
        ("analysis", valid.QUESTIONS),
        ("games", valid.NEW_GAMES),
        ("lobby/actions", valid.LOBBY_ACTIONS),
        ("events", valid.NEW_EVENTS),
    ],
)
@odd.tries(80)
@given(data=st.data())
def test_a_nearly_valid_body_is_answered(club, route, bodies, data):
    check(club.astrid, route, data.draw(st.sampled_from(bodies).flatmap(odd.spoilt)))


def test_a_nearly_valid_action_is_answered(club):
    states = {variant: club.game(variant) for variant in valid.FAMILIES}

    @odd.tries(80)
    @given(st.sampled_from(valid.FAMILIES), st.integers(0, 99), st.data())
    def answers(variant, index, data):
        state = states[variant]
        actions = valid.game_actions(state)
        check(club.astrid, f"games/{state['id']}/actions", data.draw(odd.spoilt(actions[index % len(actions)])))

    answers()


def test_a_nearly_valid_action_in_an_event_is_answered(club):
    event = club.event()

    @odd.tries(150)
    @given(st.sampled_from(valid.event_actions(event["games"][0]["id"])).flatmap(odd.spoilt))
    def answers(action):
        check(club.astrid, f"events/{event['id']}/actions?games=none", action)

    answers()
