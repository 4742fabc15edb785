"""The site as an installed app: its service worker, upgrades, and pushes."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.boards import MINUTE
from tests.browser.visitor import Visitor, launch
from tests.rig.engine import ROOT
from tests.rig.push_service import ALLOWING, PushService
from tests.rig.services import find_program
from tests.rig.waiting import until

CACHED = """async () => {
    const kept = {};
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const request of await cache.keys()) kept[request.url] = await (await cache.match(request)).text();
    }
    return kept;
}"""
# Chromium can subscribe only at Google, so the stand-in's subscription is handed to the page. The rest is real.
SUBSCRIBING = """{
    const json = %s;
    const subscription = {...json, toJSON: () => json, unsubscribe: async () => localStorage.removeItem("subscribed")};
    PushManager.prototype.getSubscription = async () => (localStorage.subscribed ? subscription : null);
    PushManager.prototype.subscribe = async () => { localStorage.subscribed = true; return subscription; };
    const ask = Notification.requestPermission;
    Notification.requestPermission = () => { localStorage.asked = true; return ask.call(Notification); };
}"""
SHOWN = (
    "navigator.serviceWorker.ready.then((r) => r.getNotifications()).then((all) => all.map((n) => [n.title, n.data]))"
)


@pytest.fixture
def whole_browser(chromium, tmp_path):
    """With a profile, as the shell and a private window can neither install an app nor show a notification."""
    program = find_program(["chromium", "chromium-browser", "google-chrome"], "`apt install chromium`")
    contexts = []

    class Profile:
        def new_context(self, **options):
            launch = chromium.browser_type.launch_persistent_context
            contexts.append(launch(tmp_path / "profile", executable_path=program, **options))
            return contexts[-1]

    yield lambda server, **options: Visitor(Profile(), server.url, service_workers="allow", **options)
    for context in contexts:
        context.close()


def has_worker(page):
    until(lambda: page.evaluate("navigator.serviceWorker.controller?.state") == "activated")


def upgrade(server):
    server.stop()
    server.site.environment |= {"DJANGO_SETTINGS_MODULE": "tests.rig.upgraded_settings", "PYTHONPATH": str(ROOT)}
    server.start()


def test_chromium_finds_the_site_installable(whole_browser, server):
    visitor = whole_browser(server)
    devtools = visitor.context.new_cdp_session(visitor.page)
    visitor.page.goto("/healthz")
    assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"], "it can tell"
    visitor.page.goto("/")
    has_worker(visitor.page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []


def test_with_no_network_there_is_a_clear_page_and_the_rules_that_were_read(visit, new_site):
    server = new_site().serve()
    visitor = visit(server, phone=True, service_workers="allow")
    page = visitor.page
    visitor.sign_up("Secretive")
    has_worker(page)
    game_id = visitor.start("Two on one screen")
    for path in ("/account", "/rules/tablut"):
        page.goto(path)
    kept = until(lambda: f"{server.url}/rules/tablut" in (kept := page.evaluate(CACHED)) and kept)
    pages = {url.removeprefix(server.url) for url in kept if not re.search(r"/static/|/words\.js", url)}
    assert pages == {"/app/offline", "/rules/tablut"}
    assert not [url for url, text in kept.items() if re.search(f"Secretive|{game_id}|csrfmiddleware", text)]

    server.stop()
    for path in ("/rules/copenhagen", '/rules/tablut?rules={"escape":"corner"}', f"/games/{game_id}"):
        page.goto(path)
        expect(page.locator("h1")).to_have_text("No connection")
    expect(page.locator("#kept a:visible")).to_have_text(["Tablut"])
    page.get_by_role("link", name="Tablut").tap()
    expect(page.locator(".spread .piece")).to_have_count(25)
    page.go_back()
    server.start()
    expect(visitor.headline).to_have_text("Attackers to move")


def test_after_an_upgrade_open_pages_load_the_new_code_and_lose_nothing(visit, new_site):
    server = new_site().serve()
    player, student = visit(server, service_workers="allow"), visit(server)
    player.page.goto("/rules/tablut")
    has_worker(player.page)
    game_id, opponent = player.meet(server, clock=MINUTE)
    player.page.click("[data-pane=chat]")
    player.page.fill("#say input", "Half a thought")
    student.page.goto("/analysis?variant=brandubh")  # It has no socket.

    upgrade(server)
    expect(player.page.locator("html")).to_have_attribute("data-version", "0123456789")
    expect(player.page.locator("#say input")).to_have_value("Half a thought")
    player.move("d2-e2")
    until(lambda: opponent.read(game_id)["ply"] == 1)
    until(lambda: player.page.evaluate("caches.keys()") == ["0123456789-en"])
    assert "/static/0123456789/" in player.page.evaluate(CACHED)[f"{server.url}/rules/tablut"]

    student.move("d2-e2")
    expect(student.page.locator("html")).to_have_attribute("data-version", "0123456789")
    expect(student.piece("e2")).to_be_visible()


def test_a_guest_is_asked_when_it_is_useful_and_is_called_back_until_they_leave(whole_browser, new_site):
    server = new_site(**ALLOWING).serve()
    visitor = whole_browser(server, permissions=["notifications"])
    page = visitor.page
    with PushService() as service:
        device = service.device()
        page.add_init_script(SUBSCRIBING % json.dumps(device.subscription))
        game_id, opponent = visitor.meet(server, clock={"days": 3})
        expect(visitor.button("Notify me")).to_have_count(0)
        visitor.move("d2-e2")
        visitor.press("Confirm")
        expect(visitor.button("Notify me")).to_be_visible()
        assert page.evaluate("localStorage.asked") is None
        visitor.press("Notify me")
        expect(visitor.notice).to_contain_text("This device will tell you")

        # Signing up starts a new session, to which the subscription must pass.
        with page.expect_response("**/push/subscriptions"):
            visitor.sign_up("Astrid")
        server.site.age(game_id, 20)
        opponent.move(game_id, "d3-c3")
        [push] = until(lambda: device.pushes)

    # A push that comes before the worker is active is dropped.
    until(lambda: page.evaluate("navigator.serviceWorker.ready.then(({ active }) => active.state)") == "activated")
    devtools, workers = visitor.context.new_cdp_session(page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", lambda event: workers.extend(event["registrations"]))
    devtools.send("ServiceWorker.enable")
    ours = until(lambda: page.wait_for_timeout(20) or [each for each in workers if server.url in each["scopeURL"]])
    message = {"origin": server.url, "registrationId": ours[0]["registrationId"], "data": json.dumps(push)}

    def shown_after_delivery():
        """DevTools does not say whether a push arrived. A second copy replaces the first."""
        if not (shown := page.evaluate(SHOWN)):
            devtools.send("ServiceWorker.deliverPushMessage", message)
            page.wait_for_timeout(2000)
        return shown

    assert until(shown_after_delivery) == [[f"Your turn against {opponent.name}", f"/games/{game_id}"]]

    page.goto("/account")
    with page.expect_navigation():
        visitor.press("Sign out")
    until(lambda: page.evaluate("localStorage.subscribed") is None and not page.evaluate(SHOWN))
    assert visitor.faults == []


def test_on_plain_http_the_site_says_why_there_are_no_notifications(chromium, new_site):
    server = new_site(HNEFATAFL_URL="http://tafl.test").serve()
    # Browsers count loopback as secure, so the server gets another name.
    arguments = ["--host-resolver-rules=MAP tafl.test 127.0.0.1", "--no-proxy-server"]
    browser = launch(chromium.browser_type, args=arguments)
    visitor = Visitor(browser, f"http://tafl.test:{server.port}")
    visitor.start("Invite a friend")
    expect(visitor.page.locator("push-offer")).to_contain_text("this site is on plain HTTP")
    visitor.page.goto("/settings")
    expect(visitor.page.locator("push-offer")).to_contain_text("this site is on plain HTTP")
    assert [fault for fault in visitor.faults if not str(fault).startswith("http://tafl.test:")] == []
    browser.close()
