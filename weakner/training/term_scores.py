"""Steps 3 and 4 at the level of terms: the subspace ensemble weighs the evidence, and self-training settles labels."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from scipy.special import logit

from weakner.tagging.words import NEVER
from weakner.terminology.classes import DRUGS
from weakner.terminology.readers import STARTER
from weakner.terminology.semantic_types import GROUPS
from weakner.text.trie import phrase_hashes
from weakner.training.linear import FOLDS, can_learn, folds_of
from weakner.training.listing import WELL_ATTESTED, Votes, listing_odds, names_the_class
from weakner.training.subspace import subspace_ensemble
from weakner.training.task import Task
from weakner.training.term_evidence import Evidence, Study, gather_evidence

MOST_ROUNDS = 6
CONFIDENT = 2.0
UNSEEN = -1.5
"""Log-odds for a term that the notes never use."""
USUAL_RATE = 0.1
"""A class rarer than this among the notes' terms is not marked down for its rarity."""
FULL_TRUST = 300
"""With fewer positive terms than this to learn from, the ensemble has less say against the terminology."""
SHORT_LIST, LONG_LIST, VOUCHED = 2000, 8000, 2.5
WITH_LAB_VALUE = 4
MEASURED = 3.5
"""What it adds to a substance's log-odds of being a test that its measurement is listed as one."""


@dataclass(frozen=True)
class TermScores:
    """What was learnt of one class."""

    votes: Votes
    evidence: Evidence
    learnt: np.ndarray
    """For each candidate, the ensemble's log-odds."""
    rounds: list[dict[str, int]]
    class_names: np.ndarray
    odds: np.ndarray
    """For each of the lexicon's terms, the log-odds that an occurrence is a mention."""


def score_terms(study: Study, label: int) -> TermScores:
    task, candidates = study.task, study.candidates
    votes = Votes.count(task.lexicon, task.entries_in[label])
    evidence = gather_evidence(study, votes)
    prior = listing_odds(task, votes)
    features = np.stack(list(evidence.columns.values()), axis=1)
    learnt, rounds = _self_train(features, study, votes, candidates.of_terms(prior))

    positives, negatives = rounds[-1]["positives"], rounds[-1]["negatives"]
    usage = np.full(len(task.lexicon), UNSEEN, np.float32)
    if task.uses("notes"):
        rarity = max(0.0, np.log(USUAL_RATE * (negatives + 1) / (positives + 1)))
        usage[candidates.terms[candidates.terms >= 0]] = learnt[candidates.terms >= 0] + rarity
    # An acronym has no letters to go by, so where sources agree on it, the ensemble's doubt counts for little.
    agreed = task.lexicon.is_acronym & (votes.inside >= WELL_ATTESTED) & (votes.inside > 2 * votes.outside)
    usage[agreed] = np.maximum(usage[agreed], 0)
    usage *= min(1.0, positives / FULL_TRUST)
    vouched = _vouched_for(task, label, votes)
    odds = np.where(votes.inside > 0, prior + usage * (1 - vouched) + VOUCHED * vouched, NEVER)
    if task.classes[label].has_lab_tests:
        measured = _measured_substances(study, votes)
        odds[measured] = MEASURED + usage[measured]
    class_names = names_the_class(task, study.structure, label)
    if task.settings.span == "term" and task.uses("class-names"):
        odds[class_names] = NEVER
    return TermScores(votes, evidence, learnt, rounds, class_names, odds.astype(np.float32))


def measured_odds(task: Task, label: int, scores: TermScores) -> np.ndarray:
    """What a lab value after each term adds: it marks a test, and rules out a drug whose name has another sense."""
    lexicon = task.lexicon
    if task.classes[label].has_lab_tests:
        return np.full(len(lexicon), WITH_LAB_VALUE, np.int8)
    only_a_drug = ~lexicon.any_entry(task.entries_in[label] & ~lexicon.entries_of_types(DRUGS))
    return (-WITH_LAB_VALUE * (only_a_drug & (scores.votes.inside > 0) & (scores.votes.outside > 0))).astype(np.int8)


def _vouched_for(task: Task, label: int, votes: Votes) -> np.ndarray:
    """From 0 to 1, how far each term is taken on trust. Junk comes with size: a short list was checked term by term."""
    lexicon = task.lexicon
    shortness = np.interp(np.count_nonzero(votes.inside), (SHORT_LIST, LONG_LIST), (1, 0))
    from_starter = np.array([source == STARTER for source in lexicon.sources])[lexicon.entries["source"]]
    return np.maximum(shortness, lexicon.any_entry(task.entries_in[label] & from_starter)) * (votes.outside == 0)


def _self_train(
    features: np.ndarray, study: Study, votes: Votes, prior: np.ndarray
) -> tuple[np.ndarray, list[dict[str, int]]]:
    """Begin with the terms on which the sources agree. Add those that prove confident, until none does."""
    inside, outside = study.candidates.of_terms(votes.inside), study.candidates.of_terms(votes.outside)
    positive, negative = (inside >= 2) & (outside == 0), inside == 0
    if not can_learn(positive):
        positive = inside > outside
    rounds = []
    for _ in range(MOST_ROUNDS if study.task.uses("self-training") else 1):
        learnt = _held_out_odds(features, positive, positive | negative, folds_of(study.candidates.ids))
        added = ~positive & ~negative & (learnt > 0) & (learnt + prior > CONFIDENT)
        rounds.append({"positives": int(positive.sum()), "negatives": int(negative.sum()), "added": int(added.sum())})
        if not added.any():
            break
        positive = positive | added
    return learnt, rounds


def _held_out_odds(features: np.ndarray, positive: np.ndarray, labelled: np.ndarray, folds: np.ndarray) -> np.ndarray:
    probabilities = np.full(len(features), 0.5)

    def score_fold(fold: int) -> None:
        rows, held_out = np.flatnonzero(labelled & (folds != fold)), folds == fold
        if can_learn(positive[rows]) and held_out.any():
            ensemble = subspace_ensemble(trees=48, smallest_leaf=10, depth=8).fit(features[rows], positive[rows])
            probabilities[held_out] = ensemble.predict_proba(features[held_out])[:, 1]

    with ThreadPoolExecutor(FOLDS) as pool:  # these trees take most of `fit`'s time
        list(pool.map(score_fold, range(FOLDS)))
    return logit(np.clip(probabilities, 0.002, 0.998))


def _measured_substances(study: Study, votes: Votes) -> np.ndarray:
    """Notes say "glucose" for the test that is listed as "blood glucose level"."""
    lexicon = study.task.lexicon
    keys, starts = lexicon.keys_of(np.flatnonzero(votes.inside > 0))
    keys[np.isin(keys, study.task.language_keys("measure_words"))] = 0
    terms = lexicon.find_terms(phrase_hashes(keys, starts))
    substances = lexicon.any_entry(lexicon.entries_of_types(frozenset({*GROUPS["CHEM"], "T025"})))
    return terms[(terms >= 0) & (substances & (votes.inside == 0))[terms]]
