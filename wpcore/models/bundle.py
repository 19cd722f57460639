"""A model on disk: one zip archive of a JSON manifest, NumPy arrays and XGBoost's own format.

One file can be replaced in one step, and its checksums reveal damage. Nothing is pickled.
"""

import json
import os
import zipfile
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias

from wpcore.data.folders import DAMAGED_ARCHIVE, models_folder, replacing
from wpcore.errors import BundleError
from wpcore.models.model import Model
from wpcore.models.older_formats import upgrade
from wpcore.models.parts import put_together, take_apart
from wpcore.models.recipe import RECIPES

FORMAT_VERSION = 3
ARCHIVE, MANIFEST = "bundle.zip", "manifest.json"
SHIPPED = Path(__file__).parent.parent / "bundles"

ModelChoice: TypeAlias = Model | str | Path | None


def load_model(name: ModelChoice = "default") -> Model:
    """A shipped model ("default" or "paper"), or a trained one by its path or its name."""
    if isinstance(name, Model):
        return name
    name = name or "default"
    path = SHIPPED / name if isinstance(name, str) and name in RECIPES else Path(name).expanduser()
    if not path.exists():
        path = offered_models().get(str(name), path)
    archive = (path / ARCHIVE if path.is_dir() else path).resolve()
    if not archive.is_file():
        raise BundleError(
            f"There is no model at {path}. {_cure(archive)} The shipped models are "
            f"{' and '.join(RECIPES)}."
        )
    stat = archive.stat()
    return _read(archive, (stat.st_mtime_ns, stat.st_size))


def offered_models() -> dict[str, Path]:
    """The shipped models, then those in the user's folder, by name."""
    shipped = {name: SHIPPED / name for name in RECIPES}
    trained = sorted(archive.parent for archive in models_folder().glob(f"*/{ARCHIVE}"))
    offered = shipped | {path.name: path for path in trained if path.name not in shipped}
    if (named := os.environ.get("WPCORE_MODEL", "default")) not in offered:
        offered[opening_model()] = Path(named)
    return offered


def opening_model() -> str:
    """The name of the model that the dashboard was started with. A path goes by its last part."""
    named = os.environ.get("WPCORE_MODEL", "default")
    return named if named == Path(named).name else f"{Path(named).resolve().name} (yours)"


def save_model(model: Model, folder: Path) -> None:
    """Write the bundle. An earlier one in the folder stays whole until this one is."""
    plain, files = take_apart(model)
    manifest = {"format_version": FORMAT_VERSION, "recipe": model.recipe.name, **plain}
    files[MANIFEST] = json.dumps(manifest, allow_nan=False).encode()
    with replacing(folder / ARCHIVE) as draft, zipfile.ZipFile(draft, "w") as archive:
        for name, content in files.items():
            # A ZipInfo has a fixed date, so the same fit gives the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


@lru_cache(maxsize=4)
def _read(path: Path, version: tuple[int, int]) -> Model:
    """`version` only keys the cache, so that a bundle trained anew is read anew."""
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = json.loads(archive.read(MANIFEST))
            if manifest["format_version"] > FORMAT_VERSION:
                raise BundleError(
                    f"The model at {path} is from a newer wpcore (format "
                    f"{manifest['format_version']}; this one reads {FORMAT_VERSION}). "
                    "Upgrade wpcore, or train the model again with this version."
                )
            files = {name: archive.read(name) for name in archive.namelist() if name != MANIFEST}
        if manifest["format_version"] < FORMAT_VERSION:
            upgrade(manifest, files, load_model())
        return put_together(Model, manifest, files)
    except (*DAMAGED_ARCHIVE, KeyError, TypeError) as error:
        cause = str(error).partition("\n")[0][:100]
        raise BundleError(f"The model at {path} is damaged ({cause}). {_cure(path)}") from error


def _cure(path: Path) -> str:
    if path.is_relative_to(SHIPPED.resolve()):
        return "Install wpcore again."
    return "Make one with `wpcore train --out FOLDER`, or name another."
