"""Which concepts each term of a model names."""

import numpy as np
import pyarrow.compute as pc

from weakner import ragged
from weakner.errors import WeaknerError
from weakner.strings import strings_to_arrays
from weakner.terminology.lexicon import Lexicon, Listing
from weakner.training.task import Task

STRENGTH = {Listing.SITE: 100.0, Listing.PREFERRED: 3.0, Listing.SYNONYM: 1.0, Listing.VARIANT: 0.2}
RIVAL_SHARE = 0.5
"""A second concept is kept, for the note to choose, if its claim is at least this strong beside the first."""


def concept_arrays(task: Task, terms: np.ndarray) -> dict[str, np.ndarray]:
    """`terms.concepts` holds, by term and class, the likelier concept and its rival, or -1."""
    lexicon = task.lexicon
    wanted = _wanted_concepts(lexicon, task.settings.link_to)
    senses = np.full((len(terms), max(len(task.classes), 1), 2), -1, np.int32)
    for label, in_class in enumerate(task.entries_in):
        senses[:, label] = _senses(task, lexicon.entries[in_class], wanted)[terms]
    used = np.flatnonzero(np.bincount(senses[senses >= 0], minlength=1))
    return {
        "terms.concepts": np.where(senses >= 0, np.searchsorted(used, senses), -1).astype(np.int32),
        **strings_to_arrays("concept_ids", lexicon.strings("concept_ids").take(used)),
        **strings_to_arrays("concept_names", lexicon.strings("concept_names").take(used)),
    }


def _wanted_concepts(lexicon: Lexicon, vocabulary: str | None) -> np.ndarray:
    ids = lexicon.strings("concept_ids")
    has_id = np.asarray(pc.not_equal(ids, ""))
    if not vocabulary:
        return has_id
    name = vocabulary.rstrip(":").lower()
    from_source = np.array([source.lower() == name for source in lexicon.sources])[lexicon.entries["source"]]
    wanted = np.asarray(pc.starts_with(ids, f"{name}:", ignore_case=True))
    if not wanted.any():
        wanted = has_id & (np.bincount(lexicon.entries["concept"][from_source], minlength=len(ids)) > 0)
    if not wanted.any():
        raise WeaknerError(
            f"--link-to {vocabulary}: no concept id starts with '{vocabulary}:', and no source has that name."
        )
    return wanted


def _senses(task: Task, entries: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    term, concept = entries["term"], entries["concept"]
    term, concept, claim = _summed(term, concept, np.array(list(STRENGTH.values()))[entries["listing"]])
    # Between equal claims, the concept that the notes name more often by its unambiguous terms.
    alone = np.bincount(term[wanted[concept]], minlength=len(task.lexicon))[term] == 1
    claim *= 1 + 0.05 * np.log1p(np.bincount(concept, task.occurrences[term] * alone, len(wanted)))[concept]
    direct = wanted[concept]
    senses = _best_two(term[direct], concept[direct], claim[direct], len(task.lexicon))

    # A term that only other vocabularies list takes the concept to which its synonyms there lead.
    leads = ~direct & (senses[term, 0] >= 0) & ~task.lexicon.is_acronym[term]
    bridges = _best_two(*_summed(concept[leads], senses[term[leads], 0], claim[leads]), len(wanted))
    across = (senses[term, 0] < 0) & (bridges[concept, 0] >= 0) & (bridges[concept, 1] < 0)
    bridged = _best_two(*_summed(term[across], bridges[concept[across], 0], claim[across]), len(task.lexicon))
    return np.where(senses[:, :1] >= 0, senses, bridged)


def _summed(first: np.ndarray, second: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    pairs, inverse = np.unique((first.astype(np.int64) << 32) | second, return_inverse=True)
    return pairs >> 32, pairs & 0xFFFFFFFF, np.bincount(inverse, weights, len(pairs)).astype(float)


def _best_two(owners: np.ndarray, options: np.ndarray, claims: np.ndarray, size: int) -> np.ndarray:
    order = np.lexsort((-claims, owners))
    owners, options, claims = owners[order], options[order], claims[order]
    rank = ragged.ranks(owners)
    kept = (rank == 0) | ((rank == 1) & (claims >= RIVAL_SHARE * np.roll(claims, 1)))
    best = np.full((size, 2), -1, np.int32)
    best[owners[kept], rank[kept]] = options[kept]
    return best
