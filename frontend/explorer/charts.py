"""A player's insights, as the bars that the page draws. Lengths are in hundredths of the chart's width."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.explorer.insights import PartJson, ResultsJson


@dataclass(frozen=True)
class Bar:
    label: str
    figures: str
    parts: list[tuple[str, str, str]]  # A kind, where it begins, and its length.
    link: str = ""


def _parts(counts: Iterable[tuple[str, float]], whole: float) -> list[tuple[str, str, str]]:
    parts, start = [], 0.0
    for kind, count in counts:
        if length := 100 * count / (whole or 1):
            parts.append((kind, f"{start:.2f}", f"{length:.2f}"))  # As text, or a locale would write a comma.
        start += length
    return parts


def result_bars(rows: Sequence[tuple[str, str, ResultsJson]]) -> list[Bar]:
    """Each row has a label and a link. The bar with the most games has the full width."""
    most = max((each["win"] + each["draw"] + each["loss"] for _label, _link, each in rows), default=0)
    return [
        Bar(
            label,
            _("%(win)d won, %(draw)d drawn, %(loss)d lost") % each,
            _parts((("win", each["win"]), ("draw", each["draw"]), ("loss", each["loss"])), most),
            link,
        )
        for label, link, each in rows
    ]


def mistake_bars(parts: Sequence[PartJson]) -> list[Bar]:
    labels = _("First fifth"), _("Second fifth"), _("Middle"), _("Fourth fifth"), _("Last fifth")
    worst = max((each["mistakes"] + each["blunders"]) / (each["moves"] or 1) for each in parts)
    return [
        Bar(
            label,
            _("Mistakes: %(mistakes)d. Blunders: %(blunders)d. Moves: %(moves)d.") % each,
            _parts((("slip", each["mistakes"]), ("loss", each["blunders"])), worst * each["moves"]),
        )
        for label, each in zip(labels, parts, strict=True)
    ]
