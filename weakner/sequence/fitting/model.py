"""From a fitted model, raw notes and gold to a model with sequence taggers."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from weakner.config.sequence import SequenceSettings
from weakner.formats.document import Document
from weakner.sequence.fitting.embeddings import cluster_words, learn_embeddings
from weakner.sequence.fitting.inputs import first_notes
from weakner.sequence.fitting.lessons import Lessons, prepare_lessons
from weakner.sequence.fitting.profiles import Terminology, word_profiles
from weakner.sequence.fitting.trainers import TRAINERS
from weakner.sequence.words import WordKnowledge
from weakner.store import Arrays, Folder, nested, save_folder
from weakner.text.language import get_language

EMBEDDING_CHARACTERS = 10_000_000


def add_sequence_tagger(
    base: Folder,
    task: Terminology,
    notes: Sequence[str],
    gold: Sequence[Document],
    settings: SequenceSettings,
    path: Path,
) -> Folder:
    """`notes` is the sample of raw notes, in its fixed order."""
    with threadpool_limits(1):  # sums that are split between threads round differently on each machine
        words = learn_words(task, notes, settings.clusters)
        lessons = prepare_lessons(base, words, notes, gold, settings)
        taggers = {name: TRAINERS[name](lessons.examples) for name in tagger_names(settings)}
    return save_folder(path, "model", *assemble_model(base, words, lessons, taggers, settings))


def tagger_names(settings: SequenceSettings) -> list[str]:
    return list(TRAINERS) if settings.chosen_tagger == "vote" else [settings.chosen_tagger]


def learn_words(task: Terminology, notes: Sequence[str], clusters: str) -> dict[str, np.ndarray]:
    """The arrays of `WordKnowledge`."""
    words, language = word_profiles(task), get_language(task.lexicon.language)
    words |= learn_embeddings(first_notes(notes, EMBEDDING_CHARACTERS), language, WordKnowledge(words))
    return words | {"clusters": cluster_words(words["vectors"], clusters)}


def assemble_model(
    base: Folder, words: Arrays, lessons: Lessons, taggers: Mapping[str, Arrays], settings: SequenceSettings
) -> tuple[dict, dict[str, np.ndarray]]:
    """The manifest and the arrays."""
    arrays = dict(base.arrays)
    for name, own in {"words": words, **lessons.shared, **taggers}.items():
        arrays |= nested(f"sequence.{name}", own)
    manifest = {name: value for name, value in base.manifest.items() if name not in ("id", "files")}
    manifest["sequence"] = {
        "method": base.manifest["detector"],
        "taggers": list(taggers),
        "labels": lessons.labels,
        "gold_documents": lessons.gold_documents,
        "trust": lessons.trust,
        **settings.model_dump(include={"vote", "automatic_labels", "clusters", "iob"}),
    }
    return manifest | {"detector": "sequence"}, arrays
