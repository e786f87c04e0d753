"""`transfer`: maps tagging, translation, alignment and projection over the pairs, and writes the results."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice

import pyarrow as pa
from pydantic import TypeAdapter
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from weakner import console
from weakner.config.transfer import TransferSettings
from weakner.errors import WeaknerError
from weakner.formats import jsonl
from weakner.spark import places
from weakner.spark.batches import kept, map_batches
from weakner.spark.export_output import Output
from weakner.spark.nlp.library import packages_for
from weakner.spark.progress import spark_step
from weakner.spark.session import cores, spark_session
from weakner.spark.tables import Table
from weakner.spark.transfer_input import english_side, frame_of
from weakner.text.language import get_language
from weakner.transfer.alignment import align, check_aligner
from weakner.transfer.consistency import Sighting, Trusted, count_unmarked, only_trusted, sightings, trusted_phrases
from weakner.transfer.dictionary import build_dictionary, types_of
from weakner.transfer.pairs import PAIRS, Pair, from_batch, to_batch
from weakner.transfer.projection import Phrase, Projected, project
from weakner.transfer.translation import Translator, check_translator

PAIRS_PER_ALIGNER = 200_000
"""Each task learns from its own pairs alone, so tasks are as large as fits in a few gigabytes."""
ROWS_PER_BATCH = 10_000
SUPPORT_IN_NOTES = 10
"""The dictionary's words enter a model, and a word from notes may do so only if this many patients have it."""

_PHRASE, _STRINGS = pa.list_(pa.int64()), pa.list_(pa.string())
_PROJECTED = TypeAdapter(Projected)
TRANSLATIONS = pa.schema({"json": pa.binary()})
SIGHTINGS = pa.schema(zip(Sighting._fields, [_PHRASE, pa.string(), pa.string(), _STRINGS, pa.string()], strict=True))
UNMARKED = pa.schema({"phrase": _PHRASE, "count": pa.int64()})
SILVER = pa.schema({"note_id": pa.string(), "line": pa.string(), "mentions": pa.int32(), "doubts": _STRINGS})


def run_transfer(settings: TransferSettings) -> None:
    types = _check(settings)
    with spark_session(settings, packages_for(settings.model, "model")) as spark:
        silver, dictionary = (
            Output(spark, places.child(settings.out, name), settings.replace)
            for name in ("silver.jsonl", "dictionary.csv")
        )
        silver.check()
        dictionary.check()
        english, facts = english_side(spark, settings)
        with kept(english), kept(_projected(_aligned(spark, english, settings), settings)) as translations:
            with spark_step(spark, "Projecting"):
                seen, trusted = _judge(translations, settings)
                support = settings.min_support or (SUPPORT_IN_NOTES if settings.notes else 1)
                terms = build_dictionary(seen, trusted, types, support)
            with spark_step(spark, "Writing"):
                facts |= _write_silver(translations, trusted, silver)
                dictionary.write_rows(frame_of(spark, terms).coalesce(1))
    facts |= {"dictionary": f"{len(terms):,} rows in {dictionary.location}"}
    if not len(terms):
        console.err.print(f"The dictionary is empty: no term reaches --min-support {support}.")
    if untyped := sorted({kind for kind in terms["semantic_type"].to_pylist() if kind not in types.values()}):
        facts["always tagged"] = f"terms of {', '.join(untyped)}, unless defined as in --class {untyped[0]}=T074"
    console.summarise(f"Transferred into {settings.out}", facts)


def _check(settings: TransferSettings) -> dict[str, str]:
    """The classes' types, once everything has been checked that can be without Spark."""
    if places.is_catalog_name(settings.out):
        raise WeaknerError(f"--out {settings.out} reads as a table's name. Give a folder, such as ./{settings.out}.")
    get_language(settings.language)
    check_aligner()
    if settings.translator:
        check_translator(settings.translator, settings.language, settings.translator_prefix)
    return types_of(settings.classes)


