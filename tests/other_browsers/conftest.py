import os
from contextlib import closing
from pathlib import Path

import pytest

from tests.other_browsers.browsers import Firefox, WebKit
from tests.other_browsers.visitor import Visitor
from tests.rig.engine import ROOT

SCREENS = {"phone": (360, 640), "desktop": (1280, 800)}
# WebKit's driver reports no script errors. So the first script of every page notes them, where they outlast the page.
FIRST_SCRIPT = "static/js/appearance.js"
NOTE_FAULTS = """{
  const note = (fault) => { localStorage.faults = `${localStorage.faults ?? ""}${location.pathname}: ${fault}\\n`; };
  addEventListener("error", ({ message, target }) => {
    if (message || target instanceof HTMLScriptElement) note(message ?? `cannot load ${target.src}`);
  }, { capture: true });
  addEventListener("unhandledrejection", ({ reason }) => note(reason));
  addEventListener("securitypolicyviolation", ({ violatedDirective }) => note(violatedDirective));
}
"""


@pytest.fixture
def watched_server(new_site):
    site = new_site(DJANGO_SETTINGS_MODULE="tests.other_browsers.watched_settings", PYTHONPATH=str(ROOT))
    script = site.folder / FIRST_SCRIPT
    script.parent.mkdir(parents=True)
    script.write_text(NOTE_FAULTS + (ROOT / "frontend" / FIRST_SCRIPT).read_text())
    server = site.serve()
    yield server
    assert "Traceback" not in server.whole_log


@pytest.fixture(params=[Firefox, WebKit], ids=["firefox", "webkit"])
def browser(request, tmp_path):
    with closing(request.param(tmp_path)) as browser:
        yield browser


@pytest.fixture(params=SCREENS)
def visitor(request, watched_server, browser, tmp_path):
    """No page may throw, or break its policy."""
    browser.resize(*SCREENS[request.param])
    pictures = Path(os.environ.get("SCREENSHOTS", tmp_path), request.node.callspec.id)
    visitor = Visitor(browser.driver, watched_server.url, pictures)
    yield visitor
    assert visitor.take_faults() == []
