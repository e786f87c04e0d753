"""Merging several people's answers into gold, by a vote in which the more reliable count for more."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from weakner.formats.document import Document, GoldMention
from weakner.review.agreement import Choice, choice_of, questions
from weakner.review.corrections import Answers, Corrections


class Merged(NamedTuple):
    documents: list[Document]
    disputed: int
    """The number of sentences on which people differed."""


def merge(corrections: Corrections, reliability: Mapping[str, float]) -> Merged:
    """One document for each sentence that somebody checked."""
    documents, disputed = [], 0
    for sentence, answers in corrections.answers.items():
        votes = (_vote(question, reliability) for question in questions(answers, sentence.mentions))
        documents.append(replace(sentence, mentions=tuple(mention for vote in votes for mention in vote)))
        disputed += len(set(map(choice_of, answers.values()))) > 1
    return Merged(documents, disputed)


def _vote(question: Answers, reliability: Mapping[str, float]) -> tuple[GoldMention, ...]:
    support: dict[Choice, float] = defaultdict(float)
    for person, mentions in question.items():
        support[choice_of(mentions)] += reliability[person]
    # Of the people who made the winning choice, the most reliable also gives its attributes.
    return question[
        max(sorted(question), key=lambda person: (support[choice_of(question[person])], reliability[person]))
    ]
