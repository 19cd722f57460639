"""`python -m benchmarks [PART ...]`, where the parts are those of `PARTS`. Prints Markdown."""

import os
import platform
import sys
from importlib import import_module

PARTS = ("python", "commands", "pages", "meeting", "training")


def main() -> None:
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"No such part: {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for part in sys.argv[1:] or PARTS:
        print(f"\n| {part.capitalize()} | Measured | Floor | Ratio |\n|---|---|---|---|")
        import_module(f"benchmarks.{part}").run()


main()
