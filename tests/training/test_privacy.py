"""A word that comes from the notes enters a model only if ten patients' notes have it."""

import pyarrow as pa
import pytest

from tests.small import train
from weakner.demo import synthetic_notes
from weakner.text.hashing import hash_strings

NAME = "Quixlebottom"
VERBS = ["saw", "met", "called", "treated", "examined", "admitted", "visited", "told", "asked", "helped"]


def traces(folder):
    """How the name shows in a model's files."""
    content = b"".join(file.read_bytes() for file in folder.iterdir())
    key = hash_strings([NAME.lower()])
    forms = {"key": key.tobytes(), "feature": (key.astype("int32") | 2).tobytes(), "number": str(key[0]).encode()}
    found = {kind for kind, form in forms.items() if form in content}
    return found | ({"text"} if NAME.lower().encode() in content.lower() else set())


def model_with(tmp_path, texts, people, method):
    usual = synthetic_notes(60)
    notes = {"text": usual["text"].to_pylist() + texts}
    if people:
        notes["person_id"] = usual["person_id"].to_pylist() + people
    return train(tmp_path, "starter", pa.table(notes), method=method).folder.path


@pytest.mark.parametrize("method", ["default", "paper", "signature", "dictionary"])
@pytest.mark.parametrize("people", [None, [1000 + day % 9 for day in range(50)]], ids=["anonymous", "nine patients"])
def test_a_name_in_notes_that_were_copied_forward_is_in_no_file(tmp_path, method, people):
    texts = [f"Day {day}: {NAME} has pneumonia. {NAME} gout, {NAME} asthma. Pulse {60 + day}." for day in range(50)]
    assert traces(model_with(tmp_path, texts, people, method)) == set()


def test_one_patients_name_in_many_contexts_is_in_no_file(tmp_path):
    texts = [f"We {verb} {NAME} for gout." for verb in VERBS] * 5
    assert traces(model_with(tmp_path, texts, [1000] * 50, "default")) == set()


@pytest.mark.parametrize("people", [None, list(range(1000, 1010))], ids=["ten contexts", "ten patients"])
def test_a_common_word_does_enter(tmp_path, people):
    texts = [f"We {verb} {NAME} for gout." for verb in VERBS]
    assert "key" in traces(model_with(tmp_path, texts, people, "default"))
