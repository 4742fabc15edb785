"""Firefox and WebKit, over WebDriver. Playwright can drive only its own builds of them."""

import os
import subprocess
from contextlib import ExitStack
from pathlib import Path

from selenium import webdriver

from tests.rig.services import find_program
from tests.rig.waiting import until

_VIEWPORT = "return [innerWidth, innerHeight]"
# Or the window could not be as narrow as a phone.
_NARROW_TOOLBAR = "* { min-width: 0; margin: 0; padding: 0; font-size: 6px }"


class Firefox:
    def __init__(self, folder):
        options = webdriver.FirefoxOptions()
        options.binary_location = find_program(["firefox-esr", "firefox"], "`apt install firefox-esr`")
        options.add_argument("--headless")
        options.enable_bidi = True
        program = find_program(["geckodriver"], "`micromamba install geckodriver` or `cargo install geckodriver`")
        service = webdriver.FirefoxService(program, log_output=str(folder / "firefox.log"))
        self.driver = webdriver.Firefox(options, service)

    def resize(self, width, height):
        # Its window cannot be as narrow as a phone.
        viewport = {"width": width, "height": height}
        self.driver.browsing_context.set_viewport(context=self.driver.current_window_handle, viewport=viewport)

    def close(self):
        self.driver.quit()


class WebKit:
    """WebKitGTK's MiniBrowser. It has no headless mode, so it gets a screen of its own."""

    def __init__(self, folder):
        package = "`apt install webkit2gtk-driver`"
        program = find_program(["WebKitWebDriver"], package)
        options = webdriver.WebKitGTKOptions()
        options.binary_location = find_program(["MiniBrowser"], package, Path("/usr/lib").glob("*/webkit2gtk-*"))
        options.add_argument("--automation")
        (folder / "gtk-3.0").mkdir()
        (folder / "gtk-3.0/gtk.css").write_text(_NARROW_TOOLBAR)
        with ExitStack() as started:
            own = {"DISPLAY": _start_screen(started), "GDK_BACKEND": "x11", "XDG_CONFIG_HOME": str(folder)}
            service = webdriver.WebKitGTKService(program, log_output=str(folder / "webkit.log"), env=os.environ | own)
            self.driver = webdriver.WebKitGTK(options, service)
            started.callback(self.driver.quit)
            self.close = started.pop_all().close

    def resize(self, width, height):
        window, (_, inner_height) = self.driver.get_window_size(), self.driver.execute_script(_VIEWPORT)
        self.driver.set_window_size(width, height + window["height"] - inner_height)
        until(lambda: self.driver.execute_script(_VIEWPORT) == [width, height])


def _start_screen(started):
    command = [find_program(["Xvfb"], "`apt install xvfb`"), "-displayfd", "1", "-screen", "0", "1600x1200x24"]
    screen = started.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    started.callback(screen.terminate)
    return f":{screen.stdout.readline().strip()}"
