import os

import numpy as np
import pandas as pd

from wpcore.data.folders import ABANDONED_SECONDS, kept_folder, replacing
from wpcore.data.kept_tables import kept_table
from wpcore.review.kept import graded_games


def damaged(content, random):
    """A wrong bit, a run of noise or of zeros, or a file cut short. Half are in the footer."""
    footer = int.from_bytes(content[-8:-4], "little") + 8
    at = len(content) - 1 - random.integers(random.choice([footer, len(content)]))
    kinds = [bytes([content[at] ^ 1 << random.integers(8)]), random.bytes(16), bytes(64), None]
    wrong = kinds[random.choice(4, p=[0.6, 0.15, 0.15, 0.1])]
    return content[:at] + (wrong + content[at + len(wrong) :] if wrong else b"")


def test_a_damaged_file_is_never_taken_for_what_was_kept(real_folder, model, tmp_path, monkeypatch):
    monkeypatch.setenv("WPCORE_HOME", str(tmp_path))
    games, random = {"2025_01_DAL_PHI", "2025_01_KC_LAC"}, np.random.default_rng(0)
    graded = graded_games(real_folder, 2025, games, model)
    (file,) = kept_folder().iterdir()
    content, whole, refused = file.read_bytes(), kept_table(file), 0
    for _ in range(150):
        file.write_bytes(damaged(content, random))
        if (table := kept_table(file)) is None or not table.attrs:
            refused += 1
        else:
            assert table.equals(whole) and table.attrs == whole.attrs
    assert refused > 75  # the rest hit bytes that change nothing, such as a column's statistics
    file.write_bytes(content[:100] + bytes(64) + content[164:])
    pd.testing.assert_frame_equal(graded_games(real_folder, 2025, games, model), graded)
    assert kept_table(file).equals(whole)


def test_a_schedule_that_an_earlier_release_kept_still_opens(tmp_path):
    (table := pd.DataFrame({"game_id": ["a"]})).to_parquet(tmp_path / "games.parquet")
    assert kept_table(tmp_path / "games.parquet").equals(table)


def test_the_next_write_clears_a_killed_runs_draft_and_nothing_else(tmp_path):
    left, live, own = (tmp_path / f".{name}.part" for name in ("a" * 32, "b" * 32, "mine"))
    for file in (left, live, own):
        file.touch()
    for file in (left, own):
        os.utime(file, (0, file.stat().st_mtime - ABANDONED_SECONDS - 1))
    with replacing(tmp_path / "new"):
        pass
    assert set(tmp_path.iterdir()) == {live, own, tmp_path / "new"}
