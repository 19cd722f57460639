"""The command line, each run in a new process."""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pandas as pd
import psutil

from benchmarks.timing import STRETCHES, fresh_states, median_seconds, real_plays, report
from wpcore.data.sources.seasons import season_file, seasons_in

WPCORE = str(Path(sys.executable).with_name("wpcore"))
RUNS = 9


def run() -> None:
    floor = _seconds([[sys.executable, "-c", "import pandas, xgboost"]] * RUNS)
    report("`wpcore --help`", _seconds([[WPCORE, "--help"]] * RUNS))
    for stretch in STRETCHES:
        states = [state.model_dump() for state in fresh_states(RUNS, stretch)]
        moment = ("quarter", "clock", "lead")
        for command, names in (
            ("decide", (*moment, "yardline", "yards_to_go")),
            ("two-point", moment),
        ):
            lines = [
                [WPCORE, command, *(f"--{name.replace('_', '-')}={state[name]}" for name in names)]
                for state in states
            ]
            report(f"`wpcore {command}`, {stretch}", _seconds(lines), floor)

    with tempfile.TemporaryDirectory() as scratch:
        for layout, kind in (("sideline", "pdf"), ("book", "pdf"), ("book", "xlsx")):
            options = f"--layout={layout}", "--spread=-3", f"-o{scratch}/card.{kind}"
            measure(f"`wpcore card`, {layout}, .{kind}", "card", *options)
        if folder := real_plays():
            seasons = [
                pd.read_parquet(season_file(folder, year)) for year in seasons_in(folder)[-10:]
            ]
            last, output = seasons[-1], f"-o{scratch}/graded.csv"
            game = last[last["game_id"] == last["game_id"].iloc[0]]
            for name, plays in (
                ("one game", game),
                ("one season", last),
                ("ten seasons", pd.concat(seasons)),
            ):
                plays.to_parquet(file := f"{scratch}/plays.parquet")
                measure(f"`wpcore grade`, {name}", "grade", file, output)
            last.to_csv(file := f"{scratch}/plays.csv")
            measure(
                "`wpcore grade`, one season, CSV to .xlsx",
                "grade",
                file,
                f"-o{scratch}/graded.xlsx",
            )


def measure(what: str, *arguments: str) -> None:
    """One run's time and peak memory."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([WPCORE, *arguments], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.02)
    if process.returncode:
        raise RuntimeError(f"{what} failed")
    report(what, time.perf_counter() - start, more=f", {peak / 1e9:.2f} GB")


def _seconds(commands: list[list[str]]) -> float:
    return median_seconds(subprocess.check_output, commands)
