import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.tour import tour


@pytest.mark.parametrize("color_scheme", ["light", "dark"])
@pytest.mark.parametrize("phone", [True, False], ids=["phone", "desktop"])
def test_axe_finds_nothing_and_no_page_scrolls_sideways(visit, server, phone, color_scheme):
    visitor = visit(server, phone=phone, color_scheme=color_scheme)
    page = visitor.page
    # Axe cannot judge contrast against the table's grain, and would pass over all text that stands on it.
    without_grain = "document.styleSheets[0].insertRule('body::before { content: none !important }')"
    for name in tour(visitor, server):
        page.wait_for_load_state()
        page.evaluate(without_grain)
        results = Axe().run(page)
        assert results.violations_count == 0, f"{name}: {results.generate_report()}"
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], name


@pytest.mark.parametrize("variant", ["copenhagen", "saxon-19", "nine-mens-morris-flying", "halatafl", "tabula"])
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_rules_page_prints_as_a_card_and_a_board(visit, server, variant, paper):
    page = visit(server).page
    page.goto(f"/rules/{variant}")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2


def test_the_chosen_theme_is_remembered(visit, server):
    visitor = visit(server, color_scheme="light")
    visitor.page.goto("/")
    visitor.press("Switch between light and dark")
    visitor.page.goto("/story")
    expect(visitor.page.locator("html")).to_have_css("color-scheme", "dark")


def test_the_link_is_copied_without_the_clipboard_api(visit, server):
    visitor = visit(server)
    visitor.page.add_init_script("delete Navigator.prototype.clipboard")
    visitor.start("Invite a friend")
    visitor.press("Copy")
    expect(visitor.button("Copied")).to_be_visible()
