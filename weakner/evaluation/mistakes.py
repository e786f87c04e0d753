"""Sorting a note's errors into kinds."""

from collections.abc import Sequence
from dataclasses import dataclass

from weakner.evaluation.matching import Fragments, length, overlapping, shared
from weakner.formats.document import Document, GoldMention, text_of
from weakner.mention import Mention


@dataclass(frozen=True)
class Mistake:
    """A wrong prediction with the gold that it overlaps most, or a gold mention that no prediction touches."""

    kind: str
    """missed, spurious, wrong label, too short, too long, shifted or discontinuous."""
    note_id: str
    label: str | None
    """The gold's, where there is one."""
    gold: GoldMention | None
    gold_text: str | None
    predicted: Mention | None


def mistakes_in(document: Document, gold: Sequence[GoldMention], predicted: Sequence[Mention]) -> list[Mistake]:
    """Every prediction that is not exactly right, and every gold mention that none of those accounts for."""

    def mistake(kind: str, truth: GoldMention | None, guess: Mention | None) -> Mistake:
        label = truth.label if truth else guess.label if guess else None
        gold_text = text_of(document.text, truth.spans) if truth else None
        return Mistake(kind, document.note_id, label, truth, gold_text, guess)

    in_gold = {(m.label, tuple(m.spans)) for m in gold}
    in_predicted = {(m.label, tuple(m.spans)) for m in predicted}
    unfound = [m for m in gold if (m.label, tuple(m.spans)) not in in_predicted]
    wrong = [m for m in predicted if (m.label, tuple(m.spans)) not in in_gold]
    pairs = list(overlapping([m.spans for m in unfound], [m.spans for m in wrong]))
    pairs.sort(key=lambda pair: shared(unfound[pair.gold].spans, wrong[pair.predicted].spans))
    nearest = {pair.predicted: unfound[pair.gold] for pair in pairs}
    touched = {pair.gold for pair in pairs}
    return [
        *(mistake(_kind(nearest.get(i), guess), nearest.get(i), guess) for i, guess in enumerate(wrong)),
        *(mistake("missed", truth, None) for i, truth in enumerate(unfound) if i not in touched),
    ]


def _kind(truth: GoldMention | None, guess: Mention) -> str:
    if truth is None:
        return "spurious"
    return "wrong label" if truth.label != guess.label else _boundary_kind(truth.spans, guess.spans)


def _boundary_kind(truth: Fragments, guess: Fragments) -> str:
    if len(truth) > 1 or len(guess) > 1:
        return "discontinuous"
    common = shared(truth, guess)
    return "too short" if common == length(guess) else "too long" if common == length(truth) else "shifted"
