"""From gold and automatic labels to what every sequence tagger learns from, and the parts that they share."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from weakner.config.sequence import SequenceSettings
from weakner.errors import WeaknerError
from weakner.formats.document import Document
from weakner.formats.gold import common_classes
from weakner.sequence.context import ContextReader
from weakner.sequence.fitting import corpus
from weakner.sequence.fitting.examples import Examples, make_examples
from weakner.sequence.fitting.inputs import first_notes
from weakner.sequence.fitting.joiner import fit_joiner, fit_sharer
from weakner.sequence.fitting.memory import fit_memory
from weakner.sequence.spans import of_classes
from weakner.sequence.words import WordKnowledge
from weakner.store import Arrays, Folder, part
from weakner.text.engine import Engine

SILVER_CHARACTERS = 600_000
SILVER_BESIDE_GOLD = 100_000
"""Of these characters, only the sentences with a tag that the gold is short of are used."""
MOST_TRUST, MOST_EMPHASIS, HALVING_DOCUMENTS = 4, 12, 5
"""A few documents are thin evidence, so the taggers lean on the subspace tagger: its tags start with a lead, and its
verdict is the feature that is cheapest to rely on. Both shrink as the documents grow."""


@dataclass(frozen=True)
class Lessons:
    examples: Examples
    shared: dict[str, dict[str, np.ndarray]]
    """The arrays of the joiner, the sharer and the memory."""
    labels: list[int]
    """The classes that are learnt."""
    trust: float
    """What the subspace tagger's tags gain when tagging."""
    gold_documents: int


def prepare_lessons(
    base: Folder, words: Arrays, notes: Sequence[str], gold: Sequence[Document], settings: SequenceSettings
) -> Lessons:
    """The gold and the silver notes are read as one batch, in that order."""
    gold = sorted(gold, key=lambda document: (document.text, document.note_id))
    classes, texts = base.manifest["classes"], [document.text for document in gold]
    silver = _silver_notes(notes, set(texts)) if settings.automatic_labels else []
    engine, knowledge = Engine(base.manifest["language"], part("pos", base.arrays)), WordKnowledge(words)
    reader = ContextReader(base, base.manifest["detector"], engine.vocabulary, knowledge)
    batch = engine.analyse([*texts, *silver])
    tokens, border = batch.tokens, batch.token_starts[len(gold)]
    facts = reader.facts.rows[: len(engine.vocabulary.forms)]
    hints = reader.hints(batch) if settings.automatic_labels else reader.hints(batch).without_found()
    cues = reader.cues(batch, corpus.with_some_hidden(tokens, hints, border))

    labels = list(map(classes.index, common_classes(gold, classes))) if gold else _teachable(hints.found)
    found, listed = of_classes(hints.found, labels), of_classes(hints.listed, labels)
    of_gold, of_silver = (
        corpus.gold_mentions(batch, gold, classes),
        corpus.token_mentions(found[found["first"] >= border]),
    )
    gold_runs = corpus.encode(tokens, 0, border, of_gold, settings.iob)
    silver_runs = corpus.encode(tokens, border, len(tokens) - 1, of_silver, settings.iob)
    if gold:
        silver_runs = corpus.topping_up(gold_runs, silver_runs, labels)
    doubtful = corpus.could_be_mentions(tokens, facts, np.concatenate([hints.found, hints.listed]))
    runs = [*gold_runs, *corpus.without_unknown_words(silver_runs, doubtful)]
    if len({tag for run in runs for tag in run.tags.tolist()}) < 2:
        raise WeaknerError(
            f"--tagger {settings.chosen_tagger} has too few words inside or outside mentions to learn from. "
            "Give more notes, or more --gold."
        )

    trie = base.arrays["terms.trie"]
    shared = {
        "joiner": fit_joiner(tokens, cues, gold_runs + silver_runs, of_gold + of_silver, trie),
        "sharer": fit_sharer(batch, cues, of_gold, listed[listed["first"] < border], trie),
    }
    if gold and settings.automatic_labels:
        shared["memory"] = fit_memory(batch, engine.vocabulary, cues, corpus.outlines(of_gold), found, border)
    reliance = settings.automatic_labels / (1 + len(gold or silver) / HALVING_DOCUMENTS)
    examples = make_examples(tokens, cues, facts, runs, knowledge, 1 + MOST_EMPHASIS * reliance)
    return Lessons(examples, shared, labels, MOST_TRUST * reliance, len(gold))


def _silver_notes(notes: Sequence[str], gold: set[str]) -> Sequence[str]:
    return first_notes([note for note in notes if note not in gold], SILVER_BESIDE_GOLD if gold else SILVER_CHARACTERS)


def _teachable(found: np.ndarray) -> list[int]:
    """The classes with a mention of several words. A tagger that has seen none would cut every name to one word."""
    return np.unique(found["label"][found["stop"] - found["first"] > 1]).tolist()
