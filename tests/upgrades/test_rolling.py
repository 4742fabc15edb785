import pytest

from tests.faults import checker
from tests.upgrades import rolling

pytestmark = [pytest.mark.server, pytest.mark.one_database]


def test_games_go_on_through_a_rolling_upgrade_from_the_release():
    """Without the release's worker, whose engine would have to be compiled. The computer waits for the new one."""
    stored, ledger = rolling.run(seed=14, boards=10, old_worker=False)
    assert checker.broken_promises(stored, ledger) == {}
    assert ledger.moves_confirmed
