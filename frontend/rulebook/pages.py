"""What the site says about each variant, under its own rules or house rules."""

from collections.abc import Collection
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from frontend import words
from frontend.families import presentation_of
from frontend.families.presentation import About, Section
from frontend.setups import setup_query
from games.engine.ladders import ladder_of
from games.rules import VARIANTS, AnyRules, Side, get_variant

# Games won by the attackers, won by the defenders, and drawn. docs/strength.md has the method.
SELF_PLAY = {
    "hnefatafl": (22, 56, 22),
    "fetlar": (32, 52, 16),
    "copenhagen": (35, 55, 10),
    "brandubh": (9, 91, 0),
    "tablut": (70, 30, 0),
    "tawlbwrdd": (65, 34, 1),
    "sea-battle": (14, 86, 0),
    "berserk": (35, 58, 7),
    "saami-tablut": (57, 42, 1),
    "lewis-cross": (67, 33, 0),
    "ard-ri": (2, 98, 0),
    "magpie": (97, 3, 0),
    "saxon-7": (16, 81, 3),
    "saxon-9": (4, 94, 2),
    "saxon-11": (37, 45, 18),
    "saxon-13": (5, 88, 7),
    "saxon-15": (1, 95, 4),
    "saxon-19": (1, 97, 2),
}


@dataclass(frozen=True)
class Page:
    key: str
    played_by: AnyRules | None = None  # If not by the variant's own rules.

    @property
    def about(self) -> About:
        return presentation_of(self.rules).variants[self.key]

    @property
    def name(self) -> str:
        name = _(get_variant(self.key).name)
        return f"{name} / {self.about.other_name}" if self.about.other_name else name

    @property
    def rules(self) -> AnyRules:
        return self.played_by or get_variant(self.key).rules

    @property
    def changes(self) -> list[str]:
        """A sentence for each way in which the house rules differ from the variant's own."""
        rules, named = self.rules, get_variant(self.key).rules
        usual, start, usual_start = named.dump_switches(), rules.start(), named.start()
        changes = [_sentence(rules, key, value) for key, value in rules.dump_switches().items() if value != usual[key]]
        if rules.format_position(start) != named.format_position(usual_start):
            changes.append(_("The pieces do not start in their usual places."))
        if (first := rules.side_to_move(start)) != named.side_to_move(usual_start):
            changes.append(_("First to move: %(side)s.") % {"side": words.SIDES[first]})
        return changes

    @property
    def query(self) -> dict[str, str]:
        return setup_query(self.key, self.rules)

    @property
    def url(self) -> str:
        """Of the page that describes these very rules."""
        return reverse("rules", args=[self.key], query={k: v for k, v in self.query.items() if k != "variant"})

    @property
    def editor_url(self) -> str:
        return reverse("editor", query=self.query)

    @property
    def ladder(self) -> tuple[str, ...]:
        return ladder_of(self.key)

    @property
    def position(self) -> str:
        return self.rules.format_position(self.rules.start())

    @property
    def is_tafl(self) -> bool:
        return self.rules.family.key == "tafl"

    @property
    def size(self) -> str:
        """Of a tafl board, which is what tells many of its variants apart."""
        return f"{self.rules.layout.size}\u00d7{self.rules.layout.size}" if self.is_tafl else ""

    @property
    def balance(self) -> str:
        if self.changes or self.key not in SELF_PLAY:
            return ""
        attackers, defenders, drawn = SELF_PLAY[self.key]
        return _(
            "When the computer played %(games)d quick games against itself, the attackers won %(attackers)d, the "
            "defenders %(defenders)d, and %(drawn)d were drawn. Between people it may well differ."
        ) % {"games": attackers + defenders + drawn, "attackers": attackers, "defenders": defenders, "drawn": drawn}

    def sections(self) -> list[Section]:
        return presentation_of(self.rules).sections(self.rules)

    def goals(self) -> dict[Side, str]:
        return presentation_of(self.rules).goals(self.rules)


PAGES = {key: Page(key) for key in VARIANTS}
# A picker leads with these, and folds the others away.
USUAL = ("hnefatafl", "copenhagen", "brandubh", "tablut", "nine-mens-morris", "tabula")


def in_groups(pages: Collection[Page]) -> list[tuple[str, list[Page]]]:
    """For a list to choose from: the usual ones, and then the others."""
    usual = [PAGES[key] for key in USUAL if PAGES[key] in pages]
    return [(_("Most played"), usual), (_("More games"), [page for page in pages if page not in usual])]


def _sentence(rules: AnyRules, name: str, value: object) -> str:
    if name == "repetition_limit":
        return _("The game ends when one position comes up %(times)s times.") % {"times": value}
    if name == "quiet_limit" and value is None:
        return _("There is no limit on turns without a capture.")
    if name == "quiet_limit":
        return _("It is a draw after %(turns)s turns without a capture.") % {"turns": value}
    return str(presentation_of(rules).switches[name](value))
