"""The steps around `align` in one process, for pairs that fit in memory."""

from collections.abc import Sequence
from dataclasses import replace

import pyarrow as pa

from weakner.config.transfer import ProjectionSettings
from weakner.formats.document import GoldMention
from weakner.tagging.tagger import Tagger
from weakner.transfer.consistency import count_unmarked, only_trusted, sightings, trusted_phrases
from weakner.transfer.dictionary import build_dictionary, types_of
from weakner.transfer.pairs import Pair
from weakner.transfer.projection import Projected, project


def tagged(pairs: Sequence[Pair], tagger: Tagger) -> list[Pair]:
    found = tagger.tag_many([pair.source for pair in pairs])
    return [
        replace(pair, mentions=tuple(map(GoldMention.from_tagged, mentions)))
        for pair, mentions in zip(pairs, found, strict=True)
    ]


def transfer_locally(aligned: Sequence[Pair], settings: ProjectionSettings) -> tuple[list[Projected], pa.Table]:
    """Every translation, of which the sound ones are the silver corpus, and the dictionary."""
    translations = list(project(aligned, settings.language, settings.labels))
    seen = list(sightings(translations))
    unmarked = count_unmarked(translations, {sighting.phrase for sighting in seen})
    trusted = trusted_phrases(seen, unmarked, settings.min_agreement)
    dictionary = build_dictionary(seen, trusted, types_of(settings.classes), settings.min_support or 1)
    return [only_trusted(one, trusted) for one in translations], dictionary
