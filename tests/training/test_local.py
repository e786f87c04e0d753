"""Training as a newcomer tries it: a few terms, a few notes, and each option."""

import json

import numpy as np
import pyarrow as pa
import pytest

from tests.small import remarked, train
from weakner.demo import synthetic_notes
from weakner.errors import WeaknerError
from weakner.mention import MAX_NOTE_LENGTH
from weakner.text import vocabulary
from weakner.training import boundaries, labelling

SITE_LIST = [("gout", "disorder"), ("chronic kidney disease", "disorder"), ("kidney disease", "disorder")]
TABLE = [("D1", "gout", "T047"), ("D2", "chronic kidney disease", "T047"), ("D3", "kidney disease", "T047")]
NOTES = ["Has gout.", "She has chronic kidney disease and a cat.", "Kidney disease was noted.", None, ""]


@pytest.mark.parametrize("terms", [SITE_LIST, TABLE], ids=["site list", "table"])
@pytest.mark.parametrize("method", ["default", "dictionary", "paper", "signature"])
@pytest.mark.parametrize("span", ["term", "phrase"])
def test_three_terms_are_enough(tmp_path, terms, method, span):
    tagger = train(tmp_path, terms, NOTES, method=method, span=span)
    mentions = tagger.tag("Has gout. Her chronic kidney disease is worse.")
    whole = span == "phrase" and method != "dictionary"
    assert [mention.text for mention in mentions] == ["gout", "Her " * whole + "chronic kidney disease"]
    assert [mention.concept_id for mention in mentions] == (["D1", "D2"] if terms is TABLE else [None, None])


def test_a_lone_sources_longer_term_stands_however_many_notes_there_are(tmp_path, monkeypatch):
    monkeypatch.setattr(boundaries, "FULL_TRUST", 0)
    tagger = train(tmp_path, TABLE, NOTES, site_terms=[("zorp", "disorder")])
    assert remarked(tagger, "Has chronic kidney disease.") == "Has {chronic kidney disease|D2}."


def test_classes_of_ones_own(tmp_path):
    terms = [*TABLE, ("X1", "stent", "T074"), ("X2", "cat", "pet")]
    tagger = train(tmp_path, terms, [*NOTES, "A stent."], classes=("Device=T074", "illness=DISO", "pet"))
    assert [mention.label for mention in tagger.tag("A stent, gout and a cat.")] == ["device", "illness", "pet"]


def test_times_alone_need_no_term_to_match(tmp_path):
    tagger = train(tmp_path, TABLE, ["Seen."], classes=("Time",))
    assert remarked(tagger, "gout 3 days ago") == "gout {3 days ago}"


@pytest.mark.parametrize(("vocabulary_name", "concept"), [("MESH", "|MESH:1"), ("hp:", "|HP:1"), ("ICD", "")])
def test_link_to_changes_the_id_and_not_what_is_tagged(tmp_path, vocabulary_name, concept):
    terms = [("MESH:1", "gout", "T047"), ("HP:1", "gout", "T047"), ("ICD:1", "asthma", "T047")]
    assert remarked(train(tmp_path, terms, NOTES, link_to=vocabulary_name), "Has gout.") == f"Has {{gout{concept}}}."


@pytest.mark.parametrize(
    ("notes", "settings", "message"),
    [
        (["Nothing here."], {}, "No term matched"),
        ([], {}, "No term matched"),
        (pa.table({"body": ["gout"]}), {}, "no column 'text'.*body"),
        (NOTES, {"classes": "anatomy"}, "no term of class anatomy"),
        (NOTES, {"classes": ("disorder", "chemical")}, "No term of class chemical matched"),
        (NOTES, {"link_to": "MESH"}, "--link-to MESH"),
        (NOTES, {"language": "xx"}, "Unknown language 'xx'"),
        (NOTES, {"language": "de", "classes": "time"}, "none for 'de'"),
        (NOTES, {"language": "de", "span": "phrase"}, "--span phrase needs noun phrases.*fit-pos"),
        (NOTES, {"language": "de", "method": "paper"}, "--method paper needs noun phrases"),
        (NOTES, {"block_list": "absent.txt"}, "absent.txt"),
    ],
)
def test_a_bad_set_up_names_the_cause_and_writes_nothing(tmp_path, notes, settings, message):
    with pytest.raises(WeaknerError, match=message):
        train(tmp_path, [*TABLE, ("C1", "aspirin", "T121")], notes, **settings)
    assert not (tmp_path / "model").exists()


def test_an_over_long_note_is_left_out_as_on_spark(tmp_path):
    with pytest.raises(WeaknerError, match="No term matched"):
        train(tmp_path, TABLE, ["gout" + " " * MAX_NOTE_LENGTH, "Well."])


@pytest.mark.parametrize("method", ["default", "paper", "signature"])
def test_the_model_does_not_depend_on_order_batches_or_limits_of_memory(tmp_path, monkeypatch, method):
    notes = synthetic_notes(60)
    usual = train(tmp_path, "starter", notes, method=method).folder.id
    shuffled = notes.take(np.random.default_rng(0).permutation(len(notes)))
    monkeypatch.setattr(vocabulary, "CAPACITY", 100)
    monkeypatch.setattr(labelling, "MOST_TERMS", 300)
    in_batches = pa.Table.from_batches(shuffled.to_batches(max_chunksize=7))
    assert train(tmp_path, "starter", in_batches, method=method).folder.id == usual


@pytest.mark.parametrize(("documents", "mentions"), [(1, ["gout", "cold"]), (50, ["gout"])])
def test_enough_gold_moves_the_threshold_of_the_subspace_tagger(tmp_path, documents, mentions):
    terms = [*TABLE, ("D4", "cold", "T047"), ("X1", "cold", "T070")]
    text = "Has gout. It is cold."
    assert len(train(tmp_path, terms, NOTES).tag(text)) == 2
    gold = {"text": text, "mentions": [{"spans": [[4, 8]], "label": "disorder"}]}
    (tmp_path / "gold.jsonl").write_text("\n".join(json.dumps({"note_id": n, **gold}) for n in range(documents)))
    tuned = train(tmp_path, terms, NOTES, gold=str(tmp_path / "gold.jsonl"), tagger="subspace")
    assert [mention.text for mention in tuned.tag(text)] == mentions
