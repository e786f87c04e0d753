"""The compiled taggers against the libraries that fitted them, and against trying every path."""

from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import log_softmax, softmax

from weakner.demo import synthetic_notes
from weakner.sequence.context import ContextReader
from weakner.sequence.fitting import corpus, trainers
from weakner.sequence.fitting.examples import make_examples
from weakner.sequence.taggers import SequenceTagger, best_paths
from weakner.sequence.words import RARE, WordKnowledge
from weakner.store import part
from weakner.text.engine import Engine


@pytest.fixture(scope="module", params=["all tags", "two tags"])
def lesson(request, voted):
    engine, knowledge = Engine("en"), WordKnowledge(part("sequence.words", voted.arrays))
    reader = ContextReader(voted, "dictionary", engine.vocabulary, knowledge)
    batch = engine.analyse(synthetic_notes(6)["text"])
    tokens, hints = batch.tokens, reader.hints(batch)
    cues = reader.cues(batch, hints)
    # Every other mention is left out, so that the taggers are unsure.
    runs = corpus.encode(tokens, 0, len(tokens) - 1, corpus.token_mentions(hints.found[::2]), "disjoint")
    if request.param == "two tags":
        runs = [corpus.Run(first, tags.clip(max=1)) for first, tags in runs]
    examples = make_examples(tokens, cues, reader.facts.rows[: len(engine.vocabulary.forms)], runs, knowledge, 3)
    assert RARE in cues["identity"]

    def tagger(name, arrays):
        return SequenceTagger(name, arrays, engine.vocabulary, knowledge)

    return SimpleNamespace(examples=examples, read=(tokens, cues), tagger=tagger)


def test_the_crf_tags_as_crfsuite_does(lesson):
    crf = trainers.fit_crf(lesson.examples)
    theirs = [int(tag) for items, _ in trainers.crf_sequences(lesson.examples) for tag in crf.tag(items)]
    ours, _ = lesson.tagger("crf", trainers.export_crf(crf, lesson.examples)).tag(*lesson.read)
    assert ours.any()
    assert ours.tolist() == lesson.examples.tags[theirs].tolist()


def test_the_memm_gives_scikit_learns_probabilities(lesson):
    memm = trainers.fit_memm(lesson.examples)
    arrays = trainers.export_memm(memm, lesson.examples)
    scores = lesson.tagger("memm", arrays).scores(*lesson.read) + arrays["transitions"][lesson.examples.previous]
    assert softmax(scores, axis=1) == pytest.approx(memm.predict_proba(trainers.memm_inputs(lesson.examples)), abs=1e-4)


def test_the_network_gives_scikit_learns_probabilities(lesson, monkeypatch):
    monkeypatch.setattr(trainers, "FEWEST_UPDATES", 30)
    examples = lesson.examples
    network = trainers.fit_network(examples)
    features = examples.matrix[:, trainers.network_columns(examples)]
    theirs = network.predict_proba(trainers.network_inputs(examples, features, np.arange(len(examples.answers))))
    scores = lesson.tagger("neural", trainers.export_network(network, examples)).scores(*lesson.read)
    assert softmax(scores, axis=1) == pytest.approx(theirs, abs=1e-4)


@pytest.mark.parametrize("normalised", [False, True])
@pytest.mark.parametrize("seed", range(10))
def test_viterbi_finds_the_best_of_all_paths(normalised, seed):
    generator = np.random.default_rng(seed)
    scores, transitions = (generator.normal(0, 2, shape).astype(np.float32) for shape in ((8, 3), (4, 3)))
    sentences = np.array([0, 0, 0, 0, 1, 2, 2, 2, -1], np.int32)

    def worth(path, rows):
        steps = rows + transitions[[3, *path[:-1]]]
        return (log_softmax(steps, axis=1) if normalised else steps)[np.arange(len(path)), path].sum()

    expected = []
    for rows in np.split(scores, [4, 5]):
        expected += max(product(range(3), repeat=len(rows)), key=lambda path, rows=rows: worth(path, rows))
    assert best_paths(scores, transitions, sentences, normalised)[0].tolist() == expected
