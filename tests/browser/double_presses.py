"""A visitor who presses everything twice, and counts what their page then sends."""

import json
import time

from playwright.sync_api import expect

from tests.rig.waiting import until

GAP_S = 0.15
_UNPROMPTED = ("ping", "read")
_QUESTIONS = ("/api/v1/position", "/api/v1/analysis", "/api/v1/explorer", "/coach")


class DoublePresser:
    def __init__(self, visitor):
        self.visitor, self.page = visitor, visitor.page
        self.pressed = set()
        self.sent = []
        self._expected = 0
        self._mouse = visitor.context.new_cdp_session(self.page)
        self.page.on("request", self._note_request)
        self.page.on("websocket", lambda socket: socket.on("framesent", self._note_action))
        self.page.on("dialog", lambda dialog: dialog.accept())

    def _note_request(self, request):
        if request.method != "POST" or request.url.endswith(_QUESTIONS):
            return
        if request.url.endswith("/actions"):
            self._note_action(request.post_data)
        else:
            self.sent.append({"type": "form", "url": request.url})

    def _note_action(self, text):
        action = json.loads(text)
        # An action that is sent again under its own id is the same action.
        if action["type"] not in _UNPROMPTED and not ("action_id" in action and action in self.sent):
            self.sent.append(action)

    def click(self, place, at, count):
        """The time is given, so that a busy machine cannot pull the two clicks apart."""
        x, y = place
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": count, "timestamp": at}
            self._mouse.send("Input.dispatchMouseEvent", event)

    def aim(self, control):
        if isinstance(control, str):
            self.pressed.add(control)
            control = self.visitor.button(control).first
        self.page.wait_for_load_state()
        expect(control).to_be_enabled()
        control.hover()
        control.dispatch_event("beforeinput")  # Or this press could be the second half of the one before.
        box = until(control.bounding_box)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def press(self, control, *, sends=1):
        place, now = self.aim(control), time.time()
        self.click(place, now, 1)
        self.click(place, now + GAP_S, 2)
        self.has_sent(sends)

    def submit(self, control):
        self.page.wait_for_load_state()
        # Not any navigation: some pages keep their state in the address, and change it by themselves.
        with self.page.expect_event("load"):
            self.press(control)

    def has_sent(self, more=0):
        """A late second copy is caught by the next call."""
        self._expected += more
        until(lambda: self.page.wait_for_timeout(20) or len(self.sent) >= self._expected)
        assert len(self.sent) == self._expected, self.sent[-3:]

    def fill(self, path=None, **fields):
        if path:
            self.page.goto(path)
        for name, value in fields.items():
            self.page.fill(f"#id_{name}", value)
