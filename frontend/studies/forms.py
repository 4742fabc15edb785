from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.records.imports import ImportForm
from games.records.originals import text_of
from games.studies.limits import LONGEST_NAME
from games.studies.messages import AddChapter

VISIBILITIES = {"private": _("Only its authors"), "link": _("Anybody with the link"), "public": _("Everybody, listed")}


class StudyForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)
    visibility = forms.ChoiceField(label=_("Who can see it"), choices=VISIBILITIES)


class GamesForm(ImportForm):
    def chapters(self) -> AddChapter:
        text, _warnings = text_of(self.cleaned_data["brought"])
        return AddChapter(type="add_chapter", text=text, variant=self.cleaned_data["variant"] or None)
