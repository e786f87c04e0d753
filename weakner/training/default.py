"""`--method default`: the paper's pipeline, with labels and evidence at the level of terms."""

import numpy as np

from weakner.store import nested
from weakner.tagging.words import NEVER
from weakner.training.boundaries import Modifiers, find_composites, learn_modifiers
from weakner.training.findings import findings
from weakner.training.rewordings import bag_arrays
from weakner.training.task import Fitted, Task
from weakner.training.term_evidence import Study
from weakner.training.term_scores import TermScores, measured_odds, score_terms
from weakner.training.word_table import WordTable, head_shares, new_word_odds

REWORDED = 1.0
"""The log-odds above which a term is looked for in other words too."""


def fit_default(task: Task) -> Fitted:
    study = Study(task)
    return assemble(study, [score_terms(study, label) for label in range(len(task.classes))])


def assemble(study: Study, scores: list[TermScores]) -> Fitted:
    task, lexicon = study.task, study.task.lexicon
    roots = study.structure.roots(np.any(task.entries_in, axis=0))
    words = WordTable(study, roots)
    odds = np.stack([class_scores.odds for class_scores in scores], axis=1)
    terms = np.flatnonzero(task.listed_in.any(axis=1) | (odds.max(axis=1) > NEVER))
    compounds = next((label for label, entity_class in enumerate(task.classes) if entity_class.has_compounds), -1)
    mixtures, found = np.zeros(0, int), {}
    for label, class_scores in enumerate(scores):
        new_words = new_word_odds(study, class_scores)
        words.add_new_words(label, new_words)
        conjoined = _learn_boundaries(study, words, label, class_scores, odds[:, label])
        if label == compounds:
            mixtures, odds[conjoined, label] = np.searchsorted(terms, conjoined), NEVER + 1
        found[task.classes[label].name] = findings(study, class_scores, odds[:, label], new_words)

    odds = odds[terms]
    of_disorders = (each for each, entity_class in zip(scores, task.classes, strict=True) if entity_class.has_disorders)
    words.add_terms(terms, odds, next(of_disorders, None))
    best_first = np.argsort(-odds.max(axis=1), kind="stable")
    reworded = best_first[((odds.max(axis=1) > REWORDED) & (lexicon.term_lengths[terms] > 1))[best_first]]
    arrays = {
        "terms.scores": odds,
        "terms.as_measured": np.stack([measured_odds(task, *each)[terms] for each in enumerate(scores)], axis=1),
        "context": np.stack([class_scores.evidence.context_weights for class_scores in scores], axis=2),
        **nested("words", words.arrays(scores)),
        **nested("bags", bag_arrays(study, roots, terms, np.concatenate([reworded, mixtures]))),
    }
    rounds = {entity_class.name: each.rounds for entity_class, each in zip(task.classes, scores, strict=True)}
    manifest = {"compounds": compounds, "biases": [0.0] * len(scores), "rounds": rounds, "findings": found}
    return Fitted(terms, odds.argmax(axis=1), arrays, manifest)


def _learn_boundaries(study: Study, words: WordTable, label: int, scores: TermScores, odds: np.ndarray) -> np.ndarray:
    """Teach `words` what extends a name, and strike from `odds` what is more than one. Returns the conjoined terms."""
    candidates, has_compounds = study.candidates, study.task.classes[label].has_compounds
    modifiers = Modifiers.unknown(study)
    if has_compounds:
        words.add_compound_parts(label, scores)
    else:
        heads = head_shares(study, scores)
        anchors = (candidates.terms >= 0) & (candidates.of_terms(odds) > 0)
        anchors[candidates.is_single] |= heads[np.searchsorted(study.keys, candidates.ids[candidates.is_single])] > 0
        if study.task.uses("notes"):
            modifiers = learn_modifiers(study, scores, anchors)
        words.add_name_parts(label, scores, heads, modifiers)
    composites = find_composites(study, scores, modifiers.hopeful_rates)
    if study.task.uses("boundaries"):
        odds[np.concatenate([composites.described, composites.conjoined, composites.caused])] = NEVER
    return composites.conjoined
