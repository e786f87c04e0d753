"""How far people agree with each other, and how reliable each of them is."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations, permutations
from typing import NamedTuple

from weakner.formats.document import GoldMention
from weakner.mention import Span
from weakner.review.corrections import Answers, Corrections

Choice = frozenset[tuple[tuple[Span, ...], str]]
"""The spans and labels that one person leaves in a stretch of text."""


class Agreement(NamedTuple):
    first: str
    second: str
    sentences: int
    f1: float
    """Strict F1 between the two people's mentions. Kappa needs a count of non-mentions, which spans do not have."""


def choice_of(mentions: Iterable[GoldMention]) -> Choice:
    return frozenset((mention.spans, mention.label) for mention in mentions)


def questions(answers: Answers, suggested: Iterable[GoldMention]) -> Iterator[Answers]:
    """A sentence cut into stretches of overlapping mentions, so that rival boundaries compete with each other."""
    stretches: list[Span] = []
    every = [*suggested, *(mention for mentions in answers.values() for mention in mentions)]
    for begin, end in sorted((mention.spans[0].begin, mention.spans[-1].end) for mention in every):
        if stretches and begin < stretches[-1].end:
            stretches[-1] = Span(stretches[-1].begin, max(end, stretches[-1].end))
        else:
            stretches.append(Span(begin, end))
    for begin, end in stretches:
        yield {person: tuple(m for m in found if begin <= m.spans[0].begin < end) for person, found in answers.items()}


def pairwise_agreement(corrections: Corrections) -> list[Agreement]:
    """For each two people who finished a task in common."""
    agreements = []
    for first, second in combinations(sorted(corrections.finished), 2):
        both = [answers for answers in corrections.answers.values() if first in answers and second in answers]
        pairs = [(choice_of(answers[first]), choice_of(answers[second])) for answers in both]
        marked, same = sum(len(a) + len(b) for a, b in pairs), sum(len(a & b) for a, b in pairs)
        if pairs:
            agreements.append(Agreement(first, second, len(pairs), 2 * same / marked if marked else 1.0))
    return agreements


def reliability(corrections: Corrections) -> dict[str, float]:
    """The mean of each person's share of controls caught and share of decisions that colleagues also made.

    The two count equally, since people who all accept every suggestion agree perfectly.
    """
    agreed, compared = Counter[str](), Counter[str]()
    for sentence, answers in corrections.answers.items():
        for question in questions(answers, sentence.mentions):
            for person, other in permutations(question, 2):
                agreed[person] += choice_of(question[person]) == choice_of(question[other])
                compared[person] += 1
    caught, controls = corrections.controls_caught, corrections.controls
    return {
        person: (_share(caught[person], controls[person]) + _share(agreed[person], compared[person])) / 2
        for person in sorted(corrections.finished)
    }


def _share(right: int, total: int) -> float:
    """Starting from one right and one wrong, so that little evidence gives about a half."""
    return (right + 1) / (total + 2)
