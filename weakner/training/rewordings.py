"""The index by which the default model finds its terms in other words and other orders."""

import numpy as np

from weakner.tagging.rewordings import MOST_ROOTS
from weakner.text.hashing import build_index
from weakner.training.term_evidence import Study

SIEVE_BITS_PER_TERM = 12


def bag_arrays(study: Study, roots: np.ndarray, terms: np.ndarray, chosen: np.ndarray) -> dict[str, np.ndarray]:
    """`chosen` are places in the model's `terms`, best first: where two have the same words, the better one wins."""
    structure, lexicon = study.structure, study.task.lexicon
    bags, sizes = structure.bags(terms[chosen], roots)

    # "Decreased circulating albumin concentration" is also "albumin decreased".
    change_roots = roots[np.isin(lexicon.word_keys, study.task.change_keys)]
    changes = chosen[structure.bags(terms[chosen], (np.isin(roots, change_roots) & (roots != 0)).astype(int))[1] > 0]
    plain_bags, plain_sizes = structure.bags(terms[changes], np.where(structure.words_among("measure_words"), 0, roots))

    sizes = np.concatenate([sizes, plain_sizes])
    kept = (sizes >= 2) & (sizes <= MOST_ROOTS)
    bags, values = np.concatenate([bags, plain_bags])[kept], np.concatenate([chosen, changes])[kept]
    index = build_index(bags)
    index["value"] = np.append(values, 0)[index["value"]]
    sieve = np.zeros(1 << (SIEVE_BITS_PER_TERM * len(bags) + 8).bit_length(), bool)
    sieve[bags & (len(sieve) - 1)] = True
    return {"index": index, "sieve": np.packbits(sieve, bitorder="little")}
