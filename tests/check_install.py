"""Follow each of the README's installs in a new copy of the checkout, and use what it gives.

`python -m tests.check_install [NAME ...]`. WPCORE_DATA gives the weekly pages plays to grade.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.browser import IDLE, PAGES, chromium, server

CHECKOUT = Path(__file__).parent.parent
NEW_ENVIRONMENT = "python -m venv .venv"
FROM_REQUIREMENTS = [NEW_ENVIRONMENT, r".venv\Scripts\pip install -r requirements.txt"]
# The README's steps, and then its command.
INSTALLS = {
    "make": ([], "make run"),
    "requirements": (FROM_REQUIREMENTS, r".venv\Scripts\python -m wpcore"),
    "lowest": (FROM_REQUIREMENTS, r".venv\Scripts\python -m wpcore"),
    "package": ([NEW_ENVIRONMENT, "pip install ."], "wpcore"),
}
THEMED_TEXT = "rgb(20, 24, 31)"


def check(name, folder):
    steps, command = INSTALLS[name]
    readme = (CHECKOUT / "README.md").read_text(encoding="utf-8")
    assert all(step in readme for step in [*steps, command])
    clone = copy_of_checkout(folder / "clone", lowest=name == "lowest")
    scripts = clone / ".venv" / "bin"
    environment = {"WPCORE_HOME": str(folder), "PYTHONPATH": "", "PIP_QUIET": "1"}
    environment["PATH"] = os.pathsep.join([str(scripts), os.environ["PATH"]])
    # The installed command must need nothing of the clone, so it runs elsewhere.
    place = folder if name == "package" else clone
    command = command.replace(".venv\\Scripts\\", "")
    shell = f'cd "{place}" && exec ' + (
        f'{command} -s ARGS="$*"' if name == "make" else f'{command} "$@"'
    )

    def run(*words):
        return subprocess.check_output(
            ["sh", "-c", shell, "-", *words], env=os.environ | environment
        )

    for step in steps:
        step = step.replace(".venv\\Scripts\\", "")
        subprocess.run(step, shell=True, cwd=clone, env=os.environ | environment, check=True)
    if name == "package":
        shutil.rmtree(clone / "wpcore")
    use_commands(run, folder)
    dashboard = [scripts / "wpcore"] if name == "make" else ["sh", "-c", shell, "-"]
    open_pages([*dashboard, "--no-browser", "--port"], environment)
    print(f"The install '{name}' answers, writes each kind of file and opens every page.")


def copy_of_checkout(clone, lowest):
    for file in subprocess.check_output(["git", "ls-files"], cwd=CHECKOUT, text=True).splitlines():
        (clone / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(CHECKOUT / file, clone / file)
    if lowest:
        wanted = clone / "requirements.txt"
        wanted.write_text(re.sub(r">=([\d.]+)(,<[\d.]+)?", r"==\1", wanted.read_text()))
    return clone


def use_commands(run, folder):
    fields = "--yardline 40 --yards-to-go 1 --quarter 1 --clock 10:00 --lead 0"
    assert json.loads(run("decide", *fields.split(), "--json"))["call"] == "go"
    (plays := folder / "plays.csv").write_text("yardline,to go,qtr,clock,lead\n40,1,1,10:00,0\n")
    for graded in (folder / name for name in ("a.xlsx", "b.parquet", "c.csv")):
        assert b"Graded 1 of 1" in run("grade", plays, "-o", graded)
        plays = graded
    run("card", "-o", folder / "card.pdf")
    assert (folder / "card.pdf").read_bytes().startswith(b"%PDF")


def open_pages(command, environment):
    with server(command, **environment) as (address, _), chromium() as browser:
        page = browser.new_page()
        for path in PAGES:
            page.goto(address + path)
            expect(page.locator(".situation")).to_have_css("color", THEMED_TEXT, timeout=60_000)
            expect(page.locator(IDLE)).to_be_attached(timeout=120_000)
            expect(page.get_by_test_id("stException")).to_have_count(0)
            if path == "/scout" and "WPCORE_DATA" in os.environ:  # it has graded, and kept that
                assert list(Path(environment["WPCORE_HOME"], "kept").glob("*.parquet"))


if __name__ == "__main__":
    for name in sys.argv[1:] or INSTALLS:
        with tempfile.TemporaryDirectory() as folder:
            check(name, Path(folder))
