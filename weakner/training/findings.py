"""What training found, kept in the manifest for the report. It holds only words that a model may hold."""

from typing import Any

import numpy as np

from weakner import ragged
from weakner.training.task import Task
from weakner.training.term_evidence import Study
from weakner.training.term_scores import TermScores

MOST_LISTED = 100


def coverage(task: Task) -> dict[str, Any]:
    """By class, and within it by source: how many terms are listed, and how many of them the notes use."""
    lexicon, by_class = task.lexicon, {}
    for label, entity_class in enumerate(task.classes):
        entries = lexicon.entries[task.entries_in[label]]
        sources, terms = ragged.distinct_pairs(entries["source"], entries["term"])
        listed, seen = (
            np.bincount(sources, weights, len(lexicon.sources)) for weights in (None, task.occurrences[terms] > 0)
        )
        by_class[entity_class.name] = {
            "terms": int(task.listed_in[:, label].sum()),
            "seen": int(task.seen_in[:, label].sum()),
            "sources": {name: [int(listed[n]), int(seen[n])] for n, name in enumerate(lexicon.sources) if listed[n]},
        }
    return by_class


def findings(study: Study, scores: TermScores, odds: np.ndarray, new_words: np.ndarray) -> dict[str, Any]:
    """The notes' commonest terms of one class that are tagged, learnt and rejected. `odds` are the final ones."""
    task, candidates = study.task, study.candidates
    table = task.labels.terms.take(candidates.rows)
    names, occurrences = table["term"].to_pylist(), table["occurrences"].to_numpy()
    inside, outside = candidates.of_terms(scores.votes.inside), candidates.of_terms(scores.votes.outside)
    tagged = (candidates.terms >= 0) & (candidates.of_terms(odds) > 0)
    reasons = np.select(
        [candidates.of_terms(scores.class_names) > 0, candidates.of_terms(scores.odds) > 0, outside >= inside],
        ["names the class itself", "holds a shorter name", "other sources give it another type"],
        "used unlike the class's terms",
    )

    def commonest(chosen: np.ndarray, with_reason: bool = False) -> dict[str, Any]:
        rows = np.flatnonzero(chosen)[np.argsort(-occurrences[chosen], kind="stable")][:MOST_LISTED]
        listed = [[names[row], int(occurrences[row]), *([str(reasons[row])] if with_reason else [])] for row in rows]
        return {"terms": int(chosen.sum()), "occurrences": int(occurrences[chosen].sum()), "commonest": listed}

    return {
        "tagged": commonest(tagged),
        "learnt": commonest(new_words > 0),
        "rejected": commonest((inside > 0) & ~tagged, True),
    }
