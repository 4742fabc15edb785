from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from frontend import words
from games.play.clock import TimeControl
from games.play.messages import ClockTerms, NewGame
from games.rules import VARIANTS

CLOCKS = {
    "3+2": TimeControl(180, 2),
    "5+5": TimeControl(300, 5),
    "10+5": TimeControl(600, 5),
    "15+10": TimeControl(900, 10),
    "30+20": TimeControl(1800, 20),
    "60+30": TimeControl(3600, 30),
}


def _clock_choices() -> list[tuple[str, str]]:
    return [
        ("", words.clock_name(None)),
        *((key, words.clock_name(control)) for key, control in CLOCKS.items()),
    ]


class NewGameForm(forms.Form):
    """Every field has a default, so that one button is a whole request."""

    variant = forms.ChoiceField(label=_("Variant"), choices=[(v.key, _(v.name)) for v in VARIANTS.values()])
    side = forms.ChoiceField(label=_("Your side"), choices=[("", _("Either")), *words.SIDES.items()], required=False)
    clock = forms.ChoiceField(label=_("Clock"), choices=_clock_choices, required=False)
    level = forms.ChoiceField(
        label=_("Computer"),
        choices=[
            ("apprentice", _("Apprentice (easy)")),
            ("journeyman", _("Journeyman (fair)")),
            ("master", _("Master (hard)")),
        ],
        required=False,
    )
    opponent = forms.ChoiceField(choices=[(name, name) for name in ("computer", "friend", "local")])

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def wish(self) -> NewGame:
        chosen = self.cleaned_data
        control = CLOCKS.get(chosen["clock"])
        return NewGame(
            variant=chosen["variant"],
            opponent=(chosen["level"] or "apprentice") if chosen["opponent"] == "computer" else chosen["opponent"],
            side=chosen["side"] or None,
            clock=ClockTerms(**control.as_json()) if control else None,
        )
