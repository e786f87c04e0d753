"""Compiling terminology rows into a lexicon folder."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from weakner import ragged
from weakner.config.training import LexiconSettings
from weakner.errors import WeaknerError
from weakner.store import check_writable, nested, save_folder
from weakner.strings import encode, strings_to_arrays
from weakner.terminology.cleaning import clean_names
from weakner.terminology.lexicon import ENTRY, Lexicon, Listing
from weakner.terminology.readers import read_terminology
from weakner.terminology.semantic_types import TYPE_NAMES
from weakner.terminology.spelling import Spellings, spell
from weakner.terminology.word_classes import word_classes
from weakner.text.hashing import build_index, combine_all, find_all
from weakner.text.language import get_language
from weakner.text.pos import read_weights
from weakner.text.trie import build_trie, phrase_hashes

MOST_WORDS = 12
"""Longer names are titles and formulas that no note spells out."""


def compile_lexicon(settings: LexiconSettings, path: Path) -> Lexicon:
    check_writable(path, "lexicon")
    language, pos_weights = get_language(settings.language), read_weights(settings.language, settings.pos_model)
    rows, site_start, skipped = _read_rows(settings)
    row_entries, tables, arrays = _number_rows(rows, site_start)
    name_of_row, names = encode(rows["term"])
    del rows

    # From here on, an entry's `term` is first an index into `texts`, and only at the end a term of the lexicon.
    from_site = np.bincount(name_of_row[row_entries["listing"] == Listing.SITE], minlength=len(names)) > 0
    texts, origins, is_variant = clean_names(names, from_site, language)
    entries = _entries_by_text(row_entries, name_of_row, origins, is_variant)
    del names, row_entries
    spellings = spell(texts, language)
    entries, by_case = _decide_case(_usable(entries, spellings), spellings)
    if not len(entries):
        raise WeaknerError("The terminology has no usable term.")

    arrays |= _number_terms(entries, by_case, spellings, texts)
    if pos_weights:
        taught = word_classes(arrays["word_keys"], arrays["term_words"], arrays["word_starts"], language)
        arrays |= nested("pos", {**pos_weights, **taught})
    manifest = {"language": language.code, **tables, "skipped": skipped}
    return Lexicon(save_folder(path, "lexicon", manifest, arrays))


def _read_rows(settings: LexiconSettings) -> tuple[pa.Table, int, dict[str, int]]:
    rows, skipped = read_terminology(settings)
    if not settings.site_terms:
        return rows, len(rows), skipped
    site_rows, more = read_terminology(settings.model_copy(update={"terminology": settings.site_terms}))
    skipped = {reason: skipped.get(reason, 0) + more.get(reason, 0) for reason in skipped | more}
    return pa.concat_tables([rows, site_rows]), len(rows), skipped


def _number_rows(rows: pa.Table, site_start: int) -> tuple[np.ndarray, dict[str, list[str]], dict[str, np.ndarray]]:
    """An entry for each row, the names of types and sources, and the concepts' arrays."""
    entries = np.zeros(len(rows), ENTRY)
    entries["type"], types = encode(rows["semantic_type"])
    entries["source"], sources = encode(rows["source"])
    # A term without an id is a concept of its own.
    entries["concept"], _ = encode(pc.coalesce(rows["concept_id"], rows["term"]))
    entries["listing"] = np.where(rows["preferred"].fill_null(False), Listing.PREFERRED, Listing.SYNONYM)
    by_preference = np.lexsort((entries["listing"], entries["concept"]))
    naming_rows = by_preference[ragged.is_first(entries["concept"][by_preference])]
    is_site_class = np.array([name not in TYPE_NAMES for name in types.to_pylist()], bool)
    entries["listing"][is_site_class[entries["type"]] | (np.arange(len(rows)) >= site_start)] = Listing.SITE
    arrays = strings_to_arrays("concept_ids", rows["concept_id"].take(naming_rows))
    arrays |= strings_to_arrays("concept_names", rows["term"].take(naming_rows))
    return entries, {"types": types.to_pylist(), "sources": sources.to_pylist()}, arrays


def _entries_by_text(
    rows: np.ndarray, name_of_row: np.ndarray, origins: np.ndarray, is_variant: np.ndarray
) -> np.ndarray:
    """Each row's entry, once for every text that its name yields."""
    row_starts = ragged.starts_of(np.bincount(name_of_row))
    items, starts = ragged.select(row_starts, origins)
    entries = rows.take(np.argsort(name_of_row, kind="stable")[items])
    entries["term"] = ragged.owners(starts)
    entries["listing"][is_variant[entries["term"]]] = Listing.VARIANT
    return entries


