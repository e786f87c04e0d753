"""Gold documents and automatically labelled (silver) notes as runs of tagged tokens."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from weakner.formats.document import Document
from weakner.sequence.context import Hints
from weakner.sequence.fitting.profiles import is_typical
from weakner.sequence.iob import ENCODERS, WHOLE, TokenMention, tag_of
from weakner.sequence.spans import covered
from weakner.sequence.words import IDENTITY, IN_TERMS, RARE
from weakner.text.batch import FUNCTION_WORD, Batch, Tag
from weakner.text.hashing import combine_all
from weakner.text.spans import new_spans

FEWEST_EXAMPLES = 50
"""Of a tag. One that the gold has less often would seldom be given, and one that it lacks never."""
HIDDEN_SHARE = 0.02
"""Of the silver mentions, this share are shown as though no dictionary had them, or the tagger would only copy."""


class Run(NamedTuple):
    """Consecutive tokens, all of known tags."""

    first: int
    tags: np.ndarray


def gold_mentions(batch: Batch, documents: Sequence[Document], classes: Sequence[str]) -> list[TokenMention]:
    """The documents are the batch's first notes. A mention takes in every token that it touches."""
    mentions = set()
    for note, document in enumerate(documents):
        start, stop = batch.token_starts[note : note + 2]
        notes = np.full(stop - start, note)
        begins, ends = (batch.code_points(notes, batch.tokens[edge][start:stop]) for edge in ("begin", "end"))
        for mention in document.mentions:
            touched = {
                int(start + token)
                for begin, end in mention.spans
                for token in range(ends.searchsorted(begin, side="right"), begins.searchsorted(end))
            }
            if touched and mention.label in classes:
                mentions.add(TokenMention(tuple(sorted(touched)), classes.index(mention.label)))
    return sorted(mentions)


def token_mentions(spans: np.ndarray) -> list[TokenMention]:
    return [
        TokenMention(tuple(sorted(set(range(first, stop)).difference(*(range(*hole) for hole in holes)))), label)
        for first, stop, holes, label in zip(
            *(spans[name].tolist() for name in ("first", "stop", "holes", "label")), strict=True
        )
    ]


def outlines(mentions: Sequence[TokenMention]) -> np.ndarray:
    """SPAN records from each mention's first token to its last. A discontinuous one has one hole, of all between."""
    rows = [(tokens[0], tokens[-1] + 1, label, len(tokens)) for tokens, label in mentions]
    first, stop, label, size = np.array(rows, int).reshape(-1, 4).T
    spans = new_spans(first, stop, label=label)
    spans["holes"][:, 0] = np.column_stack([first + 1, stop - 1]) * (size < stop - first)[:, None]
    return spans


def encode(tokens: np.ndarray, first: int, stop: int, mentions: Sequence[TokenMention], encoding: str) -> list[Run]:
    """The sentences from token `first` up to `stop`. Those that a mention straddles are one run."""
    opens = np.diff(tokens["sentence"], prepend=-2) != 0
    for mention in mentions:
        opens[mention.tokens[0] + 1 : mention.tokens[-1] + 1] = False
    starts = (first + np.flatnonzero(opens[first:stop])).tolist()
    grouped: list[list[TokenMention]] = [[] for _ in starts]
    for mention, run in zip(mentions, np.searchsorted(starts, [m.tokens[0] for m in mentions], "right"), strict=True):
        grouped[run - 1].append(TokenMention(tuple(t - starts[run - 1] for t in mention.tokens), mention.label))
    return [
        Run(start, tags)
        for (start, end), within in zip(pairwise([*starts, stop]), grouped, strict=True)
        for tags in ENCODERS[encoding](within, end - start)
    ]


def topping_up(gold: Sequence[Run], silver: Sequence[Run], labels: Sequence[int]) -> list[Run]:
    """The silver runs that it takes to have FEWEST_EXAMPLES of each class's B and I."""
    counts, chosen = Counter(tag for run in gold for tag in run.tags.tolist()), []
    wanted = {tag_of(label, WHOLE, inside) for label in labels for inside in (False, True)}
    for run in silver:
        if any(counts[tag] < FEWEST_EXAMPLES for tag in wanted.intersection(run.tags.tolist())):
            chosen.append(run)
            counts.update(run.tags.tolist())
    return chosen


def could_be_mentions(tokens: np.ndarray, facts: np.ndarray, judged: np.ndarray) -> np.ndarray:
    """Nouns and adjectives that are rare, or typical of a class, outside the spans that the method judged."""
    nominal = np.isin(tokens["tag"], (Tag.NOUN, Tag.PROPN, Tag.ADJ)) & (tokens["flags"] & FUNCTION_WORD == 0)
    nominal &= ~covered(judged, len(tokens))
    return nominal & ((facts[:, IDENTITY] == RARE) | is_typical(facts[:, IN_TERMS] - 1))[tokens["word"]]


def without_unknown_words(runs: Sequence[Run], doubtful: np.ndarray) -> Iterator[Run]:
    """Silver runs, cut at each doubtful word that has no label: it is still context, but it teaches no tag."""
    for first, tags in runs:
        unknown = np.flatnonzero(doubtful[first : first + len(tags)] & (tags == 0)).tolist()
        for before, after in pairwise([-1, *unknown, len(tags)]):
            if after > before + 1:
                yield Run(first + before + 1, tags[before + 1 : after])


def with_some_hidden(tokens: np.ndarray, hints: Hints, silver_start: int) -> Hints:
    """The hints, less a share of the silver mentions, chosen by hash."""
    found, listed = hints.found, hints.listed
    draws = combine_all(found["first"].astype(np.int64), tokens["key"][found["first"]]) % 100
    hidden = (found["first"] >= silver_start) & (draws < 100 * HIDDEN_SHARE)
    return Hints(found[~hidden], listed[~covered(found[hidden], len(tokens))[listed["first"]]])
