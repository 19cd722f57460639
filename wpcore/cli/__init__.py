"""The command line. Each command imports what it needs, so that help comes at once."""

import os
import sys
from importlib import import_module

from wpcore.cli.common import app
from wpcore.errors import WpcoreError

for _commands in ("dashboard", "questions", "files", "models"):  # in the order that help lists
    import_module(f"{__name__}.{_commands}")


def main() -> None:
    # Our matrices are small. Idle BLAS threads would only spin, and take the cores from real work.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        app()
    except WpcoreError as error:
        sys.exit(f"Error: {error}")
