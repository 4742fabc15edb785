"""The tour's studies, search and insights. The visitor is a member who has played."""

from playwright.sync_api import expect

NOTED = """[variant:brandubh][chapter:The short road]
1. d2-e2 {This leaves the left side open. [%cal Rd3a3,Gd4d2] [%csl Ya1]} d3-a3!
(1... d3-c3 {Slower.} 2. e2-d2) 2. e2-f2 *
"""


def tour(visitor, name):
    page = visitor.page
    for title, path in {
        "search": f"/search?player={name}",
        "insights": f"/players/{name}/insights",
        "bots": "/bots",
    }.items():
        page.goto(path)
        yield title
    page.goto("/studies")
    page.fill("#id_name", "Brandubh for beginners")
    visitor.press("Make a study")
    page.fill("#id_text", NOTED)
    visitor.press("Add as chapters")
    page.locator("#tree button").first.click()
    expect(page.locator("#board .drawing")).to_have_count(3)
    yield "study"
    visitor.press("Drill: Defenders")
    yield "study-drill"
    page.get_by_role("link", name="Chapters and authors").click()
    yield "study-manage"
    page.goto("/studies")
    yield "studies"
