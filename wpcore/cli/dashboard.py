"""`wpcore` with no command."""

import os
import runpy
import sys
from pathlib import Path
from typing import Annotated

import typer

import wpcore
from wpcore.cli.common import (
    LOCAL,
    DataOption,
    ModelOption,
    app,
)
from wpcore.errors import WpcoreError


@app.callback(invoke_without_command=True)
def dashboard(
    context: typer.Context,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "localhost",
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Else the first free one from 8501.")
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A name that visitors use, such as a proxy's."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Do not open a browser.")
    ] = False,
    model: ModelOption = "default",
    data: DataOption = None,
) -> None:
    """Fourth-down calls, with how sure the data is. With no command, open the dashboard."""
    if context.invoked_subcommand:
        if model != "default" or data:
            raise WpcoreError(f"Put --model and --data after `{context.invoked_subcommand}`.")
        return
    if model != "default":
        wpcore.load_model(model)  # a bad one fails here, not in the browser
        os.environ["WPCORE_MODEL"] = model
    if data:
        os.environ["WPCORE_DATA"] = str(data)
    package = Path(wpcore.__file__).parent
    checkout = package.parent / "pyproject.toml"  # its app.py is live; an installed copy is frozen
    script = (package.parent if checkout.exists() else package / "dashboard") / "app.py"
    sys.argv = ["streamlit", "run", str(script), f"--server.address={host}"]
    sys.argv += [f"--server.port={port}"] if port else []
    sys.argv += ["--server.headless=true"] if no_browser else []
    if allow_host or host not in LOCAL:
        names = (*LOCAL, host, *(allow_host or ["*"]))
        sys.argv += [f"--server.allowedHosts={name}" for name in names]
    if host != "localhost":  # Streamlit's greeting would ask an outside service for our address
        sys.argv.append("--logger.hideWelcomeMessage=true")
        print(
            f"Listening on {host}, port {port or '8501 or the next free one'}. There is no login."
        )
    runpy.run_module("streamlit", run_name="__main__")
