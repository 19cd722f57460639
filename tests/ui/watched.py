"""A server that writes down each long job that it starts, and may keep one core busy."""

import sys

from tests.browser import server

WATCHED = """
import sys, threading, time
from wpcore import cli
from wpcore.ui import jobs

log, busy, start = sys.argv.pop(1), sys.argv.pop(1) == "busy", jobs.Job.__init__

def noted(job, inputs, work):
    with open(log, "a") as file:
        print(repr(inputs).replace("\\n", " ")[:2000], file=file)
    start(job, inputs, work)

def spin():
    while busy:
        sum(range(50_000))
        time.sleep(0.001)

jobs.Job.__init__ = noted
threading.Thread(target=spin, daemon=True).start()
cli.main()
"""


def watched(log, load, **environment):
    log.touch()
    command = [sys.executable, "-c", WATCHED, str(log), load, "--no-browser", "--port"]
    return server(command, **environment)
