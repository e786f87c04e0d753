import numpy as np
import pyarrow as pa
import pytest

import weakner
from weakner.demo import synthetic_notes
from weakner.errors import WeaknerError
from weakner.sequence.fitting.embeddings import cluster_words
from weakner.sequence.words import IDENTITY, SLOTS, SPELLING, WordKnowledge, slot_features
from weakner.store import part
from weakner.text.language import get_language
from weakner.text.words import Words
from weakner.training.summary import model_facts


def found(model, text):
    return [(mention.text, mention.label) for mention in weakner.load(model.path).tag(text)]


def test_gold_overrules_the_terminology(voted):
    assert found(voted, "He reports the wobbles and no malaise.") == [("wobbles", "disorder")]


def test_fragments_are_joined_in_a_coordination_that_the_gold_lacks(voted):
    mentions = weakner.load(voted.path).tag("She has ocular and renal damage.")
    assert [list(map(tuple, mention.spans)) for mention in mentions] == [[(8, 14), (25, 31)], [(19, 31)]]


def test_a_class_that_the_gold_lacks_stays_with_the_subspace_tagger(voted):
    assert found(voted, "Started on metformin.") == [("metformin", "chemical")]
    assert model_facts(voted)["tagger"].endswith("by majority; disorder learnt from 29 gold documents")


def test_mentions_are_linked_and_qualified(voted):
    [mention] = weakner.load(voted.path).tag("No history of gout.")
    assert (mention.text, mention.negated, mention.evidence) == ("gout", True, "sequence_tagger")
    assert mention.concept_name.lower() == "gout"


def test_a_note_is_tagged_alike_in_any_batch(voted):
    texts = [*synthetic_notes(30, seed=1)["text"].to_pylist(), "", None, "(", "gout"]
    together = weakner.load(voted.path).tag_many(texts)
    tagger = weakner.load(voted.path)
    assert together == [tagger.tag(text) for text in texts[::-1]][::-1]
    assert sum(map(len, together)) > len(texts)


def test_the_same_notes_in_another_order_give_the_same_model(voted, train, gold):
    again = train(synthetic_notes(40)[::-1], tagger="vote", gold=gold)
    assert again.id == voted.id


def test_one_gold_document_does_not_undo_the_automatic_labels(train, write_gold):
    gold, text = write_gold(["He reports the [wobbles|a] and has been well since."]), "Known heart failure and asthma."
    assert [name for name, _ in found(train(gold=gold), text)] == ["heart failure", "asthma"]
    assert found(train(gold=gold, automatic_labels=False), text) == []


def test_the_subspace_tagger_takes_gold_without_becoming_a_sequence_tagger(train, gold):
    assert train(tagger="subspace", gold=gold).manifest["detector"] == "default"


def test_silver_alone_is_enough(train):
    model = train(tagger="memm", iob="repeat", clusters="dbscan")
    assert found(model, "Started metformin for heart failure.") == [
        ("metformin", "chemical"),
        ("heart failure", "disorder"),
    ]


@pytest.mark.parametrize(("patients", "kept"), [(9, False), (10, True)])
def test_a_word_of_the_notes_and_gold_enters_the_model_only_with_ten_patients(train, gold, patients, kept):
    notes = synthetic_notes(20).to_pydict()
    planted = [f"Day {day}. Mr Quillwyrth has gout." for day in range(30)]
    people = [str(person) for person in notes["person_id"]] + [f"p{day % patients}" for day in range(30)]
    model = train(pa.table({"text": notes["text"] + planted, "person_id": people}), tagger="memm", gold=gold)

    name, arrays = Words(get_language("en"), ["Quillwyrth"]), part("sequence", model.arrays)
    facts = WordKnowledge(part("words", arrays)).facts(name)
    facts[:, IDENTITY] = name.keys
    own = slot_features(facts)[0]
    telling = own[(SLOTS[:, 0] == 0) & np.isin(SLOTS[:, 1], (IDENTITY, SPELLING, SPELLING + 5))]
    assert np.isin(telling, arrays["memm.features"]).tolist() == [kept] * 3
    assert (name.keys[0] in arrays["words.keys"], name.keys[0] in arrays["words.vector_keys"]) == (kept, kept)


def test_no_array_of_a_model_depends_on_a_rare_name_in_the_gold(train, write_gold):
    def with_name(name):
        marked = f"Mr {name} has [{name} disease|a], and [renal|b] and [{name}|c] [damage|bc]. {name} syndrome is out."
        return train(synthetic_notes(12), gold=write_gold([f"{day}. {marked}" for day in range(12)]))

    # Alike at both ends, from which the part of speech is guessed.
    assert with_name("Quillabwyrth").id == with_name("Quillocwyrth").id


@pytest.mark.parametrize("method", ["kmeans", "dbscan"])
def test_close_words_share_a_cluster_and_distant_ones_do_not(method):
    vectors = np.repeat(np.eye(3), 25, axis=0) + np.random.default_rng(0).normal(0, 0.01, (75, 3))
    groups = [set(group) - {0} for group in cluster_words(vectors, method)[:, 0].reshape(3, 25)]
    assert sum(map(len, groups)) == len(set.union(*groups)) >= 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tagger": "subspace", "method": "paper"}, "does not learn from --gold"),
        ({"classes": ("chemical",)}, "--gold-labels OLD=NEW"),
        ({"classes": ("time",)}, "other than time"),
        ({"classes": ("time",), "tagger": "subspace"}, "other than time"),
        ({"tagger": "crf", "gold": (), "automatic_labels": False}, "needs --gold"),
    ],
)
def test_options_that_do_not_go_together(train, gold, options, message):
    with pytest.raises(WeaknerError, match=message):
        train(synthetic_notes(4), **{"gold": gold} | options)
