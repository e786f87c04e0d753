"""Odd notes, for every method: sound spans, and the same result whatever else is in the batch.

The compiled loops do not check their indices. To have them checked, run this file with NUMBA_BOUNDSCHECK=1 and an
empty NUMBA_CACHE_DIR.
"""

import os
import random
import subprocess
import sys
from itertools import pairwise

import pytest

import weakner
from tests.small import remarked, train, unmarked
from weakner.demo import synthetic_notes
from weakner.text import vocabulary

MARKS = [
    *"()[]-/+:;,.'’\"*#😀",
    "'s",
    "\u0301",
    "\u200d",
    "2",
    "4.5",
    "II",
    "A",
    "MK-801",
    "AB123",
    "5-HT",
    "12/03/2021",
]
PIECES = {
    "en": "gout|chest pain|pain|chest|kidney|disease|disorders|heart|failure|atrial fibrillation (AF|AF|aspirin|methyl|"
    "nephrotoxicity|syndrome|Wilms|of|in the|and|is|no|type|severe|left|hypertensive|ALL|History|days|ago|mother",
    "it": "febbre|dolore|toracico|acuto|insufficienza|renale|cardiaca|fibrillazione atriale (FA|FA|aspirina|tumore|"
    "sindrome|Wilms|di|al|l'|e|non|tipo|grave|obesita'|cuore|Anamnesi|giorni|fa|madre",
}
GAPS = [" "] * 8 + [""] * 3 + ["-", "\n", "\r\n", "\n\n", "      "]
MODELS = [
    ("en", {}),
    ("en", {"span": "phrase"}),
    ("it", {}),
    ("it", {"span": "phrase"}),
    ("en", {"method": "dictionary"}),
    ("en", {"method": "paper"}),
    ("it", {"method": "paper", "span": "phrase"}),
    ("en", {"method": "signature"}),
]


def odd_notes(language, count, seed=0):
    chance, words = random.Random(seed), PIECES[language].split("|")
    notes = [None, "", " \n", *words, *MARKS, *(f"{piece} " * 50 for piece in words + MARKS), "-" * 99, "()" * 99]
    for _ in range(count):
        pieces = [chance.choice(MARKS if chance.random() < 0.3 else words) for _ in range(chance.randint(1, 9))]
        notes.append("".join(piece + chance.choice(GAPS) for piece in pieces))
    chance.shuffle(notes)
    return notes


def check_spans(text, mentions):
    for mention in mentions:
        edges = [edge for span in mention.spans for edge in span]
        assert all(before < after for before, after in pairwise([-1, *edges, len(text) + 1])), text
        assert (mention.begin, mention.end) == (edges[0], edges[-1])
        assert mention.text == " ".join(text[begin:end] for begin, end in mention.spans) == mention.text.strip()
        assert 0 <= mention.score <= 1
    names = [mention for mention in mentions if mention.label != "time"]
    assert all(before.end <= after.begin for before, after in pairwise(names)), text


@pytest.fixture(scope="module", params=MODELS, ids=lambda model: "-".join([model[0], *model[1].values()]))
def tagger(request, tmp_path_factory):
    language, settings = request.param
    folder, notes = tmp_path_factory.mktemp("odd"), synthetic_notes(100, language)
    return train(folder, "starter", notes, language, classes=("disorder", "chemical", "time"), **settings)


def test_spans_are_sound_and_do_not_depend_on_the_batch(tagger, monkeypatch):
    notes = odd_notes(tagger.folder.manifest["language"], 3000)
    together = tagger.tag_many(notes)
    assert sum(map(len, together)) > 500
    for text, mentions in zip(notes, together, strict=True):
        check_spans(text, mentions)
    assert tagger.tag_many(notes[::-1])[::-1] == together
    monkeypatch.setattr(vocabulary, "CAPACITY", 20)
    assert [tagger.tag(note) for note in notes[:200]] == together[:200]


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    terms = ["gout", "skin disorders", "heart failure", "type 5 hypertension"]
    rows = [(term, "disorder") for term in terms] + [("aspirin", "chemical")]
    return train(tmp_path_factory.mktemp("small"), rows, ["gout, aspirin"], classes=("disorder", "chemical"))


@pytest.mark.parametrize(
    ("note", "next_note"),
    [
        ("{Heart failure} (HF", ") seen"),
        ("{type 5 hypertension} ({T5-H}) and T5-", "H"),
        ("{aspirin-d}", "'s"),
        ("{AB123} {AB124} {AB125} {AB126}", "and a long note without any codes in it, " * 5),
    ],
)
def test_a_note_reads_the_same_before_any_other(small, note, next_note):
    assert remarked(small, note) == note
    assert small.tag_many([unmarked(note), next_note])[0] == small.tag(unmarked(note))


def test_a_cue_that_ends_a_note_says_nothing_of_the_next(small):
    assert not small.tag_many(["Seen with mother", ":\ngout"])[1][0].family


def test_a_phrase_does_not_open_with_a_hyphen(tmp_path):
    tagger = train(tmp_path, [("gout", "disorder")], ["gout"], span="phrase")
    texts = [f"{verb}-{word} gout" for verb in ("Has", "Treated", "Keep", "Reports") for word in ("up", "like", "type")]
    assert all(mention.text[0].isalpha() for [mention] in tagger.tag_many(texts))


def test_another_process_with_another_hash_seed_trains_the_same_model(model, tmp_path):
    script = (
        "import sys, pathlib, tests.small, weakner.demo;"
        "notes = weakner.demo.synthetic_notes();"
        "tests.small.train(pathlib.Path(sys.argv[1]), 'starter', notes, classes=('disorder', 'chemical', 'time'))"
    )
    environment = os.environ | {
        "PYTHONHASHSEED": "7",
        "LANG": "C",
        "LC_ALL": "C",
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    subprocess.run([sys.executable, "-c", script, tmp_path], env=environment, check=True)
    assert weakner.load(tmp_path / "model").model_id == weakner.load(model).model_id
