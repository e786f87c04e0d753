"""What a sequence tagger is given, checked before any slow work: its libraries, the gold, a sample of notes."""

import hashlib
import importlib.util
from collections.abc import Iterable, Sequence

import numpy as np

from weakner.config.training import ModelSettings
from weakner.errors import WeaknerError
from weakner.formats.document import Document
from weakner.formats.gold import common_classes, read_gold
from weakner.terminology.classes import EntityClass

SAMPLE_NOTES = 8000
SAMPLE_CHARACTERS = 20_000
"""The sample is the notes of the lowest MD5 hashes, each cut to this length."""


def checked_gold(settings: ModelSettings, classes: Sequence[EntityClass]) -> list[Document]:
    """The gold documents, if any, once the options are known to make sense together."""
    names = [entity_class.name for entity_class in classes]
    _check_tagger(settings, names)
    if not settings.gold:
        return []
    gold = read_gold(settings.gold, settings.gold_encoding, settings.gold_labels)
    common_classes(gold, names)
    return gold


def _check_tagger(settings: ModelSettings, classes: Sequence[str]) -> None:
    tagger = settings.chosen_tagger
    if not classes and (settings.gold or tagger != "subspace"):
        raise WeaknerError("--gold and --tagger need a class other than time, which is found by rules.")
    if tagger == "subspace":
        if settings.gold and settings.method != "default":
            raise WeaknerError(
                f"--method {settings.method} does not learn from --gold. Choose --tagger crf, memm, neural or vote."
            )
    elif not (settings.gold or settings.automatic_labels):
        raise WeaknerError(f"Without automatic labels, --tagger {tagger} needs --gold to learn from.")
    elif not all(map(importlib.util.find_spec, ("pycrfsuite", "gensim"))):
        raise WeaknerError(f"Training --tagger {tagger} needs python-crfsuite and gensim: install weakner[sequence].")


def sample_of(texts: Iterable[str | None]) -> list[str]:
    """The same sample, in the same order, as `weakner train` takes with Spark."""
    lowest = sorted(filter(None, texts), key=lambda text: hashlib.md5(text.encode(), usedforsecurity=False).digest())
    return [text[:SAMPLE_CHARACTERS] for text in dict.fromkeys(lowest[:SAMPLE_NOTES])]


def first_notes(notes: Sequence[str], characters: int) -> Sequence[str]:
    """The notes that start within so many characters."""
    starts = np.cumsum([0, *map(len, notes)])[:-1]
    return notes[: int(np.searchsorted(starts, characters))]
