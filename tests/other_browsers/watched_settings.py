"""The site's settings, with the files in the data directory's `static` folder served in place of its own."""

from hnefatafl_site import settings

vars().update({name: value for name, value in vars(settings).items() if name.isupper()})
STATICFILES_DIRS = [settings.DATA_DIR / "static"]
