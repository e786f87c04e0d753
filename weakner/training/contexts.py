"""Merging the partitions' tallies into each term's counts, examples and aggregated contexts."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from weakner import ragged
from weakner.strings import take_or_null
from weakner.tagging.features import REACH
from weakner.terminology.lexicon import Lexicon
from weakner.text.batch import Shape, Tag
from weakner.text.language import get_language
from weakner.text.vocabulary import Vocabulary
from weakner.text.words import Words
from weakner.training.examples import EXAMPLE, read_examples
from weakner.training.tally import EXAMPLES_PER_TERM, POSITIVE, WITNESSES_PER_TERM, lowest

CONTEXT = pa.struct([("feature", pa.string()), ("count", pa.int32())])
TERMS = pa.schema(
    [
        ("term_id", pa.int64()),
        ("term", pa.string()),
        ("types", pa.list_(pa.string())),  # empty for a word that no list has
        ("occurrences", pa.int64()),
        ("notes", pa.int64()),
        ("patients", pa.int64()),
        ("example_count", pa.int32()),
    ]
)
SUMMARY = pa.schema([*TERMS, ("contexts", pa.list_(CONTEXT)), ("examples", pa.list_(EXAMPLE))])
RAREST_UNLISTED = 3
"""In notes. A word that no list has is dropped if it is rarer."""
NO_WORD = "<edge>"
NUMBER = "<number>"


def summarise_terms(tallies: pa.Table, lexicon: Lexicon) -> pa.Table:
    """One SUMMARY row for each term, given all its TALLY rows."""
    ids, groups = np.unique(tallies["term_id"].to_numpy(), return_inverse=True)
    occurrences, notes = (
        np.bincount(groups, tallies[name], len(ids)).astype(np.int64) for name in ("occurrences", "notes")
    )
    listed = lexicon.find_terms(ids)
    kept = (listed >= 0) | (notes >= RAREST_UNLISTED)
    if not kept.any():
        return SUMMARY.empty_table()
    tallies, groups = tallies.filter(kept[groups]), (np.cumsum(kept) - 1)[groups[kept[groups]]]
    ids, occurrences, notes, listed = ids[kept], occurrences[kept], notes[kept], listed[kept]

    nested = tallies["examples"].combine_chunks()
    examples = nested.flatten()
    owners = groups[pc.list_parent_indices(nested).to_numpy()]
    chosen, starts = lowest(owners, examples.field("hash").to_numpy(), len(ids), EXAMPLES_PER_TERM)
    examples = examples.take(chosen)
    as_written = examples.field("text").take(starts[:-1])
    columns = [
        ids,
        pc.coalesce(take_or_null(lexicon.strings("terms"), listed), as_written),
        _types(lexicon, listed),
        occurrences,
        notes,
        np.minimum(_patients(tallies["witnesses"].combine_chunks(), groups, len(ids)), notes),
        np.diff(starts),
        _contexts(examples, owners[chosen], len(ids), lexicon.language),
        pa.ListArray.from_arrays(starts, examples),
    ]
    return pa.table(columns, schema=SUMMARY)


def _patients(witnesses: pa.Array, groups: np.ndarray, size: int) -> np.ndarray:
    """Exact while there are fewer than are kept; beyond that, estimated from how low the kept hashes are."""
    hashes = witnesses.flatten().to_numpy()
    chosen, starts = lowest(groups[pc.list_parent_indices(witnesses).to_numpy()], hashes, size, WITNESSES_PER_TERM)
    counts, highest = np.diff(starts), hashes[chosen[starts.to_numpy()[1:] - 1]]
    estimates = np.clip((WITNESSES_PER_TERM - 1) * (POSITIVE / (highest + 1.0)), WITNESSES_PER_TERM, 1e15)
    return np.where(counts < WITNESSES_PER_TERM, counts, estimates).astype(np.int64)


def _types(lexicon: Lexicon, terms: np.ndarray) -> pa.Array:
    listed = np.flatnonzero(terms >= 0)
    items, starts = ragged.select(lexicon.entry_starts, terms[listed])
    rows, types = ragged.distinct_pairs(listed[ragged.owners(starts)], lexicon.entries["type"][items])
    offsets = pa.array(ragged.starts_of(np.bincount(rows, minlength=len(terms))), pa.int32())
    return pa.ListArray.from_arrays(offsets, pa.array(lexicon.types).take(types))


def _contexts(examples: pa.Array, owners: np.ndarray, size: int, language: str) -> pa.Array:
    """Features such as `-1=of` (the word before is "of"), `+1:NOUN` and `0:ADJ` (the term ends in an adjective)."""
    vocabulary = Vocabulary(get_language(language))
    values = {name: number for number, name in enumerate([NO_WORD, NUMBER, *Tag.__members__])}

    def number_words(words: Words) -> np.ndarray:
        names = np.where(words.shapes == Shape.NUMBER, NUMBER, np.array(words.accented, object))
        return np.array([values.setdefault(name, len(values)) for name in names], np.int32)

    word_values = vocabulary.table(number_words)
    steps = [*range(-REACH, 0), *range(1, REACH + 1)]
    prefixes = [f"{step:+}=" for step in steps] + ["-1:", "0:", "+1:"]
    blocks = []
    for found in read_examples(pa.Table.from_struct_array(examples), vocabulary):
        tokens = found.tokens
        places = [found.first + step if step < 0 else found.stop - 1 + step for step in [*steps, -1, 0, 1]]
        near = np.clip(np.stack(places, axis=1), -1, len(tokens) - 1)
        block = np.hstack(
            [word_values.rows[tokens["word"][near[:, : len(steps)]]], 2 + tokens["tag"][near[:, len(steps) :]]]
        )
        blocks.append(block * (tokens["sentence"][near] == tokens["sentence"][found.first, None]))
    features = np.vstack(blocks).astype(np.int64) * len(prefixes) + np.arange(len(prefixes))
    pairs, counts = np.unique((owners.astype(np.int64)[:, None] << 32) | features, return_counts=True)
    value, prefix = np.divmod(pairs & 0xFFFFFFFF, len(prefixes))
    names = pc.binary_join_element_wise(pa.array(prefixes).take(prefix), pa.array(list(values)).take(value), "")
    offsets = pa.array(ragged.starts_of(np.bincount(pairs >> 32, minlength=size)), pa.int32())
    return pa.ListArray.from_arrays(
        offsets, pa.StructArray.from_arrays([names, pa.array(counts, pa.int32())], fields=list(CONTEXT))
    )
