import json
import zipfile

import pytest

from tests.helpers import call
from wpcore import WpcoreError, load_model
from wpcore.data.folders import models_folder
from wpcore.models import bundle
from wpcore.models.recipe import RECIPES

SHIPPED = bundle.SHIPPED / "default" / bundle.ARCHIVE


def with_manifest(folder, change):
    with zipfile.ZipFile(SHIPPED) as old, zipfile.ZipFile(folder / bundle.ARCHIVE, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            new.writestr(
                name,
                json.dumps(change(json.loads(content))) if name == bundle.MANIFEST else content,
            )


@pytest.mark.parametrize("name", RECIPES)
def test_the_shipped_models_follow_their_recipes_on_every_season(name):
    model = load_model(name)
    assert model.recipe == RECIPES[name]
    assert model.seasons == list(range(2003, 2026))
    assert len(call("0 2 40 1 9:00", model).gains) == RECIPES[name].members


def test_the_shipped_bundles_are_small_and_hold_no_pickle():
    archives = list(bundle.SHIPPED.glob(f"*/{bundle.ARCHIVE}"))
    assert sum(archive.stat().st_size for archive in archives) < 30e6
    kinds = {name.rpartition(".")[2] for a in archives for name in zipfile.ZipFile(a).namelist()}
    assert kinds == {"json", "npy", "ubj"}


def test_a_saved_model_answers_the_same_and_is_offered_by_name(model):
    bundle.save_model(model, models_folder() / "mine")
    assert list(bundle.offered_models())[:2] == ["default", "paper"]
    for choice in (
        "mine",
        models_folder() / "mine",
        str(models_folder() / "mine" / bundle.ARCHIVE),
    ):
        assert call("-3 2 40 4 1:00", choice).to_dict() == call("-3 2 40 4 1:00").to_dict()


def test_a_missing_bundle_gives_the_cure(tmp_path):
    with pytest.raises(WpcoreError, match=r"no model at .*wpcore train"):
        load_model(tmp_path)


@pytest.mark.parametrize(
    "damage",
    [lambda b: b"", lambda b: b[: len(b) // 2], lambda b: b[:9000] + b"\0" * 8 + b[9008:]],
    ids=["empty", "cut short", "changed"],
)
def test_a_damaged_bundle_gives_the_cure(tmp_path, damage):
    (tmp_path / bundle.ARCHIVE).write_bytes(damage(SHIPPED.read_bytes()))
    with pytest.raises(WpcoreError, match=r"damaged.*wpcore train"):
        load_model(tmp_path)


@pytest.mark.parametrize("offset", [6, 8, 10, 20, 42])
@pytest.mark.parametrize("byte", [1, 14, 99, 255])
def test_a_damaged_zip_directory_gives_the_cure(tmp_path, offset, byte):
    """Those bytes hold a version, flags, a compression, a size and a place."""
    content = bytearray(SHIPPED.read_bytes())
    content[content.rindex(b"PK\x01\x02") + offset] = byte
    (tmp_path / bundle.ARCHIVE).write_bytes(content)
    try:
        assert load_model(tmp_path).seasons == load_model().seasons
    except WpcoreError as error:
        assert "damaged" in str(error)


def test_a_newer_bundle_gives_the_cure(tmp_path):
    with_manifest(tmp_path, lambda manifest: manifest | {"format_version": 99})
    with pytest.raises(WpcoreError, match=r"newer wpcore.*Upgrade"):
        load_model(tmp_path)


def test_an_interrupted_save_leaves_the_earlier_bundle_whole(model, tmp_path, monkeypatch):
    bundle.save_model(model, tmp_path)
    before = (tmp_path / bundle.ARCHIVE).read_bytes()

    def interrupt(*args):
        raise KeyboardInterrupt

    monkeypatch.setattr(zipfile.ZipFile, "writestr", interrupt)
    with pytest.raises(KeyboardInterrupt):
        bundle.save_model(load_model("paper"), tmp_path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]
