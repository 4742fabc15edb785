"""The site as others get it: installed far from this checkout."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.rig.program import Program, http_client
from tests.rig.services import find_program

ROOT = Path(__file__).parents[2]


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


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_site_serves_its_pages_and_every_level_answers(source, uv, repository, tmp_path, new_site):
    if source == "wheel":
        run(uv, "build", "--wheel", "-q", "-o", tmp_path / "dist", cwd=repository)
        [package] = (tmp_path / "dist").glob("*.whl")
    else:
        package = f"git+{repository.as_uri()}"
    run(uv, "venv", "-q", tmp_path / "venv", cwd=tmp_path)
    # From the copy, whose pyproject.toml holds the date that pins the dependencies.
    run(uv, "pip", "install", "-q", "--python", tmp_path / "venv", package, cwd=repository)
    shutil.rmtree(repository)

    server = new_site(command=[tmp_path / "venv/bin/hnefatafl"], warm_engine=False).serve(workers=1)
    static = ROOT / "frontend/static"
    files = [f"/static/{path.relative_to(static).as_posix()}" for path in static.rglob("*") if path.is_file()]
    with http_client(server.url) as browser:
        for path in ["/", "/rules/copenhagen", "/story", "/words.js", *files]:
            assert browser.get(path).status_code == 200, path
    program = Program(server)
    for level in ("apprentice", "journeyman", "master"):
        with program.watch(program.create(opponent=level, side="defenders")) as line:
            assert line.until(ply=1, patience_s=300)["players"]["attackers"]["name"] == level.capitalize()
