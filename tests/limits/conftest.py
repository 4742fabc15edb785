import pytest
from limits import parse


@pytest.fixture
def lower(monkeypatch):
    """Lowers a rate to so many a minute."""
    from accounts import rates  # Not before the settings are chosen.

    return lambda rate, amount: monkeypatch.setitem(rates.RATES, rate, parse(f"{amount}/minute"))
