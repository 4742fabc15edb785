import pytest

from tests.games.events.paused_event import hold_a_paused_event
from tests.rig.program import Program
from tests.site.commands import succeeds

pytestmark = [pytest.mark.server, pytest.mark.usefixtures("any_database")]


def test_an_event_comes_back_from_a_backup_and_goes_on(new_site, tmp_path):
    old, new = new_site(), new_site()
    server = old.serve()
    olga, *players = (Program.member(server, name) for name in ("Olga", "Hilda", "Ivar"))
    route = f"events/{hold_a_paused_event(olga, *players)}"
    before = olga.get(route)
    succeeds(old, "backup", tmp_path / "site.backup")
    server.kill()
    succeeds(new, "restore", tmp_path / "site.backup")
    olga = Program(new.serve(), olga.token)
    assert olga.get(route) | {"version": 0} == before | {"version": 0}
    second = olga.post(f"{route}/actions", type="resume")["games"][1]
    assert (olga.read(second["id"])["paused"], olga.read(second["id"])["periods_left"]["attackers"]) == (None, 3)
