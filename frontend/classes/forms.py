from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from pydantic import TypeAdapter, ValidationError

from accounts.refusal import malformed
from frontend.game.clocks import LIVE_CLOCKS, clock_terms
from games.classes import limits
from games.classes.messages import Action

_ACTION: TypeAdapter[Action] = TypeAdapter(Action)
_AS_TYPED = {"autocomplete": "off", "autocorrect": "off", "spellcheck": "false"}


class ClassForm(forms.Form):
    name = forms.CharField(label=_("The name of the class"), max_length=limits.LONGEST_NAME)


class JoinForm(forms.Form):
    code = forms.CharField(
        label=_("The code from your teacher"),
        max_length=40,
        widget=forms.TextInput({"autocapitalize": "characters", **_AS_TYPED}),
    )
    name = forms.CharField(
        label=_("Your first name"),
        max_length=limits.LONGEST_FIRST_NAME,
        required=False,
        widget=forms.TextInput({"autocapitalize": "words", **_AS_TYPED}),
    )


def action_of(sent: QueryDict) -> Action:
    """From any of the teacher's forms. Raises a Refusal."""
    fields: dict[str, object] = {name: sent[name] for name in ("type", "name", "variant") if name in sent}
    if control := LIVE_CLOCKS.get(sent.get("clock", "")):
        fields["clock"] = clock_terms(control)
    if "task" in sent:
        fields["kind"], _colon, fields["key"] = sent.get("task", "").partition(":")
    if "pupil" in sent:
        fields["pupil"] = sent["pupil"]
    try:
        return _ACTION.validate_python(fields, strict=False)
    except ValidationError as error:
        raise malformed(error.errors()[0]) from error
