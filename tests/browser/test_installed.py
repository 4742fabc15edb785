"""The site as others get it: installed far from this checkout."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.languages.catalogues import LANGUAGES, translation_of
from tests.rig.engine import ROOT
from tests.rig.program import Program, http_client, seated
from tests.rig.services import find_program

PACKAGES = ("accounts", "frontend", "games", "hnefatafl_site")


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture
def uv():
    return os.environ.get("UV") or find_program(["uv"], "`pip install uv`")


@pytest.fixture
def repository(tmp_path):
    """The working tree as git would commit it, so that a file that is wrongly ignored is missed here too."""
    git, copy = find_program(["git"], "`apt install git`"), tmp_path / "repository"
    for name in run(git, "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    run(git, "init", "-q", cwd=copy)
    run(git, "add", ".", cwd=copy)
    run(git, "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-qm", "Copy", cwd=copy)
    return copy


def install(uv, package, venv, repository):
    """Gives every file of the site that was installed, with its contents."""
    run(uv, "venv", "-q", "--python", sys.executable, venv, cwd=repository)
    # From the copy, whose pyproject.toml holds the date that pins the dependencies.
    run(uv, "pip", "install", "-q", "--python", venv, package, cwd=repository)
    [packages] = venv.glob("lib/*/site-packages")
    files = [path for name in PACKAGES for path in (packages / name).rglob("*") if path.is_file()]
    return {path.relative_to(packages): path.read_bytes() for path in files}


def serves_its_pages(server):
    static = ROOT / "frontend/static"
    files = [f"/static/{path.relative_to(static).as_posix()}" for path in static.rglob("*") if path.is_file()]
    with http_client(server.url) as browser:
        for path in [
            "/",
            "/rules/copenhagen",
            "/story",
            "/words.js",
            "/service-worker.js",
            "/app/icons/small.png",
            *files,
        ]:
            assert browser.get(path).status_code == 200, path
        for language in LANGUAGES:
            asked = {"Accept-Language": language}
            assert f">{translation_of('Puzzles', language)}<" in browser.get("/", headers=asked).text
            words = json.dumps(translation_of("Your turn", language, "djangojs"))
            assert words in browser.get("/words.js", headers=asked).text


def serves_a_game(server):
    game_id, attackers, defenders = seated(server)
    with defenders.watch(game_id) as line:
        for mover, move in [(attackers, "d2-e2"), (defenders, "d3-c3"), (attackers, "e2-d2")]:
            mover.move(game_id, move)
        assert line.until(ply=3)["last"]["move"] == "e2-d2"
    with http_client(server.url) as browser:
        assert attackers.name in browser.get(f"/games/{game_id}").raise_for_status().text


def serves_a_puzzle(server):
    solver = Program(server)
    route = f"puzzles/{solver.get('puzzles/daily')['id']}"
    moves = solver.post(f"{route}/solution")["moves"]
    assert solver.post(f"{route}/attempts", moves=moves)["status"] == "solved"
    with http_client(server.url) as browser:
        assert browser.get(f"/{route}").status_code == 200


def serves_everything(server):
    serves_its_pages(server)
    serves_a_game(server)
    serves_a_puzzle(server)


def test_a_newcomer_plays_a_site_that_was_just_installed(uv, repository, tmp_path, new_site, visit):
    """The suite's one compilation from cold, and its one engine without bounds checks."""
    run(uv, "build", "--wheel", "-q", "-o", tmp_path / "dist", cwd=repository)
    [wheel] = (tmp_path / "dist").glob("*.whl")
    from_git = install(uv, f"git+{repository.as_uri()}", tmp_path / "git", repository)
    assert install(uv, wheel, tmp_path / "wheel", repository) == from_git
    shutil.rmtree(repository)
    serves_everything(new_site(command=[tmp_path / "git/bin/hnefatafl"]).serve())

    server = new_site(command=[tmp_path / "wheel/bin/hnefatafl"], migrated=False, warm_engine=False).serve(workers=1)
    visitor = visit(server, service_workers="allow")
    visitor.page.goto("/")
    visitor.press("Play now")
    expect(visitor.headline).not_to_be_empty()
    visitor.press("Coach")  # Off, as it would warn of some of the computer's first moves.
    expect(visitor.notice).to_contain_text("The engine is compiling")
    serves_everything(server)
    expect(visitor.headline).to_have_text("Your turn", timeout=300_000)
    expect(visitor.notice).to_have_text("")
    program = Program(server)
    for level in ("apprentice", "journeyman", "master"):
        with program.watch(program.create(opponent=level, side="defenders")) as line:
            assert line.until(ply=1)["players"]["attackers"]["name"] == level.capitalize()
