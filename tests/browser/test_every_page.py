import re

import pytest
from playwright.sync_api import expect

from tests.browser.languages import DECIMAL_COMMAS, MAIN_PAGES, in_long_languages, untranslated
from tests.browser.tour import tour
from tests.browser.visitor import PASSWORD
from tests.languages import pseudo
from tests.rig.engine import ROOT

STYLES = ROOT / "frontend/static/css"


def check_dark_colours(page, name):
    """The themes differ in colours alone, so axe's other rules need not run again."""
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    faults = page.evaluate("axe.run({runOnly: ['color-contrast', 'link-in-text-block']}).then((r) => r.violations)")
    assert faults == [], name
    page.emulate_media(color_scheme="light")


@pytest.mark.timeout(1200)  # Over a hundred pages.
def test_on_a_phone_axe_finds_nothing_and_no_page_scrolls_sideways_in_german_or_icelandic_either(visit, server):
    visitor = visit(server, phone=True, color_scheme="light")
    overflowing = {}
    for name in tour(visitor, server):
        visitor.check_page(name)
        check_dark_colours(visitor.page, name)
        if name in MAIN_PAGES:
            overflowing |= {(name, language): found for language, found in in_long_languages(visitor) if found}
    assert overflowing == {}


@pytest.mark.timeout(1200)
def test_on_a_desktop_axe_finds_nothing_and_a_pseudo_language_no_unmarked_text(visit, new_site):
    site = new_site(DJANGO_SETTINGS_MODULE="tests.languages.pseudo_settings", PYTHONPATH=str(ROOT))
    pseudo.write(site.folder / "pseudo")
    visitor, faults = visit(server := site.serve(workers=1), color_scheme="light", locale=pseudo.CARRIER), {}
    for name in tour(visitor, server):
        visitor.check_page(name)
        check_dark_colours(visitor.page, name)
        faults = dict.fromkeys([*untranslated(visitor.page), *visitor.page.evaluate(DECIMAL_COMMAS)], name) | faults
    assert not faults, str(faults)
    assert "Traceback" not in server.log


def test_the_themes_differ_in_colours_alone_and_the_dark_one_is_the_same_both_ways():
    light, chosen, preferred = (
        dict(re.findall(r"([\w-]+): (.*);", block))
        for block in re.findall(r":root[^{]*\{([^}]*)\}", (STYLES / "colours.css").read_text())
    )
    assert chosen == preferred == {"color-scheme": "dark", "--light": "", "--dark": "initial"}
    colours = [value for name, value in light.items() if name not in chosen]
    assert colours
    assert [value for value in colours if not re.fullmatch(r"var\(--light, #\w+\) var\(--dark, #\w+\)", value)] == []
    assert [path.name for path in STYLES.iterdir() if "prefers-color-scheme" in path.read_text()] == ["colours.css"]


def test_the_pages_of_a_private_site_and_of_signing_in_as_a_guest(visit, new_site):
    visitor = visit(new_site(HNEFATAFL_ACCESS_CODE="raven").serve(), phone=True)
    page = visitor.page
    page.goto("/account/signup/")
    for code in ("crow", "raven"):
        visitor.check_page()
        page.fill("#code", code)
        with page.expect_navigation():
            visitor.press("Come in")
    visitor.sign_up("Astrid")
    page.goto("/account")
    with page.expect_navigation():
        visitor.press("Sign out")
    game_id = visitor.start("Two on one screen")
    page.goto("/account/login/")
    page.fill("#id_login", "Astrid")
    for password in ("wrong", PASSWORD):
        page.fill("#id_password", password)
        with page.expect_navigation():
            visitor.press("Sign in")
        visitor.check_page()
    visitor.press("Yes, keep them")
    expect(page.locator(f"#card-{game_id}")).to_be_visible()


@pytest.mark.parametrize(
    "variant", ["copenhagen", "saxon-19", "nine-mens-morris-flying", "halatafl", "fox-and-geese", "tabula"]
)
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_rules_page_prints_as_a_card_and_a_board(visit, server, variant, paper):
    page = visit(server).page
    page.goto(f"/rules/{variant}")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2


def test_the_link_is_copied_without_the_clipboard_api(visit, server):
    visitor = visit(server)
    visitor.page.add_init_script("delete Navigator.prototype.clipboard")
    visitor.start("Invite a friend")
    visitor.press("Copy")
    expect(visitor.button("Copied")).to_be_visible()