def _aligned(spark: SparkSession, english: DataFrame, settings: TransferSettings) -> DataFrame:
    """Translations and links are stored, and used again while they cover the input: the aligner takes no seed."""
    table = Table(spark, places.child(settings.out, "alignments"), "alignments")
    route = (settings.language, settings.translator or "", settings.translator_prefix or "", str(settings.samplers))
    pairs = english.withColumn("key", F.sha2(F.concat_ws("\t", *map(F.lit, route), "source", "target"), 256))
    with spark_step(spark, "Reading the English side"):
        count, marked = english.select(F.count("*"), F.count_if(F.col("mentions") != "[]")).collect()[0]
        is_covered = table.exists() and pairs.join(table.read(), "key", "left_anti").isEmpty()
    if not marked:
        raise WeaknerError(f"None of the {count:,} English sentences has a mention, so there is nothing to transfer.")
    if is_covered:
        console.err.print(f"Using the alignments in {table.location} again.")
    else:
        with spark_step(spark, "Translating and aligning" if settings.translator else "Aligning"):
            distinct = pairs.dropDuplicates(["key"]).withColumn("note_id", F.col("key"))
            if settings.translator:
                distinct = _map_pairs(distinct.repartition(cores(spark)), partial(_translate, settings))
            tasks = math.ceil(count / PAIRS_PER_ALIGNER)
            # There are few tasks, so they share out the cores that would stand idle.
            aligner = partial(
                align, language=settings.language, samplers=settings.samplers, cores=cores(spark) // tasks
            )
            linked = _map_pairs(distinct.repartition(tasks, "note_id"), aligner)
            table.overwrite(linked.select(F.col("note_id").alias("key"), "source", "target", "forward", "backward"))
    return pairs.select("key", "note_id", "mentions", "person_id").join(table.read(), "key")


def _map_pairs(pairs: DataFrame, function: Callable[[list[Pair]], list[Pair]]) -> DataFrame:
    """The function sees a whole partition at once."""

    def run(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        if partition := [pair for batch in batches for pair in from_batch(batch)]:
            yield from pa.table(to_batch(function(partition))).to_batches(max_chunksize=ROWS_PER_BATCH)

    return map_batches(pairs, run, PAIRS)


_worker_translator = lru_cache(maxsize=1)(Translator)


def _translate(settings: TransferSettings, pairs: list[Pair]) -> list[Pair]:
    translator = _worker_translator(settings.translator, settings.language, settings.translator_prefix)
    targets = translator.translate([pair.source for pair in pairs])
    return [replace(pair, target=target) for pair, target in zip(pairs, targets, strict=True)]


def _projected(pairs: DataFrame, settings: TransferSettings) -> DataFrame:
    def run(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            translations = project(from_batch(batch), settings.language, settings.labels)
            yield pa.record_batch([list(map(_PROJECTED.dump_json, translations))], schema=TRANSLATIONS)

    return map_batches(pairs, run, TRANSLATIONS)


def _map_translations(
    translations: DataFrame, rows: Callable[[Iterator[Projected]], Iterable[tuple]], schema: pa.Schema
) -> DataFrame:
    """`rows` is given each partition's translations."""

    def run(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        found = iter(rows(_PROJECTED.validate_json(one) for batch in batches for one in batch["json"].to_pylist()))
        while columns := list(zip(*islice(found, ROWS_PER_BATCH), strict=True)):
            yield pa.record_batch(columns, schema=schema)

    return map_batches(translations, run, schema)


def _judge(translations: DataFrame, settings: TransferSettings) -> tuple[list[Sighting], Trusted]:
    rows = _map_translations(translations, sightings, SIGHTINGS).collect()
    seen = [Sighting(tuple(phrase), label, text, tuple(ids), witness) for phrase, label, text, ids, witness in rows]
    phrases = {sighting.phrase for sighting in seen}
    counts = _map_translations(translations, lambda some: count_unmarked(some, phrases).items(), UNMARKED)
    unmarked: Counter[Phrase] = Counter()
    for phrase, count in counts.collect():
        unmarked[tuple(phrase)] += count
    if not (trusted := trusted_phrases(seen, unmarked, settings.min_agreement)):
        raise WeaknerError("No mention could be projected. Check --class, and that each pair is a translation.")
    return seen, trusted


def _write_silver(translations: DataFrame, trusted: Trusted, output: Output) -> dict[str, object]:
    def rows(some: Iterator[Projected]) -> Iterator[tuple]:
        for one in (only_trusted(translation, trusted) for translation in some):
            line = jsonl.write(one.document).rstrip("\n") if one.is_sound else None
            yield one.document.note_id, line, len(one.document.mentions), list(map(str, one.doubts))

    with kept(_map_translations(translations, rows, SILVER)) as results:
        output.write_lines(results.dropna(subset="line").orderBy("note_id").select("line"))
        count, sound, arrived = results.select(F.count("*"), F.count("line"), F.sum("mentions")).collect()[0]
        doubts = results.select(F.explode("doubts").alias("doubt")).groupBy("doubt").count().collect()
    return {
        "sentences": count,
        "mentions projected": arrived,
        "mentions dropped": ", ".join(f"{number:,} {doubt}" for doubt, number in sorted(doubts)) or 0,
        "silver corpus": f"{sound:,} sentences in {output.location}",
    }
