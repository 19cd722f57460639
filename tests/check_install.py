"""Install in a new environment and use it: `python -m tests.check_install WHEEL_OR_GIT_URL`."""

import json
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from playwright.sync_api import expect

from tests.browser import IDLE, PAGES, chromium, server

DECIDE = "decide --yardline 40 --yards-to-go 1 --quarter 1 --clock 10:00 --lead 0 --json"
THEMED_TEXT = "rgb(20, 24, 31)"


def check(source):
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        scripts = Path(folder, "Scripts" if sys.platform == "win32" else "bin")
        subprocess.run([scripts / "pip", "install", "--quiet", source], check=True)
        answer = subprocess.check_output([scripts / "wpcore", *DECIDE.split()], cwd=folder)
        assert json.loads(answer)["call"] == "go"

        dashboard = [scripts / "wpcore", "--no-browser", "--port"]
        with (
            server(dashboard, WPCORE_HOME=folder, PYTHONPATH="") as (address, _),
            chromium() as browser,
        ):
            page = browser.new_page()
            for path in PAGES:
                page.goto(address + path)
                expect(page.locator(".situation")).to_have_css("color", THEMED_TEXT, timeout=60_000)
                expect(page.locator(IDLE)).to_be_attached(timeout=60_000)
                expect(page.get_by_test_id("stException")).to_have_count(0)
    print(f"{source} installs, answers and opens all {len(PAGES)} pages.")


if __name__ == "__main__":
    check(sys.argv[1])
