"""Choosing the phrases that a model remembers from the gold."""

import numpy as np

from weakner import ragged
from weakner.sequence.spans import covered, extents, is_continuous, phrases_of
from weakner.sequence.words import RARE
from weakner.terminology.matching import TermMatcher, own_keys
from weakner.text.batch import Batch
from weakner.text.trie import build_trie
from weakner.text.vocabulary import Vocabulary

FEWEST_REJECTIONS = 2
"""In documents, since one may pass a name over for reasons of its own."""


def fit_memory(
    batch: Batch, vocabulary: Vocabulary, cues: np.ndarray, mentions: np.ndarray, found: np.ndarray, border: int
) -> dict[str, np.ndarray]:
    """The gold is the tokens before `border`. A phrase with a rare word is never kept."""
    is_tagged, is_rare = covered(mentions, len(cues)), cues["identity"] == RARE
    names = mentions[is_continuous(mentions) & (_count(is_rare, mentions) == 0)]
    unwanted = found[(found["first"] < border) & (_count(is_tagged | is_rare, found) == 0)]
    phrases, _ = np.unique([phrases_of(batch.tokens, unwanted), batch.note_of(unwanted["first"])], axis=1)
    phrases, documents = np.unique(phrases, return_counts=True)
    rejected = np.setdiff1d(phrases[documents >= FEWEST_REJECTIONS], phrases_of(batch.tokens, names))

    keys, starts = _keys(batch.tokens, vocabulary, names)
    matches = TermMatcher(vocabulary, build_trie(keys, starts, np.arange(len(names)))).all(batch.tokens)
    matches = matches[matches["first"] < border]
    is_inside = _count(is_tagged, matches) == matches["stop"] - matches["first"]
    is_exact = np.isin(extents(matches), extents(names))
    names = names[np.bincount(matches["value"], 1.0 * is_exact - ~is_inside, len(names)) > 0]
    return {"trie": build_trie(*_keys(batch.tokens, vocabulary, names), names["label"]), "rejected": rejected}


def _count(flags: np.ndarray, spans: np.ndarray) -> np.ndarray:
    """Of each span's tokens, how many are flagged."""
    before = ragged.starts_of(flags)
    return before[spans["stop"]] - before[spans["first"]]


def _keys(tokens: np.ndarray, vocabulary: Vocabulary, spans: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """As the lexicon has terms: an acronym on its own keeps its case."""
    lengths = spans["stop"] - spans["first"]
    starts = ragged.starts_of(lengths)
    owners = ragged.owners(starts)
    words = tokens[spans["first"][owners] + ragged.ranks(owners)]
    return np.where(lengths[owners] == 1, vocabulary.table(own_keys).rows[words["word"]], words["key"]), starts
