"""Judging projections over the whole corpus: a phrase is trusted if enough of its occurrences received the class.

A wrong link now and then lands on a common word such as "paziente", which is left alone everywhere else.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from weakner.formats.document import text_of
from weakner.transfer.projection import Doubt, Projected
from weakner.transfer.words import Word, within, words_of

Phrase = tuple[int, ...]
"""The keys of a phrase's words."""
Trusted = frozenset[tuple[Phrase, str]]
"""Phrases with their classes."""


class Sighting(NamedTuple):
    """One projected mention."""

    phrase: Phrase
    label: str
    text: str
    concept_ids: tuple[str, ...]
    witness: str
    """The patient, or the sentence where no patient is known."""


def sightings(translations: Sequence[Projected], language: str) -> Iterator[Sighting]:
    for translation, words in _with_words(translations, language):
        document = translation.document
        witness = translation.person_id or str(hash(_phrase(words)))
        for mention in document.mentions:
            text = " ".join(text_of(document.text, mention.spans).split())
            yield Sighting(_phrase(within(words, mention.spans)), mention.label, text, mention.concept_ids, witness)


def count_unmarked(translations: Sequence[Projected], phrases: Collection[Phrase], language: str) -> Counter[Phrase]:
    """How often each phrase stands anywhere but inside a projected mention."""
    prefixes = {phrase[:length] for phrase in phrases for length in range(1, len(phrase) + 1)}
    unmarked: Counter[Phrase] = Counter()
    for translation, words in _with_words(translations, language):
        words = [word for word in words if word.key]
        keys = _phrase(words)
        spans = [span for mention in translation.document.mentions for span in mention.spans]
        for first in range(len(keys)):
            stop = first + 1
            while stop <= len(keys) and (phrase := keys[first:stop]) in prefixes:
                marked = any(begin <= words[first].begin and words[stop - 1].end <= end for begin, end in spans)
                if phrase in phrases and not marked:
                    unmarked[phrase] += 1
                stop += 1
    return unmarked


def trusted_phrases(seen: Sequence[Sighting], unmarked: Counter[Phrase], min_agreement: float) -> Trusted:
    # A phrase that has two classes at once, or by turns, is not doubted for that.
    counts = Counter((sighting.phrase, sighting.label) for sighting in seen)
    return frozenset(key for key, count in counts.items() if count >= min_agreement * (count + unmarked[key[0]]))


def only_trusted(translations: Sequence[Projected], trusted: Trusted, language: str) -> Iterator[Projected]:
    for translation, words in _with_words(translations, language):
        mentions = translation.document.mentions
        kept = tuple(one for one in mentions if (_phrase(within(words, one.spans)), one.label) in trusted)
        doubts = translation.doubts + (Doubt.INCONSISTENT,) * (len(mentions) - len(kept))
        yield replace(translation, document=replace(translation.document, mentions=kept), doubts=doubts)


def _with_words(translations: Sequence[Projected], language: str) -> Iterator[tuple[Projected, list[Word]]]:
    return zip(translations, words_of([one.document.text for one in translations], language), strict=True)


def _phrase(words: Iterable[Word]) -> Phrase:
    return tuple(word.key for word in words if word.key)
