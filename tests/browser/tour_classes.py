"""The tour's classes, paper and small print. The visitor is a member, and ends as a pupil."""

from playwright.sync_api import expect

from tests.rig.program import Program

PUPILS = ("Åshild", "Þorvaldur", "Anne-Marie", "Ola")


def tour(visitor, server):
    page = visitor.page
    for path in ("language", "privacy", "imprint", "paper", "paper/brandubh/board", "paper/hnefatafl/rules"):
        page.goto(f"/{path}")
        yield path.replace("/", "-")
    page.goto("/paper/worksheets")
    yield "worksheets"
    page.goto("/classes")
    yield "classes"
    page.fill("#id_name", "5B")
    visitor.press("Make a class")
    code, path = page.inner_text("#code"), page.url
    for name in PUPILS:
        Program(server).post("classes/join", code=code, name=name)
    page.goto(f"{path}/wall")
    yield "class-door"
    page.goto(path)
    visitor.press("Start a tournament")
    expect(page.locator("#boards .card")).to_have_count(2)
    yield "class"
    page.goto(f"{path}/wall")
    yield "class-wall"
    page.goto(path)
    page.get_by_role("link", name="Ola", exact=True).click()
    visitor.press("Make a code")
    code = page.inner_text("#code")
    yield "class-pupil"
    page.goto(f"/join?class={code}")
    yield "join"
    visitor.press("Come in")
    expect(page.locator(".who")).to_have_text("Ola")
    yield "own-class"
    page.goto("/lobby")
    yield "outside-the-class"
