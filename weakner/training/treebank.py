"""Fitting and measuring the built-in part-of-speech tagger on CoNLL-U treebanks."""

import io
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import conllu
import numpy as np
from conllu.exceptions import ParseException
from scipy import sparse
from sklearn.svm import LinearSVC

from weakner.errors import WeaknerError
from weakner.formats.files import read_lines
from weakner.store import Arrays
from weakner.text.batch import Batch, Shape, Tag
from weakner.text.engine import Engine, read_words
from weakner.text.language import get_language
from weakner.text.pos import TAGS, WINDOW, WORD_FEATURES, word_features
from weakner.text.vocabulary import Vocabulary
from weakner.text.words import Words

SETTLED = 20
"""Treebanks disagree on common words, so the first one alone teaches a word that it has this often."""
NEIGHBOUR_FEATURES = 5
"""Of the words around, only the word, its shape and its shorter suffixes count."""
UNFINISHED = 3
"""One sentence in this many is taught without its full stop, or a line's bare last word would be tagged as one."""
SCALE = 40
"""Weights are stored as bytes, in fortieths."""
FEWEST_TAGS = 3
_UNPARSED = dict.fromkeys(("xpos", "feats", "head", "deps"), lambda line, column: None)
"""These columns are of no use here, and parsing them takes most of the time."""


@dataclass(frozen=True)
class Sentence:
    text: str
    starts: list[int]
    """The byte at which each word starts."""
    tags: list[int]
    """-1 for X, which is never predicted."""


def read_treebank(path: str, encoding: str = "utf-8") -> list[Sentence]:
    content = io.StringIO("\n".join(read_lines(Path(path), encoding, "--treebank-encoding")))
    sentences: list[Sentence] = []
    try:
        for words in filter(None, conllu.parse_incr(content, field_parsers=dict(_UNPARSED))):
            sentences.append(_sentence(words))
    except (ParseException, LookupError, TypeError):
        raise WeaknerError(
            f"{path}, sentence {len(sentences) + 1}, is not CoNLL-U. Expected a line for each word, with its number, "
            "form, lemma and tag separated by tabs."
        ) from None
    if not any(tag >= 0 for sentence in sentences for tag in sentence.tags):
        raise WeaknerError(f"{path} has no words with universal part-of-speech tags.")
    return sentences


def _sentence(words: conllu.TokenList) -> Sentence:
    text, starts, tags, merged_until = bytearray(), [], [], 0
    for position, word in enumerate(words):
        if isinstance(word["id"], int):
            if word["id"] <= merged_until:
                continue
            tag = word["upos"]
        elif word["id"][1] == "-":  # a contraction, such as "della", takes the tag of its first part
            parts = words[position + 1 : position + 2 + word["id"][2] - word["id"][0]]
            if "".join(part["form"] for part in parts) == word["form"]:
                for part in parts[:-1]:
                    part["misc"] = {"SpaceAfter": "No"}
                parts[-1]["misc"] = word.get("misc")
                continue
            merged_until, tag = word["id"][2], parts[0]["upos"]
        else:
            continue
        starts.append(len(text))
        tags.append(Tag[tag].value if tag in Tag.__members__ else -1)
        text += word["form"].encode() + (b"" if (word.get("misc") or {}).get("SpaceAfter") == "No" else b" ")
    return Sentence(text.decode(), starts, tags)


def _align(sentences: Sequence[Sentence], batch: Batch) -> tuple[np.ndarray, np.ndarray]:
    """For each word of the treebank, its tag and the token that stands for it: the first with a letter, if any."""
    starts = np.concatenate([batch.byte_starts[n] + np.array(s.starts, int) for n, s in enumerate(sentences)])
    tokens = np.minimum(np.searchsorted(batch.tokens["end"], starts, side="right"), len(batch.tokens) - 2)
    is_symbol = batch.tokens["shape"] == Shape.SYMBOL
    holds_next = batch.tokens["end"][tokens + 1] <= np.append(starts[1:], len(batch.data))
    tokens += is_symbol[tokens] & ~is_symbol[tokens + 1] & holds_next
    return np.concatenate([np.array(sentence.tags, int) for sentence in sentences]), tokens


