"""Merge people's corrections into gold, and report how far they agree."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from weakner.config.base import Settings
from weakner.console import summarise
from weakner.errors import WeaknerError

if TYPE_CHECKING:
    from weakner.review.corrections import Corrections

GOLD = "gold.jsonl"


class Options(Settings):
    tasks: Path
    """The folder that review-export wrote, with each person's corrected files in their own folder. The gold is
    written there, as gold.jsonl."""
    accept_unchecked: bool = False
    """Also take tasks that still have their UNCHECKED mark."""


def run(options: Options) -> None:
    from weakner.formats import jsonl
    from weakner.review.agreement import pairwise_agreement, reliability
    from weakner.review.corrections import read_corrections
    from weakner.review.merging import merge
    from weakner.review.tasks import UNCHECKED, read_plan

    corrections = read_corrections(read_plan(options.tasks), options.tasks, options.accept_unchecked)
    if not corrections.answers:
        raise WeaknerError(
            f"No task in {options.tasks} is finished: each still has its {UNCHECKED} mark. Delete the marks of the "
            "corrected ones, or give --accept-unchecked."
        )
    weights = reliability(corrections)
    documents, disputed = merge(corrections, weights)
    partial = options.tasks / f".{GOLD}.partial"
    partial.write_bytes("".join(map(jsonl.write, documents)).encode())
    partial.replace(options.tasks / GOLD)

    summarise("People", {person: _record(person, corrections, weights) for person in sorted(corrections.assigned)})
    pairs = {
        f"{pair.first} and {pair.second}": f"strict F1 {100 * pair.f1:.1f} on {pair.sentences:,} sentences"
        for pair in pairwise_agreement(corrections)
    }
    summarise("Agreement", pairs or {"Not measured": "no two people finished the same task"})
    labels = Counter(mention.label for document in documents for mention in document.mentions)
    mentions = ", ".join(f"{count:,} {label}" for label, count in sorted(labels.items())) or 0
    facts = {"Sentences": len(documents), "Mentions": mentions, "Sentences settled by vote": disputed}
    summarise(f"Wrote {options.tasks / GOLD}", facts)


def _record(person: str, corrections: "Corrections", weights: dict[str, float]) -> str:
    done = f"{corrections.finished[person]} of {corrections.assigned[person]} tasks"
    if person not in weights:
        return done
    caught = f"{corrections.controls_caught[person]} of {corrections.controls[person]} planted errors caught"
    return f"{done}, {caught}, reliability {weights[person]:.2f}"
