import time

PATIENCE_S = 30


def until(condition, patience_s=PATIENCE_S):
    """The first true value of `condition()`. The patience is a guard against hanging, and measures nothing."""
    deadline = time.monotonic() + patience_s
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {condition}"
        time.sleep(0.05)
    return value
