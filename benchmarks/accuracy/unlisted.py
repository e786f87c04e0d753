"""How many mentions are still found once their concepts are taken out of the terminology."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from benchmarks.accuracy.bench import CLINICAL, LITERATURE, Bench, Recipe, is_drawn, percent, print_table
from weakner.evaluation.matching import shared
from weakner.formats.document import GoldMention
from weakner.mention import Mention
from weakner.terminology.classes import entity_classes
from weakner.terminology.readers import read_terminology

REMOVED = 0.2


def unlisted(bench: Bench) -> None:
    thinned = str(_thinned_terminology(bench))
    header = [
        "Gold",
        "Mentions",
        "`default`, nothing removed: exact",
        "`default`: exact",
        "`default`: overlapping",
        "`dictionary`: overlapping",
    ]
    rows = (row for recipe in (LITERATURE, CLINICAL) for row in _rows(bench, recipe, thinned))
    print_table("Percent found of the mentions that only removed terms matched", header, rows)


def _thinned_terminology(bench: Bench) -> Path:
    """Without any row, of any source, whose term names one of the drawn disorders and chemicals."""
    rows, _ = read_terminology(bench.terminology(LITERATURE))
    types = set().union(*(each.types for each in entity_classes(LITERATURE.settings.classes, ())))
    concepts = rows["concept_id"].filter(pc.is_in(rows["semantic_type"], pa.array(types))).unique().drop_null()
    drawn = concepts.filter([is_drawn(concept, REMOVED) for concept in concepts.to_pylist()])
    terms = pc.utf8_lower(rows["term"])
    removed = terms.filter(pc.is_in(rows["concept_id"], drawn)).unique()
    path = bench.work / "thinned.parquet"
    pq.write_table(rows.filter(pc.invert(pc.is_in(terms, removed))), path)
    return path


def _rows(bench: Bench, whole: Recipe, terminology: str) -> Iterator[list[str]]:
    thinned = replace(whole, terminology=(terminology,))
    recipes = (whole.using(method="dictionary"), thinned.using(method="dictionary"), whole, thinned)
    for corpus, *tagged in zip(whole.corpora, *map(bench.tagged, recipes), strict=True):
        gold, predictions = tagged[0][0], [mentions for _, mentions in tagged]
        for label in whole.settings.classes:
            outcomes = [
                (_finds(before, truth), _finds(after, truth), _touches(after, truth), _touches(unmatched, truth))
                for document, matched, unmatched, before, after in zip(gold, *predictions, strict=True)
                for truth in document.mentions
                if truth.label == label and _finds(matched, truth) and not _finds(unmatched, truth)
            ]
            if outcomes:
                shares = (percent(sum(column) / len(column)) for column in zip(*outcomes, strict=True))
                yield [f"{corpus}, {label}", f"{len(outcomes):,}", *shares]


def _finds(mentions: Sequence[Mention], truth: GoldMention) -> bool:
    return any(mention.label == truth.label and tuple(mention.spans) == truth.spans for mention in mentions)


def _touches(mentions: Sequence[Mention], truth: GoldMention) -> bool:
    return any(mention.label == truth.label and shared(mention.spans, truth.spans) for mention in mentions)
