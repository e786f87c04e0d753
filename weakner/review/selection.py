"""Choosing the sentences most worth checking: those with doubtful mentions of terms not yet chosen."""

import heapq
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from weakner.formats.document import Document, GoldMention, shifted
from weakner.formats.sentences import sentences_of
from weakner.mention import Mention
from weakner.text.engine import Engine

LONGEST_SENTENCE = 400
LEAST_DOUBT = 0.05
"""Even a sure mention is worth something, so that a model without scores still yields varied sentences."""


class TaggedNote(NamedTuple):
    note_id: str
    text: str
    mentions: Sequence[Mention]


class _Candidate(NamedTuple):
    sentence: Document
    doubts: dict[str, float]
    """By term."""

    def worth(self, times_chosen: Counter[str]) -> float:
        total = sum(doubt / (1 + times_chosen[term]) ** 2 for term, doubt in self.doubts.items())
        return total / (len(self.doubts) + 1)  # nearly a mean, or long lists would crowd out everything else


def choose_sentences(notes: Iterable[TaggedNote], count: int, engine: Engine) -> list[Document]:
    """Up to `count` distinct sentences, best first. An id is the note's, then `@` and the sentence's offset."""
    in_order = sorted(notes, key=lambda note: note.note_id)
    candidates = list({found.sentence.text: found for note in in_order for found in _candidates(note, engine)}.values())
    times_chosen: Counter[str] = Counter()
    queue = sorted((-candidate.worth(times_chosen), number) for number, candidate in enumerate(candidates))
    chosen: list[Document] = []
    while queue and len(chosen) < count:
        # Worth only falls, so a candidate whose worth is still what the queue says is the best one.
        queued, number = heapq.heappop(queue)
        current = -candidates[number].worth(times_chosen)
        if current > queued:
            heapq.heappush(queue, (current, number))
        else:
            chosen.append(candidates[number].sentence)
            times_chosen.update(candidates[number].doubts.keys())
    return chosen


def _candidates(note: TaggedNote, engine: Engine) -> Iterator[_Candidate]:
    bounds = [(tokens[0].begin, tokens[-1].end) for tokens in sentences_of(note.text, engine)]
    begins = [begin for begin, _ in bounds]
    by_sentence = defaultdict(list)
    for mention in note.mentions:
        for number in range(bisect_right(begins, mention.begin) - 1, bisect_right(begins, mention.end - 1)):
            by_sentence[number].append(mention)
    for number, mentions in by_sentence.items():
        begin, end = bounds[number]
        if end - begin <= LONGEST_SENTENCE and all(begin <= m.begin and m.end <= end for m in mentions):
            # Only spans and labels are put to people, so no unchecked id or assertion can reach the gold.
            suggested = tuple(shifted(GoldMention(tuple(m.spans), m.label or ""), -begin) for m in mentions)
            text = note.text[begin:end].replace("\r", " ").replace("\n", " ")
            doubts = {mention.text.casefold(): _doubt(mention) for mention in mentions}
            yield _Candidate(Document(f"{note.note_id}@{begin}", text, suggested), doubts)


def _doubt(mention: Mention) -> float:
    return LEAST_DOUBT if mention.score is None else max(LEAST_DOUBT, 1 - 2 * abs(mention.score - 0.5))
