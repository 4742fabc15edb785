"""A person at a browser that WebDriver steers."""

import time

from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

from tests.rig.waiting import until

# Pages ignore a press that comes sooner than this after another, or after the button appeared.
_DOUBLE_TAP_S = 0.6
_FIND_MIDDLE = """
    arguments[0].scrollIntoView({block: "nearest", behavior: "instant"});
    const {x, y, width, height} = arguments[0].getBoundingClientRect();
    return [Math.round(x + width / 2), Math.round(y + height / 2)];
"""
_HAS_ITS_IMAGES = """
    const isOnScreen = ({width, top, bottom}) => width > 0 && bottom > 0 && top < innerHeight;
    return [...document.images]
        .filter((image) => image.checkVisibility() && isOnScreen(image.getBoundingClientRect()))
        .every((image) => image.complete && image.naturalWidth > 0);
"""
_SHOWN_TEXTS = """
    return [...document.querySelectorAll(arguments[0])]
        .filter((element) => element.getClientRects().length)
        .map((element) => element.textContent.trim());
"""


class Visitor:
    def __init__(self, driver, url, pictures):
        self.driver = driver
        self._url = url
        self._pictures = pictures

    def open(self, path):
        self.driver.get(self._url + path)

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return until(lambda: self.all(selector))[0]

    def texts(self, selector):
        # Firefox answers null if the page is replaced meanwhile.
        return self.driver.execute_script(_SHOWN_TEXTS, selector) or []

    def sees(self, selector, text):
        until(lambda: any(text in shown for shown in self.texts(selector)))

    def press(self, selector):
        # To the middle, clear of whatever sticks to the screen's edges.
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", self.find(selector))
        time.sleep(_DOUBLE_TAP_S)
        self.find(selector).click()

    def _pointer_to(self, actions, point):
        x, y = self.driver.execute_script(_FIND_MIDDLE, self.find(f'[data-point="{point}"]'))
        return actions.w3c_actions.pointer_action.move_to_location(x, y)

    def move(self, move):
        for point in move.split("-"):
            until(lambda: not self.all("[data-just-tapped]"))
            actions = ActionChains(self.driver, duration=0)
            self._pointer_to(actions, point).click()
            actions.perform()

    def drag(self, move):
        origin, target = move.split("-")
        actions = ActionChains(self.driver, duration=100)
        self._pointer_to(actions, origin).pointer_down()
        self._pointer_to(actions, target).pointer_up()
        actions.perform()

    def look(self, name):
        """Saves a picture of the screen. Its images must load, and the page must not scroll sideways."""
        until(lambda: self.evaluate("document.readyState") == "complete")
        until(lambda: self.driver.execute_script(_HAS_ITS_IMAGES))
        self._pictures.mkdir(parents=True, exist_ok=True)
        self.driver.save_screenshot(self._pictures / f"{name}.png")
        assert self.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth") == 0, name

    def take_faults(self):
        # In one script, or a fault that came between the two would be lost.
        noted, _ = self.evaluate("[localStorage.getItem('faults') ?? '', localStorage.removeItem('faults')]")
        return noted.splitlines()
