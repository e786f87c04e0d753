"""Makes a UMLS release of any size: a real terminology, further concepts derived from it, and other languages."""

from pathlib import Path
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from weakner.terminology.semantic_types import TYPE_NAMES

ENGLISH_SHARE = 10 / 17
CONCEPT_SHARE = 3.5 / 17
LONGEST_PARENT = 40
"""In characters. With two more words, derived names are about as long as UMLS's."""
BLOCK_ROWS = 500_000
FORMS = [  # (before, between the two added words, after them, whether the parent's name comes first)
    ("", " ", " ", False),
    (", ", " ", "", True),
    (" of ", " ", "", True),
    (" with ", " and ", "", True),
    (" due to ", " ", " (finding)", True),
    ("", "-", " type ", False),
    (" in ", " ", ", NOS", True),
    ("Other ", " ", " ", False),
]
SOURCES = pa.array(["SNOMEDCT_US", "MEDCIN", "NCI", "LNC", "RXNORM", "NCBI", "MSH", "MDR"])
LANGUAGES = pa.array(["SPA", "FRE", "POR", "GER", "ITA", "DUT", "CZE", "RUS", "JPN"])
ENDINGS = pa.array(["ción", "ée", "ção", "ität", "ità", "heid", "ický", "ный", "症"])


def write_release(real: pa.Table, rows: int, folder: Path, seed: int = 0) -> None:
    """Write MRCONSO.RRF and MRSTY.RRF. `real` is a table of terminology rows, all of which are included."""
    random = np.random.default_rng(seed)
    real = real.combine_chunks()
    concepts = pc.dictionary_encode(real["concept_id"]).chunk(0).indices.cast(pa.int64())
    real = real.append_column("concept", concepts).sort_by("concept")
    real_names = real.group_by(["concept", "term", "preferred", "source"], use_threads=False).aggregate([])
    real_types = real.group_by(["concept", "semantic_type"], use_threads=False).aggregate([])
    first = pc.max(concepts).as_py() + 1
    missing = round(rows * ENGLISH_SHARE) - len(real_names)
    if missing <= 0:
        raise ValueError(f"{rows:,} rows are too few to hold the terminology's {len(real_names):,} English names.")
    new_concepts = int(np.clip(round(rows * CONCEPT_SHARE) - first, 1, missing))
    new_names, new_types = _derived(real, first, new_concepts, missing, random)
    english = pa.concat_tables([real_names, new_names])
    is_translated = random.permutation(len(english)) < rows - len(english)
    with (folder / "MRCONSO.RRF").open("wb") as file:
        for start in range(0, len(english), BLOCK_ROWS):
            block = slice(start, start + BLOCK_ROWS)
            _write_names(file, _with_translations(english[block], is_translated[block], random), 2 * start)
    with (folder / "MRSTY.RRF").open("wb") as file:
        _write_types(file, pa.concat_tables([real_types, new_types]))


def _derived(
    real: pa.Table, first: int, concepts: int, rows: int, random: np.random.Generator
) -> tuple[pa.Table, pa.Table]:
    """Names and types of new concepts. Each adds two words to a real name, and its synonyms differ in form."""
    parents = real.filter(pc.less_equal(pc.utf8_length(real["term"]), LONGEST_PARENT)).combine_chunks()
    words = pc.list_flatten(pc.utf8_split_whitespace(pc.utf8_lower(parents["term"]))).combine_chunks()
    words = words.filter(pc.match_substring_regex(words, "^[a-z]{4,}$"))
    chosen = parents.take(random.integers(len(parents), size=concepts))
    common, rare = words.take(random.integers(len(words), size=concepts)), _rare_words(words, concepts, random)

    owner = np.sort(np.r_[np.arange(concepts), random.integers(concepts, size=rows - concepts)])
    rank = np.arange(rows) - np.searchsorted(owner, owner)
    form = (owner + rank) % len(FORMS)
    before, between, after, parent_first = (pa.array(part).take(form) for part in zip(*FORMS, strict=True))
    parent = chosen["term"].take(owner)
    added = _join(before, common.take(owner), between, rare.take(owner), after)
    terms = _join(pc.if_else(parent_first, parent, ""), added, pc.if_else(parent_first, "", parent))
    sources = SOURCES.take(random.integers(len(SOURCES), size=rows))
    names = pa.table({"concept": first + owner, "term": terms, "preferred": rank == 0, "source": sources})
    return names, pa.table({"concept": first + np.arange(concepts), "semantic_type": chosen["semantic_type"]})


def _rare_words(words: pa.Array, count: int, random: np.random.Generator) -> pa.Array:
    """Half are real, and half are spliced from two, so that the vocabulary grows with the release."""
    distinct = pc.unique(words)
    heads, tails = (distinct.take(random.integers(len(distinct), size=count)) for _ in range(2))
    spliced = _join(pc.utf8_slice_codeunits(heads, 0, 5), pc.utf8_slice_codeunits(tails, -5))
    return pc.if_else(random.random(count) < 0.5, heads, spliced)


def _with_translations(english: pa.Table, is_translated: np.ndarray, random: np.random.Generator) -> pa.Table:
    foreign = english.filter(is_translated)
    language = random.integers(len(LANGUAGES), size=len(foreign))
    foreign = foreign.set_column(1, "term", _join(foreign["term"], ENDINGS.take(language)))
    parts = [
        english.append_column("language", pa.repeat("ENG", len(english))),
        foreign.append_column("language", LANGUAGES.take(language)),
    ]
    return pa.concat_tables(parts).sort_by("concept")


def _write_names(file: BinaryIO, names: pa.Table, first_atom: int) -> None:
    atoms = first_atom + np.arange(len(names))
    concept, code = _ids("C", names["concept"]), _ids("D", names["concept"])
    status, is_preferred = pc.if_else(names["preferred"], "P", "S"), pc.if_else(names["preferred"], "Y", "N")
    term, source = pc.replace_substring(names["term"], "|", " "), pc.utf8_upper(names["source"])
    identity = [concept, names["language"], status, _ids("L", atoms), "PF", _ids("S", atoms), is_preferred]
    _write(file, *identity, _ids("A", atoms), "", code, "", source, "PT", code, term, "0", "N", "256")


def _write_types(file: BinaryIO, types: pa.Table) -> None:
    codes = types["semantic_type"]
    names = pa.array(TYPE_NAMES.values()).take(pc.index_in(codes, pa.array(list(TYPE_NAMES))))
    _write(file, _ids("C", types["concept"]), codes, "A1", names.fill_null(""), _ids("AT", np.arange(len(types))), "")


def _ids(prefix: str, numbers: np.ndarray | pa.ChunkedArray) -> pa.Array:
    return _join(prefix, pc.utf8_lpad(pc.cast(numbers, pa.string()), 7, "0"))


def _join(*parts: pa.Array | str) -> pa.Array:
    return pc.binary_join_element_wise(*parts, "")


def _write(file: BinaryIO, *fields: pa.Array | str) -> None:
    file.write("".join(pc.binary_join_element_wise(*fields, "\n", "|").to_pylist()).encode())
