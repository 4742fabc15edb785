import pytest
from django.db import OperationalError, transaction
from django.dispatch import Signal


def in_a_receiver(fail):
    signal = Signal()
    signal.connect(fail)
    signal.send_robust(None)


def after_a_commit(fail):
    with transaction.atomic():
        transaction.on_commit(fail, robust=True)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("call", [in_a_receiver, after_a_commit])
@pytest.mark.parametrize(("error", "has_traceback"), [(OperationalError, False), (ValueError, True)])
def test_an_outage_just_after_a_commit_is_logged_without_a_traceback(caplog, call, error, has_traceback):
    def fail(**kwargs):
        raise error("no space left")

    call(fail)
    assert "no space left" in caplog.text
    assert ("Traceback" in caplog.text) == has_traceback
