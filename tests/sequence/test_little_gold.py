from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pyarrow as pa
import pytest

import weakner
from weakner.formats.gold import read_gold
from weakner.mention import Span
from weakner.sequence.fitting import corpus
from weakner.store import Folder
from weakner.training import tuning

# Words that the model may know of: the starter terminology has them, though not as disorders.
TWO_NOTES = [
    "Known [gout|a] and [liver|b]. The [CT|c] was bad. No asthma. The kidney is well, as is the other kidney. Anemia.",
    "Known [heart failure|a]. The [kidney|b] was bad. Her asthma is gone.",
]


@pytest.fixture(scope="module")
def tagged(train, write_gold):
    tagger = weakner.load(train(gold=write_gold(TWO_NOTES)).path)
    return lambda text: [mention.text for mention in tagger.tag(text)]


def test_a_phrase_that_the_gold_tags_once_is_recalled_elsewhere(tagged):
    assert tagged("We talked about his liver today.") == ["liver"]


def test_a_phrase_that_the_gold_mostly_leaves_alone_is_not(tagged):
    assert tagged("We talked about his kidney today.") == []


def test_a_term_is_dropped_when_two_documents_leave_it_alone_and_kept_when_one_does(tagged):
    assert tagged("History of asthma and anemia.") == ["anemia"]


def test_gold_whose_mentions_are_single_words_does_not_cut_longer_names(train, write_gold):
    model = train(gold=write_gold(["Known [gout|a]. " + "She is well and walks to work each day. " * 300]))
    assert [mention.text for mention in weakner.load(model.path).tag("Known heart failure.")] == ["heart failure"]


def test_silver_tops_up_only_the_tags_that_the_gold_is_short_of(monkeypatch):
    monkeypatch.setattr(corpus, "FEWEST_EXAMPLES", 2)
    gold, *silver = (
        corpus.Run(first, np.array(tags)) for first, tags in enumerate([[1, 1], [0, 1], [1, 2], [0], [1, 2], [1, 2]])
    )
    assert [run.first for run in corpus.topping_up([gold], silver, [0])] == [2, 4]


def test_a_class_with_too_little_silver_stays_with_the_subspace_tagger(train):
    model = train(pa.table({"text": ["Known heart failure and gout, and takes aspirin."]}), tagger="crf")
    assert model.manifest["sequence"]["labels"] == [0]


class Doubtful:
    """Finds "gout" at any bias, and "cold" unless the bias is -1 or lower."""

    def __init__(self, model):
        self.spans = [Span(0, 4), *[Span(5, 9)] * (model.manifest["biases"][0] > -1)]

    def tag_many(self, texts):
        return [[SimpleNamespace(spans=(span,), label="disorder") for span in self.spans] for _ in texts]


@pytest.mark.parametrize(("documents", "bias"), [(2, 0), (40, -1)])
def test_a_threshold_moves_only_on_enough_evidence(write_gold, monkeypatch, documents, bias):
    monkeypatch.setattr(tuning, "Tagger", Doubtful)
    gold = read_gold([write_gold(["[gout|a] cold"] * documents)])
    assert tuning.tuned_biases(Folder(Path(), {"classes": ["disorder"]}, {}), gold) == [bias]
