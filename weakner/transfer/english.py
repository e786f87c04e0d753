"""Annotated English notes as pairs: cut into sentences, or matched to a parallel corpus."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace

from weakner.formats.document import Document, GoldMention, shifted
from weakner.formats.sentences import sentences_of
from weakner.mention import Span
from weakner.text.engine import Engine
from weakner.transfer.pairs import ENGLISH, Pair

MOST_SENTENCES = 8
"""That one line of a parallel corpus may hold, to be found in the gold."""


def sentences(document: Document, engine: Engine, person_id: str | None = None) -> Iterator[Pair]:
    """The document's sentences with their mentions, ready to be translated."""
    for number, span in enumerate(_sentence_spans(document, engine), 1):
        text = document.text[span.begin : span.end]
        yield Pair(f"{document.note_id}:{number}", text, mentions=_inside(document, span), person_id=person_id)


def with_gold(pairs: Iterable[Pair], gold: Iterable[Document]) -> list[Pair]:
    """The pairs whose English stands in the gold, give or take spaces, with its mentions."""
    waiting: dict[str, list[Pair]] = {}
    for pair in pairs:
        waiting.setdefault(_squeezed(pair.source), []).append(pair)
    engine, found = Engine(ENGLISH), []
    for document in gold:
        spans = _sentence_spans(document, engine)
        runs = [
            Span(first.begin, last.end) for at, first in enumerate(spans) for last in spans[at : at + MOST_SENTENCES]
        ]
        for run in [Span(0, len(document.text)), *runs]:
            text = document.text[run.begin : run.end]
            for pair in waiting.pop(_squeezed(text), []):
                found.append(replace(pair, mentions=_respaced(_inside(document, run), text, pair.source)))
    return found


def _sentence_spans(document: Document, engine: Engine) -> list[Span]:
    """Sentences that a mention joins count as one."""
    spans: list[Span] = []
    for tokens in sentences_of(document.text, engine):
        begin, end = tokens[0].begin, tokens[-1].end
        if spans and any(m.spans[0].begin < spans[-1].end and begin < m.spans[-1].end for m in document.mentions):
            begin = spans.pop().begin
        spans.append(Span(begin, end))
    return spans


def _inside(document: Document, span: Span) -> tuple[GoldMention, ...]:
    """A mention that takes in the space around the span is cut to it."""
    return tuple(
        shifted(replace(mention, spans=tuple(_clipped(part, span) for part in mention.spans)), -span.begin)
        for mention in document.mentions
        if mention.spans[0].begin < span.end and span.begin < mention.spans[-1].end
    )


def _clipped(span: Span, to: Span) -> Span:
    return Span(max(span.begin, to.begin), min(span.end, to.end))


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _respaced(mentions: Iterable[GoldMention], old: str, new: str) -> tuple[GoldMention, ...]:
    before, after = ([at for at, letter in enumerate(text) if not letter.isspace()] for text in (old, new))

    def moved(span: Span) -> Span:
        first, stop = bisect_left(before, span.begin), bisect_left(before, span.end)
        return Span(after[min(first, len(after) - 1)], after[stop - 1] + 1)

    return tuple(replace(mention, spans=tuple(map(moved, mention.spans))) for mention in mentions)
