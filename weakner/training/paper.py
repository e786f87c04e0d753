"""`--method paper`: steps 1 to 6 of Ghiasvand & Kate, for each class."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from weakner import ragged
from weakner.store import nested
from weakner.tagging.features import UNTYPED, FeatureExtractor
from weakner.tagging.forest import Forest
from weakner.terminology.classes import EntityClass
from weakner.terminology.containment import holds_one_of
from weakner.text.engine import Engine, as_strings, slices
from weakner.text.hashing import build_index, find_all
from weakner.training.examples import read_examples
from weakner.training.subspace import fit_forest
from weakner.training.task import Fitted, Task

BOUNDARY_THRESHOLDS = {"disorder": 0.7, "problem": 0.6, "test": 0.6, "treatment": 0.2}
"""The paper's. Any other class gets one half."""
CONFIDENT = 0.9
MOST_ROUNDS = 10
MOST_EXAMPLES = 12_000
"""Of each of the two kinds, for each classifier."""


def fit_paper(task: Task) -> Fitted:
    fitted = Fitted.with_listed_terms(task)
    engine = Engine(task.lexicon.language, task.lexicon.pos_weights)
    known_words = feature_words(task)
    extractor = FeatureExtractor(engine.vocabulary, known_words)
    fitted.arrays |= nested("features", known_words)
    found = read_examples(task.labels.examples, engine.vocabulary)
    contexts = np.vstack([extractor.around(some.tokens, some.first, some.stop) for some in found])
    rounds = {}
    for label, entity_class in enumerate(task.classes):
        forest, rounds[entity_class.name] = _self_train(task, entity_class, contexts)
        fitted.arrays |= nested(f"context{label}", forest)
        if task.uses("boundaries"):
            fitted.arrays |= nested(f"boundary{label}", _fit_boundaries(task, entity_class, engine, extractor))
    fitted.manifest = {
        "thresholds": [0.5] * len(task.classes),
        "boundary_thresholds": [BOUNDARY_THRESHOLDS.get(entity_class.name, 0.5) for entity_class in task.classes],
        "rounds": rounds,
    }
    return fitted


def feature_words(task: Task) -> dict[str, np.ndarray]:
    """A FeatureExtractor's arrays. A word's type is the one that its entries give most often."""
    lexicon, index = task.lexicon, build_index(task.shareable_words)
    types = np.zeros(len(task.shareable_words), np.int16)
    types[find_all(index, lexicon.word_keys)] = UNTYPED
    entries = lexicon.entries[(lexicon.term_lengths == 1)[lexicon.entries["term"]]]
    pairs, counts = np.unique((entries["term"].astype(np.int64) << 16) | entries["type"], return_counts=True)
    pairs = pairs[np.lexsort((-counts, pairs >> 16))]
    pairs = pairs[ragged.is_first(pairs >> 16)]
    types[find_all(index, lexicon.term_hashes[pairs >> 16])] = UNTYPED + 1 + (pairs & 0xFFFF)
    return {"index": index, "types": types}


def _automatic_labels(task: Task, entity_class: EntityClass) -> tuple[np.ndarray, np.ndarray]:
    """Step 1, by term: whether any of its types is in the class, and whether any is outside."""
    inside = task.lexicon.entries_of_types(entity_class.types)
    return task.lexicon.any_entry(inside), task.lexicon.any_entry(~inside)


def _self_train(task: Task, entity_class: EntityClass, contexts: np.ndarray) -> tuple[dict[str, np.ndarray], list[Any]]:
    """Steps 3 and 4: fit, add the ambiguous examples that it is confident of, and repeat until there are none."""
    examples = task.labels.examples
    terms = task.seen_terms[task.labels.rows_of(examples)]
    inside, outside = (has[terms] & (terms >= 0) for has in _automatic_labels(task, entity_class))
    # Every term's first example comes before any term's second, so that frequent terms cannot swamp the sample.
    order = np.lexsort((examples["hash"].to_numpy(), examples["position"].to_numpy()))
    positives, negatives, ambiguous = (
        order[kind[order]][:MOST_EXAMPLES] for kind in (inside & ~outside, outside & ~inside, inside & outside)
    )
    if not len(positives):  # drugs in UMLS nearly all have a second, chemical type
        positives, ambiguous = ambiguous, positives
    rounds = []
    for _ in range(MOST_ROUNDS):
        rows = np.concatenate([positives, negatives])
        forest = fit_forest(contexts[rows], np.arange(len(rows)) < len(positives))
        confident = Forest(forest).probabilities(contexts[ambiguous]) >= CONFIDENT
        rounds.append({"positives": len(positives), "negatives": len(negatives), "added": int(confident.sum())})
        if not confident.any():
            break
        positives, ambiguous = np.concatenate([positives, ambiguous[confident]]), ambiguous[~confident]
    return forest, rounds


def _fit_boundaries(
    task: Task, entity_class: EntityClass, engine: Engine, extractor: FeatureExtractor
) -> dict[str, np.ndarray]:
    """Step 6: terms that hold a shorter term of the class are positive if they are in it too, and else negative."""
    inside, _ = _automatic_labels(task, entity_class)
    holders = holds_one_of(task.lexicon, inside)
    terms = np.flatnonzero(holders)[: 4 * MOST_EXAMPLES]  # terms are in the order of their hashes, so this is a sample
    if not len(terms):
        return {}

    def features() -> Iterator[np.ndarray]:
        texts = as_strings(task.lexicon.strings("terms").take(terms))
        for piece in slices(texts):
            batch = engine.analyse(texts[piece])
            yield extractor.inside(batch.tokens, batch.token_starts[:-1], batch.token_starts[1:])

    return fit_forest(np.vstack([*features()]), inside[terms])
