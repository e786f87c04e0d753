"""Terms as sequences of word keys: the part of compiling a lexicon that reads text."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from weakner import ragged
from weakner.terminology.matching import own_keys
from weakner.text.batch import FUNCTION_WORD, LINKING_WORD, SHOUTED, Shape
from weakner.text.engine import read_words, slices
from weakner.text.language import Language
from weakner.text.vocabulary import Vocabulary
from weakner.text.words import Words

SLICE_BYTES = 4_000_000
FACTS = np.dtype(
    [
        ("acronym_key", "i8"),  # for one word in the form of an acronym; else 0
        ("letters", "i4"),  # in words that are neither numbers nor function words
        ("in_capitals", "?"),
        ("shouted", "?"),  # it has an ordinary word in capitals
        ("dangles", "?"),  # it opens like a determiner ("THE syndrome") or has a preposition at an end
    ]
)


@dataclass(frozen=True)
class Spellings:
    keys: np.ndarray
    starts: np.ndarray
    facts: np.ndarray
    """A FACTS record for each term."""
    word_keys: np.ndarray
    """Every key that was met, acronyms' included, in order; `words` spells each."""
    words: pa.Array


def spell(terms: pa.Array, language: Language) -> Spellings:
    vocabulary = Vocabulary(language)
    determiners = Words(language, language.words("determiners")).keys
    met_keys, met_words = [], []

    def remember(words: Words) -> np.ndarray:
        own = own_keys(words)
        acronyms = np.flatnonzero(own != words.keys)
        met_keys.extend([words.keys, own[acronyms]])
        met_words.append(pa.array(words.folded + [words.forms[index] for index in acronyms], pa.large_string()))
        return np.where(own != words.keys, own, 0)

    acronym_keys = vocabulary.table(remember)
    keys, lengths, facts = [], [], []
    for piece in slices(terms, SLICE_BYTES):
        batch = read_words(terms[piece], vocabulary)
        tokens = batch.tokens[batch.tokens["key"] != 0]
        term, count = tokens["sentence"], len(batch)
        has_letters = tokens["shape"] <= Shape.MIXED
        is_content = has_letters & (tokens["flags"] & FUNCTION_WORD == 0)
        length = np.bincount(term, minlength=count)
        fact = np.zeros(count, FACTS)
        fact["letters"] = np.bincount(term, tokens["length"] * is_content, count)
        fact["in_capitals"] = np.bincount(term, has_letters & (tokens["shape"] != Shape.UPPER), count) == 0
        fact["shouted"][term[tokens["flags"] & SHOUTED != 0]] = True
        alone = length[term] == 1
        opens, closes = ragged.is_first(term), ragged.is_first(term[::-1])[::-1]
        loose_end = (opens | closes) & (tokens["flags"] & LINKING_WORD != 0) & (tokens["length"] > 1)
        fact["dangles"][term[~alone & (loose_end | (opens & np.isin(tokens["key"], determiners)))]] = True
        fact["acronym_key"][term[alone]] = acronym_keys.rows[tokens["word"][alone]]
        keys.append(tokens["key"].copy())
        lengths.append(length)
        facts.append(fact)
    word_keys, first = np.unique(np.concatenate(met_keys), return_index=True)
    starts = ragged.starts_of(np.concatenate(lengths))
    return Spellings(
        np.concatenate(keys), starts, np.concatenate(facts), word_keys, pa.concat_arrays(met_words).take(first)
    )