def _usable(entries: np.ndarray, spellings: Spellings) -> np.ndarray:
    """Less the junk: function words, numbers, and one or two small letters. A site's terms all stay."""
    length, facts = np.diff(spellings.starts), spellings.facts
    is_acronym = (facts["acronym_key"] != 0) & ((facts["letters"] > 0) | facts["in_capitals"])  # "ALL", but not "He"
    has_substance = (facts["letters"] >= 3) | ((length > 1) & (facts["letters"] >= 2)) | is_acronym
    initials = facts["in_capitals"] & (length > 1) & (facts["letters"] > 0)  # "A-T"
    has_substance = (has_substance & ~facts["dangles"]) | initials
    usable = (has_substance & (length <= MOST_WORDS))[entries["term"]] | (entries["listing"] == Listing.SITE)
    return entries[usable & (length > 0)[entries["term"]]]


def _decide_case(entries: np.ndarray, spellings: Spellings) -> tuple[np.ndarray, np.ndarray]:
    """Which entries are acronyms, to be matched by case. Their copies in small letters are dropped."""
    facts = spellings.facts
    by_case = (facts["acronym_key"] != 0)[entries["term"]]
    long = (facts["letters"] > 8)[entries["term"]]
    by_case &= ~(_shouts(entries, facts, long)[entries["source"]] & (facts["letters"] > 3)[entries["term"]])

    # One concept may have both "GOUT" and "gout", or both "CAN" and "can": the form with more sources is the real one.
    short = np.flatnonzero((np.diff(spellings.starts) == 1)[entries["term"]] & ~long)
    word_keys = spellings.keys[spellings.starts[entries["term"][short]]]
    _, pair = np.unique(combine_all(word_keys, entries["concept"][short].astype(np.int64)), return_inverse=True)
    cased, sources = by_case[short], entries["source"][short]
    for_acronym = ragged.count_distinct(pair[cased], sources[cased], len(short))
    for_word = ragged.count_distinct(pair[~cased], sources[~cased], len(short))
    is_word = (for_word > for_acronym) & (
        np.bincount(pair, facts["letters"][entries["term"][short]] > 3, len(short)) > 0
    )
    is_word |= np.bincount(pair, ~cased & (entries["listing"][short] <= Listing.PREFERRED), len(short)) > 0
    by_case[short[is_word[pair]]] = False
    kept = np.ones(len(entries), bool)
    kept[short[~cased & ~is_word[pair] & (for_acronym[pair] > 0)]] = False
    return entries[kept], by_case[kept]


def _shouts(entries: np.ndarray, facts: np.ndarray, long: np.ndarray) -> np.ndarray:
    """The sources whose capitals say nothing: they write long names so or, having none, most of their words."""

    def count(chosen: np.ndarray) -> np.ndarray:
        return np.bincount(entries["source"], chosen)

    in_capitals, is_word = facts["in_capitals"][entries["term"]], (facts["letters"] > 3)[entries["term"]]
    by_words = count(is_word & facts["shouted"][entries["term"]]) > np.maximum(count(is_word) / 2, 1)
    return np.where(count(long) > 0, count(long & in_capitals) > 0.3 * count(long), by_words)


def _number_terms(
    entries: np.ndarray, by_case: np.ndarray, spellings: Spellings, texts: pa.Array
) -> dict[str, np.ndarray]:
    """Texts that match alike become one term, spelt as its strongest entry has it."""
    text = entries["term"].copy()
    hashes = np.where(
        by_case, spellings.facts["acronym_key"][text], phrase_hashes(spellings.keys, spellings.starts)[text]
    )
    order = np.lexsort((entries["listing"], hashes))
    entries, text, by_case, opens_term = (
        entries.take(order),
        text[order],
        by_case[order],
        ragged.is_first(hashes[order]),
    )
    entries["term"] = np.cumsum(opens_term) - 1
    text, is_acronym = text[opens_term], by_case[opens_term]

    items, word_starts = ragged.select(spellings.starts, text)
    keys = spellings.keys[items]
    del items
    keys[word_starts[:-1][is_acronym]] = spellings.facts["acronym_key"][text[is_acronym]]
    return {
        "trie": build_trie(keys, word_starts, np.arange(len(text))),
        "entries": entries,
        "entry_starts": np.append(np.flatnonzero(opens_term), len(entries)),
        "term_words": find_all(build_index(spellings.word_keys), keys).astype(np.int32),
        "word_starts": word_starts,
        "word_keys": spellings.word_keys,
        "is_acronym": is_acronym,
        **strings_to_arrays("terms", texts.take(text)),
        **strings_to_arrays("words", spellings.words),
    }
