"""The form that takes games in, and the cards that list them."""

from collections.abc import Sequence
from dataclasses import dataclass

from django import forms
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from frontend import words
from frontend.game.cards import Card
from frontend.game.forms import variant_choices
from games.play.models import Move
from games.play.table import Table
from games.records.actions import MOST_BYTES
from games.records.models import Record

_OPENING_MOVES = 4
_HEADING_TAGS = ("event", "round", "date")
_LONGEST_HEADING = 60


class ImportForm(forms.Form):
    text = forms.CharField(
        label=_("Paste moves, or whole files"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "placeholder": "1. d1-d3 e5-e2\n2. g1-g3 f4-c4"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"), required=False, widget=forms.FileInput({"data-most": MOST_BYTES})
    )
    variant = forms.ChoiceField(
        label=_("Variant, for games that name none"),
        choices=lambda: [("", _("Work it out from the moves")), *variant_choices()],
        required=False,
    )

    def clean(self) -> None:
        text, file = self.cleaned_data.get("text", ""), self.cleaned_data.get("file")
        if file and text.strip():
            raise forms.ValidationError(_("Paste games or choose a file, but not both at once."))
        if not (file or text.strip() or self.errors):
            raise forms.ValidationError(_("Paste a game, or choose a file."))
        self.cleaned_data |= {"brought": file.read(), "name": file.name} if file else {"brought": text, "name": ""}


@dataclass(frozen=True)
class ImportedCard(Card):
    """A game that names no players is known by its tags, its place in the file and its first moves."""

    record: Record
    opening: list[str]

    @property
    def title(self) -> str:
        if any(self.table.game.imported.values()):
            return super().title
        tags = dict(self.record.tags)
        heading = " · ".join(tags[key] for key in _HEADING_TAGS if tags.get(key))
        opening = " ".join(self.opening) + ("…" if self.table.game.ply > len(self.opening) else "")
        return Truncator(heading).chars(_LONGEST_HEADING) or opening or str(_("A position"))

    @property
    def terms(self) -> str:
        return f"{super().terms} · " + _("line %(line)d") % {"line": self.record.line}

    @property
    def standing(self) -> str:
        game = self.table.game
        result = words.WINS.get(game.winner) or (_("Draw") if self.table.has_result else _("Unfinished"))
        return f"{result} · " + ngettext("%(moves)d move", "%(moves)d moves", game.ply) % {"moves": game.ply}


def cards_of(game_ids: Sequence[str]) -> list[ImportedCard]:
    records = {record.game_id: record for record in Record.objects.filter(game__in=game_ids).defer("comments", "tree")}
    openings: dict[str, list[str]] = {game_id: [] for game_id in game_ids}
    for game_id, text in Move.objects.filter(game__in=game_ids, number__lte=_OPENING_MOVES).values_list("game", "text"):
        openings[game_id].append(text)
    tables = (table for table in Table.load_many(game_ids) if table.game.id in records)
    return [ImportedCard(table, records[table.game.id], openings[table.game.id]) for table in tables]
