"""Tables that are kept only to save time. One that is damaged counts as not there."""

import hashlib
import json
from pathlib import Path

import pandas as pd

from wpcore.data.folders import replacing


def keep_table(table: pd.DataFrame, file: Path) -> None:
    """Parquet's checksums cover its pages. The table's digest covers names, types and `attrs`."""
    with replacing(file) as draft:
        table.to_parquet(draft, index=False)
        stored = pd.read_parquet(draft)  # with the types that it will have when it is read
        stored.attrs["digest"] = _digest(stored)
        stored.to_parquet(draft, index=False, write_page_checksum=True)


def kept_table(file: Path) -> pd.DataFrame | None:
    """None if there is no such file, or it is not what was kept. An older one has no digest."""
    try:
        table = pd.read_parquet(file, page_checksum_verification=True)
        digest = table.attrs.pop("digest", None)
        return table if digest == _digest(table) or not (digest or table.attrs) else None
    except Exception:  # a wrong byte in the footer can raise any error, from Arrow or from pandas
        return None


def _digest(table: pd.DataFrame) -> str:
    about = json.dumps([table.attrs, table.dtypes.astype(str).to_dict()]).encode()
    return hashlib.sha256(
        about + pd.util.hash_pandas_object(table).to_numpy().tobytes()
    ).hexdigest()
