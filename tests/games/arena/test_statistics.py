from math import inf, log

import pytest

from games.engine.arena import Pentanomial, Sprt

THREE_TO_ONE = 190.8485  # 400 log10(3): the Elo of a 75% score.


def test_score_error_bars_and_elo():
    pairs = Pentanomial((1, 0, 4, 2, 3))
    # The mean is 6.5 / 10. The squares about it sum to 0.4225 + 0.09 + 0.02 + 0.3675 = 0.9, so the variance is 0.1.
    assert pairs.score == pytest.approx(0.65)
    assert pairs.margin == pytest.approx(0.196, abs=1e-4)
    assert pairs.elo == pytest.approx(107.54, abs=0.01)


@pytest.mark.parametrize(("counts", "elo"), [((0, 0, 0, 0, 5), inf), ((5, 0, 0, 0, 0), -inf), ((0, 0, 5, 0, 0), 0)])
def test_pairs_that_are_all_alike_have_no_error_bars(counts, elo):
    assert (Pentanomial(counts).margin, Pentanomial(counts).elo) == (None, elo)


@pytest.mark.parametrize(
    ("counts", "llr", "verdict"),
    [
        ((0, 0, 0, 0, 0), 0, None),
        # Pairs that are won or lost whole are tosses of a coin: 3/4 against 1/2 for a win, 1/4 against 1/2 for a loss.
        ((3, 0, 0, 0, 7), 7 * log(1.5) + 3 * log(0.5), None),
        ((0, 0, 0, 0, 7), 7 * log(1.5), None),
        ((0, 0, 0, 0, 8), 8 * log(1.5), "H1"),
        # A program that scores 3/4 splits at most half its pairs. An equal one may split them all.
        ((0, 0, 4, 0, 0), 4 * log(0.5), None),
        ((0, 0, 5, 0, 0), 5 * log(0.5), "H0"),
        # Under H1 the chances are 0, 1/2, 1/2 for a loss, a split and a win. Under H0 they are 1/4, 1/2, 1/4.
        ((0, 0, 5, 0, 5), 5 * log(2), "H1"),
    ],
)
def test_the_sequential_test(counts, llr, verdict):
    sprt = Sprt(0, THREE_TO_ONE)
    assert sprt.bound == pytest.approx(log(19))
    assert sprt.llr(Pentanomial(counts)) == pytest.approx(llr, abs=1e-4)
    assert sprt.verdict(Pentanomial(counts)) == verdict
