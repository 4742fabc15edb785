"""What each of the computer's opponents looks like. The template `ladder/portrait.svg` draws the parts."""

from typing import NamedTuple

_PALE, _FAIR, _TANNED, _BROWN = "#f3d3b5", "#ebc09a", "#d9a377", "#b37c52"
_BLOND, _RED, _CHESTNUT, _BLACK, _GREY, _WHITE = "#e2b955", "#b9552a", "#6e4426", "#2d2521", "#9a968f", "#ece8df"


class Look(NamedTuple):
    ground: str
    cloth: str
    skin: str
    hair: str
    parts: str  # Their names, with spaces between them.


LOOKS = {
    "apprentice": Look("#bcd3a4", "#8a6a44", _FAIR, _CHESTNUT, "mop smile freckles"),
    "little.tova": Look("#f0d9a0", "#b8503c", _PALE, _RED, "braids parting grin freckles"),
    "hasty.knut": Look("#a9cfd6", "#4f7a47", _FAIR, _BLOND, "tufts grin wide"),
    "sleepy.orm": Look("#c9c0dd", "#7a6a55", _TANNED, _CHESTNUT, "mop cap short-beard asleep"),
    "careful.sigrid": Look("#b9d6c2", "#3f6690", _PALE, _BLOND, "parting kerchief brooches"),
    "fisher.egil": Look("#8fb9cf", "#5c6b5a", _TANNED, _GREY, "hood short-beard smile lines"),
    "journeyman": Look("#dcc08d", "#5b6f8a", _FAIR, _CHESTNUT, "mop moustache pin"),
    "young.leif": Look("#a5d0b8", "#a8742c", _PALE, _RED, "long parting band smile"),
    "weaver.gudrun": Look("#e3b9a8", "#6b4a7d", _BROWN, _BLACK, "braids parting band smile brooches"),
    "smith.ketil": Look("#d99a62", "#44382f", _TANNED, _RED, "long-beard stern"),
    "skald.bersi": Look("#c7cf94", "#8c3b4a", _FAIR, _BLOND, "long parting short-beard grin pin"),
    "trader.unn": Look("#e6c870", "#2f6f6a", _FAIR, _GREY, "long parting cap smile lines brooches"),
    "helmsman.hrafn": Look("#7fa9c4", "#3b4653", _BROWN, _BLACK, "long parting band short-beard narrow"),
    "huntress.runa": Look("#93b38a", "#5e4a30", _TANNED, _RED, "braids parting hood narrow"),
    "huscarl.ulf": Look("#b7a48c", "#70767c", _FAIR, _CHESTNUT, "helmet forked-beard stern"),
    "lawspeaker.njal": Look("#aeb6cf", "#30436b", _PALE, _WHITE, "long lines pin narrow"),
    "shieldmaiden.hervor": Look("#c98a78", "#70767c", _PALE, _BLOND, "braids helmet stern"),
    "jarl.hakon": Look("#8e6f9e", "#8f2420", _TANNED, _BLACK, "long parting circlet forked-beard stern pin"),
    "seeress.groa": Look("#55607f", "#23294a", _PALE, _WHITE, "long parting hood lines wide"),
    "queen.aud": Look("#7d3f4c", "#1f4a5c", _FAIR, _GREY, "braids parting circlet lines brooches"),
    "wanderer.gest": Look("#5f6f66", "#2c3a55", _TANNED, _GREY, "hood long-beard narrow lines"),
    "norn.skuld": Look("#2f3f46", "#d8d2c2", _BROWN, _BLACK, "long parting band wide stern"),
    "master": Look("#3e3831", "#a98230", _FAIR, _WHITE, "long circlet long-beard patch lines stern"),
}
