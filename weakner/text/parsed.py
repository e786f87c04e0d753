"""Lays Spark NLP's analysis over the engine's own tokens, so that terms, cues and offsets work as they always do."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from weakner.errors import WeaknerError
from weakner.text.batch import Batch, Gap, Shape, Tag

ANALYSIS = pa.struct(
    [
        ("sentences", pa.list_(pa.int32())),  # where each begins
        ("begins", pa.list_(pa.int32())),
        ("ends", pa.list_(pa.int32())),
        ("tags", pa.list_(pa.string())),
        ("heads", pa.list_(pa.int32())),  # where each word's head begins, -1 for a root; null without a parser
    ]
)
"""One note's analysis, in Spark NLP's offsets: UTF-16 units, with inclusive ends."""
LONGEST_ANALYSED_NOTE = 100_000
"""In code points. Spark NLP's time grows with the square of a note's length, so a longer note gets no analysis."""
MOST_WORDS_IN_TOKEN = 3
"""A prefix, its hyphen and a word."""

PENN_TAGS = {
    Tag.NOUN: "NN NNS FW GW ADD",
    Tag.PROPN: "NNP NNPS",
    Tag.ADJ: "JJ JJR JJS AFX",
    Tag.NUM: "CD LS",
    Tag.VERB: "VB VBD VBG VBN VBP VBZ",
    Tag.ADV: "RB RBR RBS WRB",
    Tag.DET: "DT PDT WDT",
    Tag.PRON: "PRP PRP$ WP WP$ EX",
    Tag.ADP: "IN RP",
    Tag.AUX: "MD",
    Tag.CCONJ: "CC",
    Tag.PART: "TO POS",
    Tag.INTJ: "UH",
    Tag.SYM: "$ #",
    Tag.PUNCT: ". , : ( ) `` '' \" -LRB- -RRB- HYPH NFP",
}
TAG_NAMES = {name: tag for tag, names in PENN_TAGS.items() for name in names.split()}
TAG_NAMES |= {**Tag.__members__, "CONJ": Tag.CCONJ, "X": Tag.NOUN}
_TAGS = np.array(list(TAG_NAMES.values()), np.uint8)


def nothing_analysed() -> pa.Array:
    """For one text, which then keeps the built-in engine's tags."""
    return pa.array([{field.name: [] for field in ANALYSIS}], ANALYSIS)


def with_analyses(batch: Batch, analyses: pa.Array) -> Batch:
    """The batch with these sentences, tags and heads. A token that no analysed word covers keeps its own tag."""
    if analyses.null_count:
        raise WeaknerError(f"The sparknlp engine takes notes of up to {LONGEST_ANALYSED_NOTE:,} characters.")
    tokens, (token_begins, token_ends) = batch.tokens[:-1], _token_places(batch)
    _number_sentences(tokens, token_begins, _places(analyses.field("sentences")))

    # A token that holds several analysed words, as "gastro-esofageo" does, goes by the last.
    begins, ends = _places(analyses.field("begins")), _places(analyses.field("ends"))
    words = np.searchsorted(begins, token_ends, side="right") - 1
    covered = np.flatnonzero(token_ends <= np.append(ends, -1)[words])
    words = words[covered]
    main_tokens = _main_tokens(tokens, covered, words, np.searchsorted(token_begins, begins, side="right") - 1)

    written = analyses.field("tags").flatten().cast(pa.string())
    names = pc.index_in(written, pa.array(list(TAG_NAMES))).fill_null(-1).to_numpy()[words]
    is_part = (tokens["shape"][covered] == Shape.SYMBOL) & (main_tokens[words] != covered)
    tagged = (names >= 0) & ~is_part
    tokens["tag"][covered[tagged]] = _TAGS[names[tagged]]

    if analyses.field("heads").null_count:
        return batch
    head_places = _places(analyses.field("heads"))
    head_words = np.where(head_places < 0, -1, np.searchsorted(begins, head_places))
    heads = np.full(len(batch.tokens), -1, np.int32)
    heads[covered] = _head_tokens(covered, words, head_words, main_tokens)
    heads[batch.tokens["sentence"][heads] != batch.tokens["sentence"]] = -1
    return replace(batch, heads=heads)


def _places(offsets: pa.Array) -> np.ndarray:
    """Offsets into each note as one ascending series, with the note in the high bits. -1 stays -1."""
    notes = np.repeat(np.arange(len(offsets), dtype=np.int64), pc.list_value_length(offsets).to_numpy())
    return notes << 32 | offsets.flatten().to_numpy()


def _token_places(batch: Batch) -> tuple[np.ndarray, np.ndarray]:
    """Each token's first and last unit, in the series of `_places`."""
    units = np.zeros(len(batch.data) + 1, np.int64)
    np.cumsum((batch.data & 0xC0 != 0x80).astype(np.uint8) + (batch.data >= 0xF0), out=units[1:])
    notes = np.repeat(np.arange(len(batch), dtype=np.int64), np.diff(batch.token_starts))
    origins = (notes << 32) - units[batch.byte_starts[notes]]
    return origins + units[batch.tokens["begin"][:-1]], origins + units[batch.tokens["end"][:-1]] - 1


def _number_sentences(tokens: np.ndarray, places: np.ndarray, starts: np.ndarray) -> None:
    """Spark NLP reads on through headings and list items, so a line that ends a sentence still does."""
    analysed = np.diff(np.searchsorted(starts, places, side="right"), prepend=-1) != 0
    by_layout = (np.diff(tokens["sentence"], prepend=-1) != 0) & (tokens["gap"] >= Gap.LINE)
    tokens["sentence"] = np.cumsum(analysed | by_layout) - 1


def _main_tokens(tokens: np.ndarray, covered: np.ndarray, words: np.ndarray, holders: np.ndarray) -> np.ndarray:
    """The token that stands for each word: its last that is no symbol, or the one it begins in. Then -1, the root."""
    main_tokens = np.append(holders, -1)
    spelt = tokens["shape"][covered] != Shape.SYMBOL
    main_tokens[words[spelt]] = covered[spelt]
    return main_tokens


def _head_tokens(covered: np.ndarray, words: np.ndarray, head_words: np.ndarray, main_tokens: np.ndarray) -> np.ndarray:
    """A word's main token hangs from the nearest word above it in another token, and its other tokens from that one."""
    above = head_words[words]
    for _ in range(MOST_WORDS_IN_TOKEN - 1):
        above = np.where(main_tokens[above] == covered, head_words[above], above)
    return np.where(main_tokens[words] == covered, main_tokens[above], main_tokens[words])
