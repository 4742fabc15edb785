"""The computer's opponents, as people meet them."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from games.engine.ladders import is_estimate, ratings_of
from games.engine.levels import name_of
from games.ladder.shapes import ComputerJson

# Each line must hold in every family of games.
ABOUT = {
    "apprentice": _("Sees only what stands next to him, and is glad of any game."),
    "little.tova": _("Loves a scuffle, but forgets the far side of the board."),
    "hasty.knut": _("Moves first and looks afterwards. A threat from far off often gets past him."),
    "sleepy.orm": _("Plays sensibly, until he nods off for a turn."),
    "careful.sigrid": _("Seldom leaves a man hanging, but does not see a quiet threat coming."),
    "fisher.egil": _("Waits patiently, and now and then thinks a turn ahead."),
    "journeyman": _("Thinks of your answer before he moves, and no further."),
    "young.leif": _("Has a feel for a good move, and no patience to check it."),
    "weaver.gudrun": _("Knows the patterns by heart, and trusts them more than she counts."),
    "smith.ketil": _("Solid work, with no ornament. He tests a plan before he strikes."),
    "skald.bersi": _("Knows how the old games went, and sees the short traps."),
    "trader.unn": _("Counts every exchange, and rarely makes a bad bargain."),
    "helmsman.hrafn": _("Holds his course, and sees trouble a few turns off."),
    "huntress.runa": _("Follows a weakness for as long as it takes."),
    "huscarl.ulf": _("Gives no ground. Tricks are wasted on him."),
    "lawspeaker.njal": _("Weighs every line, and sees where it leads."),
    "shieldmaiden.hervor": _("Punishes a single slow move."),
    "jarl.hakon": _("Plans a whole campaign while you plan a raid."),
    "seeress.groa": _("Has seen how your plan ends before you begin it."),
    "queen.aud": _("Takes the board a little at a time, and gives none of it back."),
    "wanderer.gest": _("Every move of his is a riddle, and he knows the answer."),
    "norn.skuld": _("Spins the thread of the game, and knows where she will cut it."),
    "master": _("Plays as well as this site can."),
}


@dataclass(frozen=True)
class Opponent:
    key: str
    rating: int
    provisional: bool

    @property
    def name(self) -> str:
        return name_of(self.key)

    @property
    def about(self) -> str:
        return str(ABOUT[self.key])

    def as_json(self) -> ComputerJson:
        return {
            "key": self.key,
            "name": self.name,
            "rating": self.rating,
            "provisional": self.provisional,
            "about": self.about,
        }


def opponents_in(variant: str) -> list[Opponent]:
    """Weakest first."""
    return [Opponent(key, rating, is_estimate(variant, key)) for key, rating in ratings_of(variant).items()]
