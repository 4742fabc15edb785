"""A lesson, on tablets, with the default limits on."""

import re

import pytest
from playwright.sync_api import expect

from tests.games.classes.school import NAMES
from tests.rig.waiting import PATIENCE_S

TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True}
MM = 96 / 25.4


def join(pupil, code, name=""):
    pupil.page.goto("/join")
    pupil.page.fill("#id_code", code)
    pupil.page.fill("#id_name", name)
    pupil.press("Come in")


def test_a_teacher_goes_from_a_new_account_to_28_pupils_in_14_games(visit, new_site):
    server = new_site().serve()
    teacher = visit(server, **TABLET)
    page = teacher.page
    page.goto("/classes")
    teacher.sign_up("Bjørg", page.get_attribute("text=Sign up to make a class", "href"))
    page.fill("#id_name", "5B")
    teacher.press("Make a class")
    code = page.inner_text("#code")
    pupils = [visit(server, **TABLET) for _ in range(28)]
    for pupil, name in zip(pupils, [*NAMES[:26], "Emma", "Emma"], strict=True):
        join(pupil, code.lower(), name)
        expect(pupil.page.locator("h1")).to_contain_text(name)
    expect(page.locator("#pupils .online")).to_have_count(28)

    teacher.press("Pair everybody")
    expect(page.locator("#boards .card")).to_have_count(14)
    for pupil in pupils:
        # All 28 load their game at once, here on one machine, so the first may be ready only when the last is.
        expect(pupil.headline).to_have_text(re.compile("Your turn|to move"), timeout=8 * PATIENCE_S * 1000)
    assert len({pupil.game_id for pupil in pupils}) == 14


def test_a_teacher_leads_two_tablets_through_a_lesson(visit, server):
    teacher, first, second, spare = (visit(server, **TABLET) for _ in range(4))
    page = teacher.page
    teacher.sign_up("Ragnheiður", "/account/signup/?next=/classes")
    page.fill("#id_name", "5B")
    teacher.press("Make a class")
    for pupil, name in ((first, "Åse"), (second, "Ola")):
        join(pupil, page.inner_text("#code"), name)
    expect(page.locator("#pupils .online")).to_have_count(2)

    teacher.press("Send")
    expect(first.page.locator("#title")).to_have_text("Slide")
    first.move("d1-d4")
    expect(page.locator("#pupils tr", has_text="Åse")).to_contain_text("1/10")
    teacher.press("Pair everybody")
    for pupil in (first, second):
        expect(pupil.headline).to_have_text(re.compile("Your turn|to move"))
    wall = teacher.context.new_page()
    wall.goto(page.get_attribute("text=Show on the projector", "href"))
    (first if first.headline.inner_text() == "Your turn" else second).move("d2-e2")
    expect(wall.locator(".boards small")).to_have_text("Defenders to move")
    wall.close()

    teacher.press("Pause every board")
    expect(second.page.locator("#class-pause")).to_be_visible()
    second.page.keyboard.press("Escape")
    expect(second.page.locator("#class-pause")).to_be_visible()
    teacher.press("Let them go on")
    expect(second.page.locator("#class-pause")).to_be_hidden()

    page.get_by_role("link", name="Ola", exact=True).click()
    teacher.press("Make a code")
    join(spare, page.inner_text("#code"))
    expect(spare.page.locator(f"#card-{first.game_id}")).to_be_visible()
    second.page.wait_for_url("**/join?gone")
    page.get_by_role("link", name="5B").click()
    page.once("dialog", lambda dialog: dialog.accept())
    teacher.press("Delete the class")
    first.page.wait_for_url("**/join?gone")


@pytest.mark.parametrize("language", ["en", "de", "is"])
def test_what_is_printed_fits_its_sheets_at_its_true_size(visit, server, language):
    page = visit(server, locale=language).page
    page.emulate_media(media="print")
    sheets = {"": 1, "/worksheets": 3, "/brandubh/rules": 1, "/hnefatafl/rules": 1, "/brandubh/board": 2}
    for path, count in (sheets | {"/hnefatafl/board": 5}).items():
        page.goto(f"/paper{path}")
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == count, (path, paper)
    assert (page.locator(".part rect").count(), page.locator(".cutouts svg").count()) == (121, 37)
    assert page.locator(".part rect").first.evaluate("(square) => square.getBoundingClientRect().width") >= 24.99 * MM
