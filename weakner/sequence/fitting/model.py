"""From a fitted model, raw notes and gold to a model with sequence taggers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from weakner.config.sequence import SequenceSettings
from weakner.errors import WeaknerError
from weakner.formats.document import Document
from weakner.sequence.context import ContextReader, Hints
from weakner.sequence.fitting import corpus
from weakner.sequence.fitting.embeddings import cluster_words, learn_embeddings
from weakner.sequence.fitting.examples import Examples, make_examples
from weakner.sequence.fitting.joiner import fit_joiner, fit_sharer
from weakner.sequence.fitting.profiles import Terminology, word_profiles
from weakner.sequence.fitting.trainers import TRAINERS
from weakner.sequence.words import WordKnowledge
from weakner.store import Arrays, Folder, nested, part, save_folder
from weakner.text.engine import Engine
from weakner.text.language import get_language

EMBEDDING_CHARACTERS = 10_000_000
SILVER_CHARACTERS = 600_000
SILVER_BESIDE_GOLD = 10_000
"""Silver makes gold up to this many characters. Beyond that the automatic labels serve as features alone."""
MOST_TRUST, HALVING_DOCUMENTS = 4, 5
"""A few documents are thin evidence, so the subspace tagger's tags start with a lead, which shrinks as they grow."""


@dataclass(frozen=True)
class Lessons:
    examples: Examples
    joiner: dict[str, np.ndarray]
    sharer: dict[str, np.ndarray]
    labels: list[int]
    """The classes that are learnt."""
    trust: float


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
    return save_folder(path, "model", *assemble_model(base, words, lessons, taggers, settings, len(gold)))


def tagger_names(settings: SequenceSettings) -> list[str]:
    return list(TRAINERS) if settings.chosen_tagger == "vote" else [settings.chosen_tagger]


def learn_words(task: Terminology, notes: Sequence[str], clusters: str) -> dict[str, np.ndarray]:
    """The arrays of `WordKnowledge`."""
    words, language = word_profiles(task), get_language(task.lexicon.language)
    words |= learn_embeddings(_first(notes, EMBEDDING_CHARACTERS), language, WordKnowledge(words))
    return words | {"clusters": cluster_words(words["vectors"], clusters)}


def prepare_lessons(
    base: Folder, words: Arrays, notes: Sequence[str], gold: Sequence[Document], settings: SequenceSettings
) -> Lessons:
    gold = sorted(gold, key=lambda document: (document.text, document.note_id))
    classes, texts = base.manifest["classes"], [document.text for document in gold]
    annotated = {mention.label for document in gold for mention in document.mentions}
    labels = [label for label, name in enumerate(classes) if name in annotated or not gold]
    silver = _silver_notes(notes, texts) if settings.automatic_labels else []

    engine, knowledge = Engine(base.manifest["language"], part("pos", base.arrays)), WordKnowledge(words)
    reader = ContextReader(base, base.manifest["detector"], engine.vocabulary, knowledge)
    batch = engine.analyse([*texts, *silver])
    tokens, border = batch.tokens, batch.token_starts[len(gold)]
    facts = reader.facts.rows[: len(engine.vocabulary.forms)]
    hints = reader.hints(batch)
    if not settings.automatic_labels:
        hints = Hints(hints.found[:0], hints.listed)
    cues = reader.cues(batch, corpus.with_some_hidden(tokens, hints, border))

    found = hints.found[(hints.found["first"] >= border) & np.isin(hints.found["label"], labels)]
    of_gold, of_silver = corpus.gold_mentions(batch, gold, classes), corpus.silver_mentions(found)
    gold_runs = corpus.encode(tokens, 0, border, of_gold, settings.iob)
    silver_runs = corpus.encode(tokens, border, len(tokens) - 1, of_silver, settings.iob)
    trie, listed = base.arrays["terms.trie"], hints.listed[np.isin(hints.listed["label"], labels)]
    joiner = fit_joiner(tokens, cues, gold_runs + silver_runs, of_gold + of_silver, trie)
    sharer = fit_sharer(batch, cues, of_gold, listed[listed["first"] < border], trie)
    doubtful = corpus.could_be_mentions(tokens, facts, np.concatenate([hints.found, hints.listed]))
    runs = [*gold_runs, *corpus.without_unknown_words(silver_runs, doubtful)]
    if len({tag for run in runs for tag in run.tags.tolist()}) < 2:
        raise WeaknerError(
            f"--tagger {settings.chosen_tagger} needs words both inside and outside mentions to learn from, and the "
            "notes have too few. Give more notes, or --gold."
        )
    trust = MOST_TRUST / (1 + len(gold or silver) / HALVING_DOCUMENTS) if settings.automatic_labels else 0
    return Lessons(make_examples(tokens, cues, facts, runs, knowledge), joiner, sharer, labels, trust)


def assemble_model(
    base: Folder, words: Arrays, lessons: Lessons, taggers: Mapping[str, Arrays], settings: SequenceSettings, gold: int
) -> tuple[dict, dict[str, np.ndarray]]:
    """The manifest and the arrays."""
    arrays = dict(base.arrays)
    for name, own in {"words": words, "joiner": lessons.joiner, "sharer": lessons.sharer, **taggers}.items():
        arrays |= nested(f"sequence.{name}", own)
    manifest = {name: value for name, value in base.manifest.items() if name not in ("id", "files")}
    manifest["sequence"] = {
        "method": base.manifest["detector"],
        "taggers": list(taggers),
        "labels": lessons.labels,
        "gold_documents": gold,
        "trust": lessons.trust,
        **settings.model_dump(include={"vote", "automatic_labels", "clusters", "iob"}),
    }
    return manifest | {"detector": "sequence"}, arrays


def _silver_notes(notes: Sequence[str], gold: Sequence[str]) -> Sequence[str]:
    room, annotated = SILVER_BESIDE_GOLD - sum(map(len, gold)) if gold else SILVER_CHARACTERS, set(gold)
    return _first([note for note in notes if note not in annotated], room)


def _first(notes: Sequence[str], characters: int) -> Sequence[str]:
    """The notes that start within so many characters."""
    starts = np.cumsum([0, *map(len, notes)])[:-1]
    return notes[: int(np.searchsorted(starts, characters))]
