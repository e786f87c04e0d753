"""From names as terminologies write them to the terms that notes use."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from weakner.text.language import Language
from weakner.text.phrases import head_comes_first
from weakner.text.vocabulary import FUNCTION_LISTS
from weakner.text.words import fold

MARKUP = (
    r"^\[[A-Z]\] ?|^\.|<[a-z/]+>| \((disorder|finding|procedure|substance|product|body structure|[A-Z]{2,}[a-z0-9]?)\)$"
)
BRACKETS = r" (\([^()]*\)|\[[^\[\]]*\])"
GLOSSED = r"^(?P<title>[^,()\[\]]+) [(\[](?P<gloss>\pL{4,}(?: \pL{4,})+)[)\]]$"
WORD_START = re.compile(r"\b\w{6}")
INVERTED = r"^([^,]+), ([^,]+)(?:, ([^,]+))?$"


def clean_names(names: pa.Array, from_site: np.ndarray, language: Language) -> tuple[pa.Array, np.ndarray, np.ndarray]:
    """The terms that the names yield; for each, its name's index, and whether it says less than the name does."""
    names = pc.utf8_trim_whitespace(pc.replace_substring_regex(names, MARKUP, ""))
    shortened = pc.replace_substring_regex(names, BRACKETS + r"( |,|$)", r"\2")
    for qualifier in language.data.get("term_qualifiers", ()):
        shortened = pc.replace_substring_regex(shortened, f"(?i){qualifier}", "")
    changed = np.flatnonzero(pc.not_equal(names, shortened))
    titles = changed[~from_site[changed]]
    glossed, glosses = _glosses(names.take(titles), language)
    terms = pa.concat_arrays([names, shortened.take(changed), glosses])
    origins = np.concatenate([np.arange(len(names)), changed, titles[glossed]])
    is_variant = np.arange(len(terms)) >= len(names)

    # A name with a comma would match two items of a list, so only its rewritten forms are kept, unless a site
    # has asked for it.
    has_comma = np.asarray(pc.match_substring(terms, ", "))
    plain, inverted = np.flatnonzero(~has_comma | from_site[origins]), np.flatnonzero(has_comma)
    forms = [(plain, terms.take(plain)), *_without_commas(inverted, terms.take(inverted), language)]
    forms += [_with_prefixes_apart(*form, language) for form in forms if language.words("prefixes")]
    kept = np.concatenate([indices for indices, _ in forms])
    return pc.utf8_rtrim(pa.concat_arrays([strings for _, strings in forms]), ",;: "), origins[kept], is_variant[kept]


def _glosses(names: pa.Array, language: Language) -> tuple[np.ndarray, pa.Array]:
    """Brackets that say the name again, with one of its words: "Insufficienza cardiaca (scompenso cardiaco)".

    After a preposition they may restate its object alone: "Injury of kidney (left kidney)".
    """
    parts = pc.extract_regex(names, GLOSSED)
    function_words = {word for name in FUNCTION_LISTS for word in language.words(name)}
    chosen = np.flatnonzero(parts.is_valid())
    titles, glosses = (parts.field(name).take(chosen) for name in ("title", "gloss"))
    restates = [
        function_words.isdisjoint(re.split(r"\W+", f"{title} {gloss}"))
        and any(start in title for start in WORD_START.findall(gloss))
        for title, gloss in zip(pc.utf8_lower(titles).to_pylist(), pc.utf8_lower(glosses).to_pylist(), strict=True)
    ]
    return chosen[np.array(restates, bool)], glosses.filter(pa.array(restates, pa.bool_()))


def _with_prefixes_apart(indices: np.ndarray, terms: pa.Array, language: Language) -> tuple[np.ndarray, pa.Array]:
    """Listed as "atrio-ventricolare", which is read as one word, it may also be written as two."""
    prefixes = language.words("prefixes")
    pattern = rf"(?i)\b({'|'.join([*prefixes, *map(fold, prefixes)])})-"
    chosen = np.flatnonzero(pc.match_substring_regex(terms, pattern))
    return indices[chosen], pc.replace_substring_regex(terms.take(chosen), pattern, r"\1 ")


def _without_commas(indices: np.ndarray, terms: pa.Array, language: Language) -> list[tuple[np.ndarray, pa.Array]]:
    joined = pc.replace_substring(terms, ", ", " ")
    if head_comes_first(language):
        return [(indices, joined)]
    turned = pc.utf8_ltrim_whitespace(pc.replace_substring_regex(terms, INVERTED, r"\3 \2 \1"))
    numbered = np.flatnonzero(pc.match_substring_regex(terms, r"^[^,]+, [^,]*\b([0-9]+[A-Za-z]?|[IVX]+|[A-Z])$"))
    return [(indices, turned), (indices[numbered], joined.take(numbered))]
