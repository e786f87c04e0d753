import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from weakner.spark.node_cache import cached


def test_a_copy_is_made_once_and_a_broken_one_is_never_seen(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    fills = []

    def break_off(folder):
        (folder / "half").touch()
        raise OSError

    def fill(folder):
        fills.append(folder)
        (folder / "whole").touch()

    with pytest.raises(OSError):
        cached("abc", break_off)
    with ThreadPoolExecutor(8) as pool:
        [folder] = set(pool.map(lambda _: cached("abc", fill), range(8)))
    assert [file.name for file in folder.iterdir()] == ["whole"]
    assert len(fills) == 1