def accuracy(language: str, weights: Arrays, sentences: Sequence[Sentence]) -> float:
    """The share of the treebank's words that are tagged right, from plain text and with the engine's own tokens."""
    batch = Engine(language, weights).analyse([sentence.text for sentence in sentences])
    tags, tokens = _align(sentences, batch)
    return float(np.mean(batch.tokens["tag"][tokens] == tags))


def fit_weights(language: str, treebanks: Sequence[Sequence[Sentence]]) -> Arrays:
    """Weights in the form that `pos.read_weights` describes."""
    vocabulary = Vocabulary(get_language(language))
    sentences = [sentence for treebank in treebanks for sentence in treebank]
    sentences[::UNFINISHED] = map(_without_last_mark, sentences[::UNFINISHED])
    batch = read_words([sentence.text for sentence in sentences], vocabulary)
    tags, tokens = _align(sentences, batch)
    tokens, first_word = np.unique(tokens, return_index=True)
    tags, words = tags[first_word], batch.tokens["word"][tokens]
    features = word_features(Words(vocabulary.language, vocabulary.forms))

    in_first = tokens < batch.token_starts[len(treebanks[0])]
    times_taught = Counter(features[words[in_first], 0].tolist())
    unsettled = np.array([times_taught[word] < SETTLED for word in features[:, 0].tolist()])
    taught = (tags >= 0) & (in_first | unsettled[words])
    if len(np.unique(tags[taught])) < FEWEST_TAGS:
        raise WeaknerError(
            f"The treebanks have fewer than {FEWEST_TAGS} parts of speech, which is too few to learn from."
        )

    names, counts = np.unique(features[batch.tokens["word"]], return_counts=True)
    names = names[(counts > 1) & (names != 0)]
    matrix = _window_matrix(
        batch, tokens[taught], np.where(np.isin(features, names), np.searchsorted(names, features), -1)
    )
    matrix.resize(matrix.shape[0], (len(names) + 1) * WINDOW)
    model = LinearSVC(C=0.1, tol=0.01, dual=True, random_state=0).fit(matrix, tags[taught])

    scores = np.zeros((len(names) + 1, WINDOW, TAGS))
    scores[:, :, model.classes_] = model.coef_.T.reshape(len(names) + 1, WINDOW, -1)
    intercepts = np.full(TAGS, -100.0)
    intercepts[model.classes_] = model.intercept_
    weights = np.clip(np.round(scores * SCALE), -127, 127)
    # Every word has exactly one shape, so the shapes' weights carry the intercepts.
    shapes = 1 + np.flatnonzero(np.isin(names, features[:, 1]))
    weights[shapes, WINDOW // 2] = np.clip(weights[shapes, WINDOW // 2] + np.round(intercepts * SCALE), -127, 127)
    return {"features": names, "weights": weights[1:].astype(np.int8), "edge": weights[0].astype(np.int16)}


def _without_last_mark(sentence: Sentence) -> Sentence:
    if len(sentence.tags) < 2 or sentence.tags[-1] != Tag.PUNCT:
        return sentence
    return Sentence(sentence.text.encode()[: sentence.starts[-1]].decode(), sentence.starts[:-1], sentence.tags[:-1])


def _window_matrix(batch: Batch, centres: np.ndarray, feature_numbers: np.ndarray) -> sparse.csr_matrix:
    """One-hot rows; the column of feature `f` at a position is `(f + 1) * WINDOW + position`, the edge being -1."""
    rows, columns = [], []
    for position in range(WINDOW):
        neighbours = batch.tokens[np.clip(centres + position - WINDOW // 2, -1, len(batch.tokens) - 1)]
        inside = neighbours["sentence"] == batch.tokens["sentence"][centres]
        used = WORD_FEATURES if position == WINDOW // 2 else NEIGHBOUR_FEATURES
        numbers = feature_numbers[neighbours["word"], :used]
        row, column = np.nonzero((numbers >= 0) & inside[:, None])
        rows += [row, np.flatnonzero(~inside)]
        columns += [(numbers[row, column] + 1) * WINDOW + position, np.full(np.sum(~inside), position)]
    row, column = np.concatenate(rows).astype(np.int32), np.concatenate(columns).astype(np.int32)
    return sparse.csr_matrix((np.ones(len(row)), (row, column)))
