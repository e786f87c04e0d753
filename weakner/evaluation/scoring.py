"""Precision, recall and F1 against gold: strict, relaxed and proportional."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

import numpy as np

from weakner.evaluation.matching import Pair, exact_pairs, length, overlap_pairs, shared
from weakner.evaluation.mistakes import Mistake, mistakes_in
from weakner.formats.document import Document, GoldMention
from weakner.formats.gold import common_classes
from weakner.mention import Mention

Measure = Literal["strict", "relaxed", "proportional"]
MEASURES: tuple[Measure, ...] = get_args(Measure)
SCORED_TIME_TYPES = (None, "DATE", "TIME", "DURATION", "SET")


class Tally(NamedTuple):
    """One label's counts in one document. They add up over labels and documents."""

    gold: float
    predicted: float
    exact: float
    overlapping: float
    share_of_predicted: float
    share_of_gold: float
    linkable: float
    """Exact matches whose gold has a concept id."""
    linked: float
    rightly_linked: float


class Score(NamedTuple):
    """Fractions from 0 to 1."""

    precision: float
    recall: float
    f1: float


class Linking(NamedTuple):
    """Over the exactly matched mentions whose gold has a concept id."""

    mentions: int
    coverage: float
    """The share that were given an id."""
    accuracy: float
    """The share of those ids that are right."""


@dataclass(frozen=True)
class Scores:
    """Wherever a method takes a label, None means all of them pooled (the micro average)."""

    labels: tuple[str, ...]
    counts: np.ndarray
    """By document, label and field of `Tally`."""
    mistakes: tuple[Mistake, ...]

    def total(self, label: str | None = None) -> Tally:
        return Tally(*self._by_document(label).sum(axis=0).tolist())

    def of(self, measure: Measure = "strict", label: str | None = None) -> Score:
        return _score(self.total(label), measure)

    def interval(self, measure: Measure = "strict", label: str | None = None, draws: int = 1000) -> tuple[float, float]:
        """A 95% bootstrap interval for F1, from resampling documents."""
        counts, random = self._by_document(label), np.random.default_rng(0)
        totals = (counts[random.integers(len(counts), size=len(counts))].sum(axis=0) for _ in range(draws))
        low, high = np.quantile([_score(Tally(*total), measure).f1 for total in totals], [0.025, 0.975])
        return float(low), float(high)

    def linking(self, label: str | None = None) -> Linking:
        total = self.total(label)
        return Linking(
            int(total.linkable), _ratio(total.linked, total.linkable), _ratio(total.rightly_linked, total.linked)
        )

    def mistakes_by_kind(self, label: str | None = None) -> dict[str, int]:
        return dict(Counter(m.kind for m in self.mistakes if label in (None, m.label)).most_common())

    def as_dict(self) -> dict[str, Any]:
        """The pooled figures, with each label's under `labels`. It holds no note text."""
        by_label = {label: self._figures(label) for label in self.labels}
        return {"documents": len(self.counts), **self._figures(None), "labels": by_label}

    def _figures(self, label: str | None) -> dict[str, Any]:
        total = self.total(label)
        return {
            "gold": int(total.gold),
            "predicted": int(total.predicted),
            **{measure: self.of(measure, label)._asdict() for measure in MEASURES},
            "strict_f1_interval": self.interval("strict", label),
            "linking": self.linking(label)._asdict(),
            "mistakes": self.mistakes_by_kind(label),
        }

    def _by_document(self, label: str | None) -> np.ndarray:
        return self.counts.sum(axis=1) if label is None else self.counts[:, self.labels.index(label)]


def score(documents: Sequence[Document], predictions: Sequence[Sequence[Mention]], labels: Iterable[str]) -> Scores:
    """Score each document's predictions, for those of the model's `labels` that the gold has too."""
    scored = common_classes(documents, tuple(labels))
    counts = np.zeros((len(documents), len(scored), len(Tally._fields)))
    mistakes: list[Mistake] = []
    for row, (document, mentions) in enumerate(zip(documents, predictions, strict=True)):
        gold = [m for m in document.mentions if m.label in scored and m.time_type in SCORED_TIME_TYPES]
        predicted = [m for m in mentions if m.label in scored]
        for column, label in enumerate(scored):
            counts[row, column] = _tally(
                [m for m in gold if m.label == label], [m for m in predicted if m.label == label]
            )
        mistakes += mistakes_in(document, gold, predicted)
    return Scores(scored, counts, tuple(mistakes))


def _tally(gold: Sequence[GoldMention], predicted: Sequence[Mention]) -> Tally:
    gold_spans, predicted_spans = [m.spans for m in gold], [m.spans for m in predicted]
    exact = exact_pairs(gold_spans, predicted_spans)
    partial = [(gold_spans[g], predicted_spans[p]) for g, p in overlap_pairs(gold_spans, predicted_spans, exact)]
    return Tally(
        len(gold),
        len(predicted),
        len(exact),
        len(exact) + len(partial),
        len(exact) + sum(shared(truth, guess) / length(guess) for truth, guess in partial),
        len(exact) + sum(shared(truth, guess) / length(truth) for truth, guess in partial),
        *_link_counts(gold, predicted, exact),
    )


def _link_counts(gold: Sequence[GoldMention], predicted: Sequence[Mention], exact: list[Pair]) -> tuple[int, int, int]:
    linkable = [(gold[g].concept_ids, predicted[p].concept_id) for g, p in exact if gold[g].concept_ids]
    linked = [(truths, guess) for truths, guess in linkable if guess]
    return len(linkable), len(linked), sum(any(_same_id(t, guess) for t in truths) for truths, guess in linked)


def _same_id(first: str, second: str) -> bool:
    """Gold files often leave the vocabulary out: `D003000` is `MESH:D003000`."""
    return first == second or first == second.partition(":")[2] or second == first.partition(":")[2]


def _score(total: Tally, measure: Measure) -> Score:
    right_predicted, found_gold = {
        "strict": (total.exact, total.exact),
        "relaxed": (total.overlapping, total.overlapping),
        "proportional": (total.share_of_predicted, total.share_of_gold),
    }[measure]
    precision, recall = _ratio(right_predicted, total.predicted), _ratio(found_gold, total.gold)
    return Score(precision, recall, _ratio(2 * precision * recall, precision + recall))


def _ratio(part: float, total: float) -> float:
    return part / total if total else 0.0
