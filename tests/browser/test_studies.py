"""Studies that are written together, presented and drilled; and the explorer."""

import pytest
from playwright.sync_api import expect

from tests.boards import ESCAPE
from tests.browser.test_study import SCREENS, downloaded, listed, play

pytestmark = pytest.mark.usefixtures("any_database")

LESSON = "[variant:brandubh][chapter:Lesson]\n1. d2-e2 {Begin here} d3-a3 2. d1-c1 (2. b4-b3? {Too slow}) *"


def study_of(visitor, name, *others):
    """Signs up, and keeps an analysis of one move as a study that anybody with the link can see."""
    page = visitor.page
    visitor.sign_up(name)
    page.goto("/analysis?variant=brandubh")
    play(visitor, ESCAPE[0])
    visitor.press("Keep as a chapter")
    page.get_by_role("link", name="Chapters and authors").click()
    page.select_option("#id_visibility", "link")
    with page.expect_navigation():
        visitor.press("Save")
    for other in others:
        page.get_by_label("A member's name").fill(other)
        with page.expect_navigation():
            visitor.press("Add author")
    page.get_by_role("link", name="Open the study").click()
    expect(listed(visitor)).to_have_count(1)
    return page.url


def is_saved(visitor):
    expect(visitor.page.locator("#saving")).to_have_text("Saved")


@SCREENS
def test_a_chapter_is_annotated_saved_and_undone(visit, server, phone):
    visitor = visit(server, phone=phone)
    page = visitor.page
    study_of(visitor, f"Writer{phone:d}")
    listed(visitor).click()
    page.locator("#comment").press_sequentially("A <b>fine</b> start")
    page.keyboard.press("ArrowLeft")  # It moves the caret, and not the board.
    page.select_option("#mark", "!")
    visitor.press("Arrow")
    for point in ("d3", "a3"):
        visitor.tap(point)
    visitor.press("Circle")
    visitor.tap("d4")
    visitor.press("Circle")
    for move in ("d3-a3", "d3-c3"):
        listed(visitor).first.click()
        play(visitor, move)
    visitor.press("Promote")
    listed(visitor).first.click()
    visitor.press("Delete move")
    expect(listed(visitor)).to_have_count(0)
    visitor.press("Undo")
    expect(listed(visitor)).to_have_text(["d2-e2!", "d3-c3", "d3-a3"])
    visitor.press("Undo")
    expect(listed(visitor)).to_have_text(["d2-e2!", "d3-a3", "d3-c3"])
    is_saved(visitor)

    page.reload()
    listed(visitor).first.click()
    expect(page.locator("#comment")).to_have_value("A <b>fine</b> start")
    expect(page.locator("#board .drawing")).to_have_count(2)
    assert "1. d2-e2 $1\n{A <b>fine</b> start [%cal Gd3a3] [%csl Gd4]}" in downloaded(visitor, "As PGN")


def test_two_browsers_edit_one_study_through_a_restart_and_end_with_the_same_tree(visit, new_site):
    server = new_site().serve()
    astrid, bjorn = visit(server), visit(server, phone=True)
    bjorn.sign_up("Bjorn")
    bjorn.page.goto(study_of(astrid, "Astrid", "Bjorn"))
    for author, move in ((astrid, "d3-a3"), (bjorn, "d3-c3")):
        listed(author).first.click()
        play(author, move)
        for each in (astrid, bjorn):
            expect(listed(each).last).to_have_text(move)

    server.kill()
    bjorn.page.fill("#comment", "Mine is better")
    astrid.page.select_option("#mark", "?")
    listed(astrid).last.click()
    astrid.press("Delete move")  # Bjorn's comment must outlast this, whichever arrives first.
    astrid.page.fill("#comment", "Astrid was here")
    listed(bjorn).first.click()
    bjorn.page.fill("#comment", "So was Bjorn")
    expect(bjorn.page.locator("#saving")).to_contain_text("Not saved yet")
    address = bjorn.page.url
    bjorn.page.goto("about:blank")
    server.start()
    bjorn.page.goto(address)

    for each in (astrid, bjorn):
        is_saved(each)
        expect(listed(each)).to_have_text(["d2-e2", "d3-a3?", "d3-c3"])
        for text in ("Mine is better", "Astrid was here", "So was Bjorn"):
            expect(each.page.locator("#tree")).to_contain_text(text)
    assert astrid.page.locator("#tree").text_content() == bjorn.page.locator("#tree").text_content()


