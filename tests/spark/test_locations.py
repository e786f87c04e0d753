import numpy as np
import pytest

from weakner import WeaknerError, store
from weakner.spark import locations
from weakner.spark.shipping import ship

pytestmark = pytest.mark.spark


def make_folder(path, value):
    return store.save_folder(path, "model", {"value": value}, {"numbers": np.arange(value)})


@pytest.mark.parametrize("location", ["{tmp}/copy", "viewfs://remote/data/a model", "default.stored_model"])
def test_a_published_folder_comes_back_and_can_be_replaced(spark, tmp_path, location):
    location = location.format(tmp=tmp_path)
    for value in (3, 5):
        folder = make_folder(tmp_path / str(value), value)
        locations.publish_folder(spark, folder, location)
    fetched = locations.fetch_folder(spark, location, "model")
    assert fetched.id == folder.id
    assert fetched.arrays["numbers"].tolist() == [0, 1, 2, 3, 4]
    assert sorted(file.name for file in fetched.path.iterdir()) == sorted(folder.files)
    with pytest.raises(WeaknerError, match="Choose another place"):
        locations.check_folder_writable(spark, location, "lexicon")


def test_remote_files_are_fetched_and_never_overwritten(spark):
    remote = "viewfs://remote/data/lists"
    spark.sql("SELECT 'gout'").write.text(remote)
    [file] = locations.fetch_files(spark, f"{remote}/*.txt").iterdir()
    assert file.read_text() == "gout\n"
    assert locations.fetch_files(spark, f"{remote}/{file.name}").read_text() == "gout\n"
    with pytest.raises(WeaknerError, match="Choose another place"):
        locations.check_folder_writable(spark, remote, "model")
    with pytest.raises(WeaknerError, match="no files"):
        locations.fetch_files(spark, f"{remote}/missing")


def test_local_executors_use_the_folder_in_place_until_it_is_replaced(spark, tmp_path):
    shipped = ship(spark, make_folder(tmp_path, 3))
    assert shipped.local_path() == tmp_path
    make_folder(tmp_path, 4)
    with pytest.raises(WeaknerError, match="was replaced"):
        shipped.local_path()
