"""The export job: an annotations table in another format, written by the executors."""

from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F

from weakner.config.export import ExportSettings
from weakner.errors import WeaknerError
from weakner.spark import export_corpus, places
from weakner.spark.batches import kept
from weakner.spark.census import distinct_notes, text_hash
from weakner.spark.export_omop import note_nlp
from weakner.spark.export_output import Output
from weakner.spark.export_vocabulary import omop_concepts
from weakner.spark.sources import read_notes
from weakner.spark.tables import Table
from weakner.spark.tagging import EMPTY, OK

_TABULAR = ("mentions", "omop")
_NEED_TEXT = ("brat", "conll")


def export(spark: SparkSession, settings: ExportSettings) -> dict[str, object]:
    """Write the export, and return the facts for a summary."""
    output = _output(spark, settings)
    annotations = Table(spark, settings.annotations, "annotations").read()
    if settings.label:
        chosen = F.filter("mentions", lambda mention: mention["label"].isin([name.lower() for name in settings.label]))
        annotations = annotations.withColumn("mentions", chosen)
    notes = _with_text(annotations, settings)
    facts = _counts(notes, settings)
    notes = notes.where(_is_exported(settings))
    if settings.format == "omop":
        return facts | _write_omop(notes, annotations, output, settings)
    _write(notes.orderBy("note_id") if output.is_one_file else notes, output, settings)
    return facts


def _output(spark: SparkSession, settings: ExportSettings) -> Output:
    if settings.format in _NEED_TEXT and not settings.notes:
        raise WeaknerError(f"The {settings.format} format holds the notes' text, so name them with --notes.")
    if settings.umls and not settings.omop_vocabulary:
        raise WeaknerError("--umls maps CUIs to OMOP's vocabularies, so give --omop-vocabulary too.")
    location = settings.out
    if settings.format not in _TABULAR and places.is_catalog_name(location):
        location = f"./{location}"  # corpus.conll is a file
    if settings.format == "brat" and not places.is_local(location):
        raise WeaknerError("brat needs --out to be a folder that all nodes have mounted, such as a Volume.")
    output = Output(spark, location, settings.replace)
    if output.is_table and settings.format not in _TABULAR:
        raise WeaknerError(f"The {settings.format} format is files, and {location} names a Delta table.")
    output.check()
    return output


def _with_text(annotations: DataFrame, settings: ExportSettings) -> DataFrame:
    """Each note's text, or null unless it is the very text that was tagged: offsets fit no other."""
    if not _uses_text(settings):
        return annotations.withColumn("text", F.lit(None).cast("string"))
    notes = distinct_notes(read_notes(annotations.sparkSession, settings), settings.max_failed_share)
    texts = notes.select(F.col("note_id").cast("string").alias("text_id"), text_hash().alias("current_hash"), "text")
    is_same = (F.col("note_id").cast("string") == F.col("text_id")) & (F.col("text_hash") == F.col("current_hash"))
    return annotations.join(texts, is_same, "left").drop("text_id", "current_hash")


def _uses_text(settings: ExportSettings) -> bool:
    return bool(settings.notes) and settings.format in (*_NEED_TEXT, "omop")


def _is_tagged() -> Column:
    return F.col("status").isin(OK, EMPTY)


def _is_exported(settings: ExportSettings) -> Column:
    """A note that could not be tagged must not pass for one without mentions."""
    return _is_tagged() & F.col("text").isNotNull() if settings.format in _NEED_TEXT else _is_tagged()


def _counts(annotations: DataFrame, settings: ExportSettings) -> dict[str, object]:
    is_exported, has_text = _is_exported(settings), F.col("text").isNotNull()
    [found] = annotations.agg(
        F.count_if(is_exported).alias("notes"),
        F.sum(F.when(is_exported, F.array_size("mentions"))).alias("mentions"),
        F.count_if(~_is_tagged()).alias("untagged"),
        F.count_if(has_text).alias("with_text"),
        F.count_if((F.col("status") == OK) & ~has_text).alias("without_text"),
    ).collect()
    facts = {"Notes": found["notes"], "Mentions": found["mentions"] or 0}
    if found["untagged"]:
        facts["Left out: too long or failed"] = found["untagged"]
    if _uses_text(settings) and found["without_text"]:
        if not found["with_text"]:
            raise WeaknerError(f"--notes holds none of the notes in {settings.annotations}, or all were edited since.")
        outcome = "Left out" if settings.format in _NEED_TEXT else "Without a snippet"
        facts[f"{outcome}: edited or not in --notes"] = found["without_text"]
    return facts


def _write(notes: DataFrame, output: Output, settings: ExportSettings) -> None:
    if settings.format == "mentions":
        output.write_rows(notes.select("note_id", "person_id", "note_date", "model_id", F.inline("mentions")))
    elif settings.format == "brat":
        export_corpus.export_brat(notes, output)
    elif settings.format == "conll":
        export_corpus.export_conll(notes, output, settings.language)
    else:
        export_corpus.export_semeval(notes, output)


def _write_omop(
    notes: DataFrame, annotations: DataFrame, output: Output, settings: ExportSettings
) -> dict[str, object]:
    def write(concepts: DataFrame | None) -> None:
        rows = note_nlp(notes, concepts)
        output.write_rows(rows.orderBy("note_id", F.col("offset").cast("int")) if output.is_one_file else rows)

    if not settings.omop_vocabulary:
        write(None)
        return {"OMOP concepts": "all 0, as --omop-vocabulary was not given"}
    ids = annotations.select(F.explode("mentions.concept_id").alias("concept_id")).dropna().distinct()
    with kept(omop_concepts(ids, settings.omop_vocabulary, settings.umls)) as concepts:
        mapped = concepts.where(F.col("standard_concept").isNotNull()).count()
        write(concepts)
    advice = "" if mapped or settings.umls else " (CUIs need --umls)"
    return {"OMOP concepts": f"found for {mapped:,} of {ids.count():,} concept ids{advice}"}
