"""Judging projections over the whole corpus: a phrase is trusted if enough of its occurrences received the class.

A wrong link now and then lands on a common word such as "paziente", which is left alone everywhere else.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

from weakner.formats.document import text_of
from weakner.transfer.projection import Doubt, Phrase, Projected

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


def sightings(translations: Iterable[Projected]) -> Iterator[Sighting]:
    for translation in translations:
        witness = translation.person_id or str(hash(translation.keys))
        for mention, phrase in translation.phrases():
            text = " ".join(text_of(translation.document.text, mention.spans).split())
            yield Sighting(phrase, mention.label, text, mention.concept_ids, witness)


def count_unmarked(translations: Iterable[Projected], phrases: Collection[Phrase]) -> Counter[Phrase]:
    """How often each phrase stands anywhere but inside a projected mention."""
    prefixes = {phrase[:length] for phrase in phrases for length in range(1, len(phrase) + 1)}
    unmarked: Counter[Phrase] = Counter()
    for translation in translations:
        keys, marked = translation.keys, [fragment for fragments in translation.places for fragment in fragments]
        for first in range(len(keys)):
            stop = first + 1
            while stop <= len(keys) and (phrase := keys[first:stop]) in prefixes:
                if phrase in phrases and not any(begin <= first and stop <= end for begin, end in marked):
                    unmarked[phrase] += 1
                stop += 1
    return unmarked


def trusted_phrases(seen: Sequence[Sighting], unmarked: Counter[Phrase], min_agreement: float) -> Trusted:
    # A phrase that has two classes at once, or by turns, is not doubted for that.
    counts = Counter((sighting.phrase, sighting.label) for sighting in seen)
    return frozenset(key for key, count in counts.items() if count >= min_agreement * (count + unmarked[key[0]]))


def only_trusted(translation: Projected, trusted: Trusted) -> Projected:
    is_trusted = [(phrase, mention.label) in trusted for mention, phrase in translation.phrases()]
    if all(is_trusted):
        return translation
    return replace(
        translation,
        document=replace(translation.document, mentions=tuple(compress(translation.document.mentions, is_trusted))),
        doubts=translation.doubts + (Doubt.INCONSISTENT,) * is_trusted.count(False),
        places=tuple(compress(translation.places, is_trusted)),
    )
