from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.game.clocks import CLOCKS, OTHER, OtherClockForm, clock_choices, clock_terms
from frontend.game.forms import TermsForm, variant_choices
from games.lobby.messages import SeekAction
from games.play.actions.creating import find_opponent
from games.play.messages import NewGame


class ChallengeForm(TermsForm):
    name = forms.CharField(label=_("Name of the member"), max_length=40)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if (named := find_opponent(name)) is None:
            message = _("No member is called “%(name)s”. To play a guest, use Invite a friend on the home page.")
            raise forms.ValidationError(message, params={"name": name})
        self._is_computer = named.is_computer
        return named.name

    def wish(self) -> NewGame:
        return self._wish(self.cleaned_data["name"], is_person=not self._is_computer)


class SeekForm(OtherClockForm):
    variants = forms.MultipleChoiceField(
        label=_("Variants"),
        choices=variant_choices,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one variant.")},
    )
    clocks = forms.MultipleChoiceField(
        label=_("Clocks"),
        choices=lambda: [*clock_choices(CLOCKS), (OTHER, _("Another clock…"))],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one clock.")},
    )
    rated = forms.ChoiceField(
        label=_("Rating"),
        choices=[("", _("Rated or not")), ("yes", _("Rated only")), ("no", _("Unrated only"))],
        required=False,
    )
    bots = forms.BooleanField(label=_("Bots too"), required=False)

    def clean(self) -> None:
        keys = self.cleaned_data.get("clocks", [])
        self.controls = [control for key in keys if (control := self.control_for(key))]

    def seeks(self) -> list[SeekAction]:
        """One for real-time clocks, and one for correspondence, which stays open while its owner is away."""
        chosen = self.cleaned_data
        rated = {"yes": True, "no": False}.get(chosen["rated"])
        kinds = [[clock_terms(each) for each in self.controls if each.is_real_time == live] for live in (True, False)]
        variants, bots = chosen["variants"], chosen["bots"]
        return [
            SeekAction(type="seek", variants=variants, clocks=each, rated=rated, bots=bots) for each in kinds if each
        ]