def test_a_move_that_is_deleted_in_the_middle_of_a_comment_comes_back_with_it(visit, server):
    owner, writer = visit(server), visit(server)
    writer.sign_up("Scribe")
    writer.page.goto(study_of(owner, "Pruner", "Scribe"))
    listed(writer).click()
    writer.page.locator("#comment").press_sequentially("This move is ")
    expect(owner.page.locator("#tree")).to_contain_text("This move is")
    listed(owner).click()
    owner.press("Delete move")
    expect(owner.page.locator("#tree")).to_contain_text("This move is")
    writer.page.keyboard.type("strong")
    expect(owner.page.locator("#tree")).to_have_text("d2-e2This move is strong")


def test_a_viewer_follows_the_presenter_and_then_plays_a_drill(visit, server):
    teacher, pupil = visit(server), visit(server, phone=True)
    pupil.page.goto(study_of(teacher, "Teacher"))
    current = pupil.page.locator("#tree [aria-current]")
    teacher.page.check("#presenting")
    expect(pupil.page.get_by_label("Follow Teacher")).to_be_checked()
    listed(teacher).click()
    play(teacher, "d3-c3")
    expect(current).to_have_text("d3-c3")
    expect(pupil.page.locator("#comment")).to_have_count(0)

    teacher.page.get_by_role("link", name="Chapters and authors").click()
    teacher.page.fill("#id_text", LESSON)
    teacher.press("Add as chapters")
    expect(pupil.page.locator("#chapter-name")).to_have_text("Lesson")

    remark = pupil.page.locator("#remark")
    pupil.press("Drill: Attackers")
    expect(pupil.page.locator("#tree")).to_be_hidden()
    pupil.move("d2-e2")
    expect(pupil.piece("a3")).to_be_visible()
    expect(remark).to_contain_text("Begin here")
    pupil.move("b4-b3")
    expect(remark).to_contain_text("Too slow")
    pupil.move("d1-c1")
    expect(remark).to_contain_text("At the first try: 1 of 2")
    pupil.press("Stop")
    play(pupil, "d5-e5")  # A reader's own moves stay in their page.
    expect(listed(teacher)).to_have_count(4)


def test_the_engine_keeps_silent_in_a_study_too(visit, server):
    visitor = visit(server)
    address = study_of(visitor, "Curious")
    game_id, opponent = visitor.meet(server)
    visitor.move(ESCAPE[0])
    visitor.sees_moves(1)
    visitor.page.goto(address)
    listed(visitor).click()
    visitor.page.check("#engine-on")
    expect(visitor.page.locator("#best-lines")).to_contain_text("keeps silent")
    opponent.act(game_id, "abort")


def test_the_explorer_leads_through_an_archive_to_its_games(visit, new_site, tmp_path):
    site = new_site()
    site.add_members("Host")
    (file := tmp_path / "club.csv").write_text("d2-e2 d3-a3,0,0,White\nb4-b5 c4-c7,0,0,Black\nd1-c1,0,0,Draw\n")
    assert site.run("import_games", str(file), "--player", "Host", "--variant", "brandubh", "--archive").returncode == 0
    visitor = visit(site.serve())
    page, panel = visitor.page, visitor.page.locator("#explored")
    page.goto("/analysis?variant=brandubh")
    expect(panel).to_contain_text("The engine's book")
    panel.get_by_role("button").first.click()
    expect(panel).to_contain_text("2 games reached this position")
    page.get_by_text("Which games").click()
    page.fill("#explorer-year-from", "2020")
    page.keyboard.press("Tab")
    expect(panel).to_contain_text("No game here has reached this position")
    page.get_by_role("link", name="Search for this position").click()
    expect(page.locator(".card")).to_have_count(2)
    assert downloaded(visitor, "As PGN").count('[Variant "brandubh"]') == 2
