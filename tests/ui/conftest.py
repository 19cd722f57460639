from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser import chromium, find_chromium, server
from tests.conftest import needs
from tests.ui.actions import COUNTS_MESSAGES, settled, shown
from wpcore import load_model
from wpcore.models.bundle import save_model

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def browser():
    needs(find_chromium(), "Chromium on the PATH, or named in CHROMIUM")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    """A first run: no plays yet, and one model that the user trained."""
    home = tmp_path_factory.mktemp("user")
    save_model(load_model("paper"), home / "models" / "mine")
    with server(WPCORE_HOME=str(home)) as (address, _):
        yield address


@pytest.fixture(scope="session")
def with_plays(real_folder):
    with server(WPCORE_DATA=str(real_folder)) as (address, _):
        yield address


@pytest.fixture
def visit(browser, address):
    """Opens a path as a new visitor. No page may show a traceback or call outside."""
    pages, requests = [], []

    def open_page(path, at=address, timers=False, **context):
        page = browser.new_page(**{"viewport": {"width": 1440, "height": 900}} | context)
        page.add_init_script(COUNTS_MESSAGES)
        if timers:  # the test may then run them forward
            page.clock.install()
        page.on("request", lambda request: requests.append(request.url))
        pages.append(page)
        page.goto(at + path)
        expect(shown(page, ".situation")).to_be_visible()
        return settled(page)

    yield open_page
    for page in pages:
        expect(page.get_by_test_id("stException")).to_have_count(0)
        page.close()
    assert [
        url for url in requests if url.startswith("http") and urlsplit(url).hostname != "localhost"
    ] == []
    assert [url for url in requests if "leak" in urlsplit(url).path] == []
