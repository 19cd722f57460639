"""A real server and a real Chromium, for the page tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

WPCORE = [sys.executable, "-m", "wpcore", "--no-browser", "--port"]
IDLE = '[data-test-script-state="notRunning"]'
PAGES = [
    "/",
    "/chart",
    "/look-ahead",
    "/clock",
    "/penalty",
    "/two-point",
    "/card",
    "/review",
    "/scout",
    "/coaches",
    "/how-sure",
]


@contextmanager
def server(command=WPCORE, **environment):
    """Gives the address and the process. `command` takes a port as its last word."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as elsewhere, tempfile.TemporaryFile() as log:
        process = subprocess.Popen(
            [*command, str(port)],
            cwd=elsewhere,
            env=os.environ | environment,
            stdout=log,
            stderr=log,
        )
        try:
            deadline = time.monotonic() + 60
            while not _listening(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise RuntimeError(f"The server did not start:\n{log.read().decode()}")
                time.sleep(0.01)
            yield f"http://localhost:{port}", process
        finally:
            process.terminate()
            process.wait(30)


def _listening(port):
    try:
        socket.create_connection(("localhost", port), timeout=1).close()
    except OSError:
        return False
    return True


def find_chromium():
    """CHROMIUM, or else one on the PATH."""
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=["--disable-quic"]
        )
        yield browser
        browser.close()
