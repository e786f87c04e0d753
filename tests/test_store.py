import json

import numpy as np
import pytest

from weakner.errors import WeaknerError
from weakner.store import FORMAT_VERSION, MANIFEST, nested, open_folder, part, save_folder

ARRAYS = {"numbers": np.arange(6).reshape(2, 3), "nothing": np.zeros(0, [("a", "i4"), ("b", "f4")])}


def edit_manifest(folder, change):
    (folder / MANIFEST).write_text(json.dumps(change(json.loads((folder / MANIFEST).read_text()))))


def test_a_folder_gives_back_what_was_saved(tmp_path):
    save_folder(tmp_path, "model", {"note": "é"}, nested("inner", ARRAYS))
    folder = open_folder(tmp_path, "model")
    assert folder.manifest["note"] == "é"
    for name, array in ARRAYS.items():
        np.testing.assert_array_equal(part("inner", folder.arrays)[name], array, strict=True)


def test_the_id_follows_the_content_and_not_the_place(tmp_path):
    def saved(name, manifest, arrays):
        return save_folder(tmp_path / name, "model", manifest, arrays).id

    assert saved("a", {}, ARRAYS) == saved("b", {}, dict(reversed(ARRAYS.items())))
    reshaped = ARRAYS | {"numbers": np.arange(6)}
    assert len({saved("a", {}, ARRAYS), saved("c", {"x": 1}, ARRAYS), saved("d", {}, reshaped)}) == 3


def test_saving_again_removes_old_arrays_and_keeps_a_users_files(tmp_path):
    save_folder(tmp_path, "model", {}, ARRAYS)
    (tmp_path / "mine.npy").write_text("mine")
    folder = save_folder(tmp_path, "model", {}, {"other": np.ones(2)})
    assert {file.name for file in tmp_path.iterdir()} == {*folder.files, "mine.npy"}


def test_a_save_that_is_cut_short_leaves_the_earlier_folder_whole(tmp_path):
    earlier = save_folder(tmp_path, "model", {}, ARRAYS)
    with pytest.raises(TypeError):
        save_folder(tmp_path, "model", {"not JSON": object()}, {"numbers": np.ones(2)})
    assert open_folder(tmp_path, "model").id == earlier.id


@pytest.mark.parametrize("place", ["", "thesis.txt", "lexicon"])
def test_what_is_not_a_folder_of_this_kind_is_left_alone(tmp_path, place):
    (tmp_path / "thesis.txt").write_text("precious")
    save_folder(tmp_path / "lexicon", "lexicon", {}, ARRAYS)
    before = {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()}
    with pytest.raises(WeaknerError, match="left alone"):
        save_folder(tmp_path / place, "model", {}, ARRAYS)
    assert before == {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda manifest: manifest | {"format_version": FORMAT_VERSION + 1}, "Upgrade weakner"),
        (lambda manifest: manifest | {"kind": "lexicon"}, "not a weakner model"),
        (lambda manifest: {"kind": "model"}, "not a weakner model"),
        (lambda manifest: [], "not a weakner model"),
    ],
)
def test_a_manifest_that_cannot_be_used_is_refused(tmp_path, change, message):
    save_folder(tmp_path, "model", {}, ARRAYS)
    edit_manifest(tmp_path, change)
    with pytest.raises(WeaknerError, match=message):
        open_folder(tmp_path, "model")


@pytest.mark.parametrize("kept", [0, 20, -8])
def test_an_array_that_was_cut_short_is_named(tmp_path, kept):
    file = tmp_path / save_folder(tmp_path, "model", {}, ARRAYS).manifest["files"]["numbers"]
    file.write_bytes(file.read_bytes()[:kept])
    with pytest.raises(WeaknerError, match=f"{file.name} is missing or cut short"):
        open_folder(tmp_path, "model")
