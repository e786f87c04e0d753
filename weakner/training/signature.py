"""`--method signature`: each class's mean signature, from the occurrences of its terms."""

import numpy as np

from weakner import ragged
from weakner.tagging.signature import cosines, signature_words
from weakner.text.hashing import build_index, find_all
from weakner.text.vocabulary import Vocabulary
from weakner.training.examples import read_examples
from weakner.training.task import Fitted, Task
from weakner.training.thresholds import best_threshold


def fit_signature(task: Task) -> Fitted:
    index, idf = build_index(task.shareable_words), _inverse_frequencies(task)
    example, word, weight = _signatures(task, index)
    weight *= idf[word]
    rows = task.labels.rows_of(task.labels.examples)
    share = 1 / np.bincount(rows)[rows]  # a term counts once, however many examples it has

    def means(of: np.ndarray) -> np.ndarray:
        sums = [
            np.bincount(word % len(idf), weight * (share * of * seed[rows])[example], len(idf))
            for seed in task.seen_in.T
        ]
        for total in sums:
            total[-1] = 0
        return np.stack([total / (np.linalg.norm(total) or 1) for total in sums], axis=1).astype(np.float32)

    # The thresholds come from terms that are held out of the means.
    held_out = (rows % 2 == 0) & (task.seen_terms[rows] >= 0)
    similarity = cosines(example, weight, means(~held_out)[word], len(rows))[held_out]
    fitted = Fitted.with_listed_terms(task)
    fitted.manifest["thresholds"] = [
        best_threshold(scores, in_class)
        for scores, in_class in zip(similarity.T, task.seen_in[rows[held_out]].T, strict=True)
    ]
    fitted.arrays = {"signature.index": index, "signature.idf": idf, "signature.means": means(np.ones(len(rows)))}
    return fitted


def _signatures(task: Task, index: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    vocabulary = Vocabulary(task.language)
    rows = vocabulary.table(lambda words: find_all(index, words.keys))
    parts, done = [], 0
    for some in read_examples(task.labels.examples, vocabulary):
        span, token, weight = signature_words(some.tokens, some.first, some.stop)
        parts.append((done + span, rows.rows[some.tokens["word"][token]], weight))
        done += len(some.first)
    example, word, weight = map(np.concatenate, zip(*parts, strict=True))
    return example, word, weight


def _inverse_frequencies(task: Task) -> np.ndarray:
    """By shareable word, and last for any other. A word's notes are those of the terms that hold it."""
    words, notes = task.shareable_words, task.labels.terms["notes"].to_numpy()
    listed, unlisted = task.seen_terms >= 0, task.shareable & (task.seen_terms < 0)
    keys, starts = task.lexicon.keys_of(task.seen_terms[listed])
    keys = np.concatenate([keys, task.labels.terms["term_id"].to_numpy()[unlisted]])
    counts = np.concatenate([notes[listed][ragged.owners(starts)], notes[unlisted]])
    frequency = np.bincount(np.searchsorted(words, keys), counts, len(words) + 1)
    return np.log((frequency.max() + 1) / (frequency + 1)).astype(np.float32)
