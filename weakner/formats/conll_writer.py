"""Writing CoNLL 2003's four fields: token, part of speech, chunk (unused) and IOB2 tag."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from weakner.formats.conll import DOCUMENT_START
from weakner.formats.document import Document
from weakner.formats.sentences import Token, sentences_of
from weakner.text.engine import Engine

# Readers trim control characters as they do spaces, and would then pass over a line with too few fields.
_VISIBLE = re.compile(r"[^\s\x00-\x20]+")


def lines(document: Document, engine: Engine) -> Iterator[str]:
    """The document's lines. Each fragment of a discontinuous mention starts with B, and of two that overlap the
    longer is kept."""
    edges = sorted({edge for mention in document.mentions for span in mention.spans for edge in span})
    sentences = [
        [piece for token in sentence for piece in _pieces(document.text, token, edges)]
        for sentence in sentences_of(document.text, engine)
    ]
    tags = iter(_tags([token.begin for sentence in sentences for token in sentence], document))
    yield f"{DOCUMENT_START} -X- -X- O"
    for number, sentence in enumerate(filter(None, sentences)):
        for position, (token, tag) in enumerate(zip(sentence, tags, strict=False)):
            if position == 0 and (number == 0 or not tag.startswith("I")):
                yield ""
            yield f"{document.text[token.begin : token.end]} {token.part_of_speech} O {tag}"
    yield ""


def _pieces(text: str, token: Token, edges: Sequence[int]) -> Iterator[Token]:
    """The token, cut where a mention starts or ends inside it."""
    inside = edges[bisect_right(edges, token.begin) : bisect_left(edges, token.end)]
    for begin, end in pairwise([token.begin, *inside, token.end]):
        yield from (Token(*piece.span(), token.part_of_speech) for piece in _VISIBLE.finditer(text, begin, end))


def _tags(token_begins: Sequence[int], document: Document) -> list[str]:
    tags = ["O"] * len(token_begins)
    fragments = [(span, "_".join(mention.label.split())) for mention in document.mentions for span in mention.spans]
    for (begin, end), label in sorted(fragments, key=lambda fragment: fragment[0][0] - fragment[0][1]):
        first, stop = bisect_left(token_begins, begin), bisect_left(token_begins, end)
        if set(tags[first:stop]) == {"O"}:
            tags[first:stop] = [f"B-{label}"] + [f"I-{label}"] * (stop - first - 1)
    return tags
