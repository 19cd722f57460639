import os
from pathlib import Path

import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

from tests.real_flags import real_flags
from wpcore import load_model
from wpcore.data.sources.seasons import read_seasons, seasons_in

settings.register_profile("quick", max_examples=60, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")

REAL_PLAYS = os.environ.get("WPCORE_DATA")


def needs(present, what):
    """CI must have real plays and a browser. Elsewhere the tests that need them skip."""
    if not present:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"needs {what}")


@pytest.fixture(scope="session", autouse=True)
def own_home(tmp_path_factory):
    """No test sees or touches the user's own plays and models."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WPCORE_HOME", str(tmp_path_factory.mktemp("home")))
        patch.delenv("WPCORE_DATA", raising=False)
        patch.delenv("WPCORE_MODEL", raising=False)
        yield


@pytest.fixture(scope="session", autouse=True)
def one_blas_thread():
    """As the command has it. Idle threads would spin, and slow the browser and the servers."""
    with threadpool_limits(1, "blas"):
        yield


@pytest.fixture(scope="session")
def model():
    return load_model()


@pytest.fixture(scope="session")
def real_folder():
    needs(
        REAL_PLAYS and 2025 in seasons_in(Path(REAL_PLAYS)),
        "WPCORE_DATA to name a folder of nflverse seasons",
    )
    return Path(REAL_PLAYS).resolve()


@pytest.fixture(scope="session")
def season_2025(real_folder):
    return read_seasons(real_folder, [2025])


@pytest.fixture(scope="session")
def flags_of_three_seasons(real_folder):
    return list(real_flags(read_seasons(real_folder, [2023, 2024, 2025])))


@pytest.fixture(scope="session")
def samples(real_folder):
    """Untouched nflverse files, in a folder beside the seasons."""
    needs((real_folder.parent / "samples").is_dir(), "a samples folder beside WPCORE_DATA")
    return real_folder.parent / "samples"


@pytest.fixture(scope="session")
def stored(real_folder):
    """Bundles that users trained with released versions, each with its answers."""
    folder = Path(os.environ.get("WPCORE_STORED", real_folder / "none"))
    needs(folder.is_dir(), "WPCORE_STORED to name a folder of stored bundles")
    return folder
