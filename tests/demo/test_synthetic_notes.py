import re

import pytest

from weakner.demo import synthetic_notes


@pytest.mark.parametrize(("language", "mark"), [("en", "(synthetic)"), ("it", "(sintetic")])
def test_notes_are_distinct_complete_and_marked_as_synthetic(language, mark):
    notes = synthetic_notes(300, language)
    texts = notes["text"].to_pylist()
    assert len(set(texts)) == len(set(notes["note_id"].to_pylist())) == 300
    assert all(mark in text.splitlines()[0] and not re.search("[{}]", text) for text in texts)


def test_the_seed_alone_decides_the_notes():
    assert synthetic_notes(5) == synthetic_notes(20).slice(0, 5) != synthetic_notes(5, seed=1)
