"""For a site that speaks the pseudo-language, from the catalogues in its data folder."""

from hnefatafl_site.settings import *  # noqa: F403

LOCALE_PATHS = [DATA_DIR / "pseudo"]  # noqa: F405
