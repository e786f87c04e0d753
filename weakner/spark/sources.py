"""Reads notes from tables and files into one DataFrame of note_id, person_id, note_date and text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import reduce
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.types import DateType, DecimalType, FractionalType, IntegralType, NullType, StringType

from weakner import console
from weakner.config.notes import NoteSettings
from weakner.errors import WeaknerError
from weakner.formats.files import is_about_the_data
from weakner.spark import note_files, places
from weakner.spark.batches import kept
from weakner.spark.census import distinct_notes, id_as_string
from weakner.spark.failures import MARK
from weakner.spark.note_columns import COLUMNS, find_columns
from weakner.spark.session import cores
from weakner.spark.tables import delta_properties

__all__ = ["distinct_notes", "notes_to_reread", "read_notes"]

FORMATS = {"parquet": "parquet", "jsonl": "jsonl|ndjson|json", "csv": "csv|tsv|psv", "text": "te?xt"}
NO_DATE = ("", "null", "na", "n/a", "nan", "nat", "none", "\\n")


class Part(NamedTuple):
    """The notes of one source in one format."""

    notes: DataFrame
    slow: bool = False
    """Whether they have to be parsed each time they are read."""


def read_notes(spark: SparkSession, settings: NoteSettings) -> DataFrame:
    """All the sources' notes, unchecked and lazily. Ids keep their type, unless the sources disagree on it."""
    return _united([part.notes for part in _read_parts(spark, settings)])


@contextmanager
def notes_to_reread(spark: SparkSession, settings: NoteSettings) -> Iterator[DataFrame]:
    """`read_notes` for a job that scans them several times: text formats are parsed once, and shared out."""
    with ExitStack() as stack:
        yield _united([
            stack.enter_context(kept(part.notes.repartition(2 * cores(spark), "note_id"))) if part.slow else part.notes
            for part in _read_parts(spark, settings)
        ])  # fmt: skip


def _read_parts(spark: SparkSession, settings: NoteSettings) -> list[Part]:
    if not settings.notes:
        raise WeaknerError("Say where the notes are with --notes.")
    return [part for source in settings.notes for part in _read_source(spark, source, settings)]


def _united(parts: list[DataFrame]) -> DataFrame:
    for column in ("note_id", "person_id"):
        kinds = {part.schema[column].dataType for part in parts} - {NullType()}
        integers = kinds and all(isinstance(kind, IntegralType) for kind in kinds)
        common = kinds.pop() if len(kinds) == 1 else "bigint" if integers else "string"
        parts = [
            part.withColumn(column, id_as_string(part, column) if common == "string" else F.col(column).cast(common))
            for part in parts
        ]
    return reduce(lambda left, right: left.union(right), parts)


def _read_source(spark: SparkSession, source: str, settings: NoteSettings) -> list[Part]:
    on_disk = places.is_local(source) and places.local_path(source).exists()
    if places.is_catalog_name(source) or (source.isidentifier() and not on_disk):
        if not spark.catalog.tableExists(name := places.sql_name(source)):
            raise WeaknerError(f"There is no file, folder or table named {source}.")
        return [Part(_standard(spark.table(name), settings, source))]
    path = places.spark_path(source)
    pattern = places.literal(path) if on_disk else path
    if (on_disk or not re.search(r"[*?\[{]", path)) and delta_properties(spark, source):
        return [Part(_standard(spark.read.format("delta").load(path), settings, source))]
    return _read_files(spark, pattern, settings, source)


def _read_files(spark: SparkSession, pattern: str, settings: NoteSettings, source: str) -> list[Part]:
    files, uris = places.files_at(spark, pattern)
    if files is None or not uris:
        raise WeaknerError(f"There are no files at {source}.")
    parsed = NoteSettings(date_format=settings.date_format)  # the parsers have already renamed the columns
    parts = []
    for form, found in _by_format(uris, settings, source).items():
        paths = [places.literal(unquote(uri)) for uri in found]
        if form == "parquet":
            parts.append(Part(_standard(_read_parquet(spark, paths, pattern), settings, source)))
            continue
        if form == "text":
            notes = note_files.read_texts(files, found, pattern, settings.encoding)
        else:
            notes = note_files.read_records(spark, paths, form, settings)
        parts.append(Part(_standard(notes, parsed, source), slow=True))
    return parts


def _by_format(uris: list[str], settings: NoteSettings, source: str) -> dict[str, list[str]]:
    if settings.notes_format != "auto":
        return {settings.notes_format: uris}
    groups = defaultdict(list)
    for uri in uris:
        forms = (form for form, endings in FORMATS.items() if re.search(rf"(?i)\.({endings})(\.gz|\.bz2)?$", uri))
        is_read_me = len(uris) > 1 and is_about_the_data(Path(uri))
        groups["other" if is_read_me else next(forms, "other")].append(uri)
    others = groups.pop("other", [])
    if not groups:
        raise WeaknerError(
            f"{source} has no .parquet, .jsonl, .csv, .tsv or .txt files, and is no Delta table. If its files are in "
            "one of these formats, name it with --notes-format."
        )
    if "text" in groups and len(groups) > 1:
        raise WeaknerError(f"{source} has both .txt files and tables of notes. Choose with a glob, such as '*.txt'.")
    if others:
        console.err.print(f"Passing over {len(others):,} files that are not notes in {source}.")
    return groups


def _read_parquet(spark: SparkSession, paths: list[str], pattern: str) -> DataFrame:
    # Folders such as note_date=2024-01-31 are columns.
    partitioned = any("=" in path.removeprefix(pattern).rpartition("/")[0].rpartition("/")[2] for path in paths)
    frame = spark.read.option("mergeSchema", len(paths) > 1).parquet(*([pattern] if partitioned else paths))
    types = {name.lower(): kind for name, kind in frame.dtypes}
    if len(paths) > 1 and types.get("text") == types.get("note_text") == "string":  # each file may use either name
        return frame.withColumn("text", F.coalesce("text", "note_text"))
    return frame


def _standard(frame: DataFrame, settings: NoteSettings, source: str) -> DataFrame:
    """The four columns, under their usual names and with the types that jobs expect."""
    positions = find_columns(frame.columns, settings, source)
    numbered = frame.toDF(*(f"c{position}" for position in range(len(frame.columns))))
    notes = numbered.select(*(F.lit(None) if at is None else F.col(f"c{at}") for at in positions)).toDF(*COLUMNS)
    if not (kind := notes.schema["text"].dataType.simpleString()).startswith(("string", "varchar", "binary", "void")):
        raise WeaknerError(f"The text column of {source} holds {kind}, not strings. Name another with --text-column.")
    columns = _id(notes, "note_id"), _id(notes, "person_id"), _date(notes, settings), F.col("text").cast("string")
    return notes.select(*columns).toDF(*COLUMNS)


def _id(notes: DataFrame, name: str) -> Column:
    kind, column = notes.schema[name].dataType, F.col(name)
    if isinstance(kind, IntegralType | DecimalType | NullType):
        return column
    if isinstance(kind, FractionalType):  # pandas turns integers with gaps into floats
        return F.when(~F.isnan(column), column)
    return column.cast("string")


def _date(notes: DataFrame, settings: NoteSettings) -> Column:
    kind, column = notes.schema["note_date"].dataType, F.col("note_date")
    if isinstance(kind, DateType | NullType) or kind.typeName().startswith("timestamp"):
        return column.cast("date")
    written = F.trim(column.cast(StringType()))
    if settings.date_format:
        date = F.try_to_timestamp(written, F.lit(settings.date_format)).cast("date")
    else:
        year_first = r"^(\d{4})(?:[-/.](\d\d?)[-/.](\d\d?)|(\d\d)(\d\d))(?:[T ].*)?$"
        iso = F.when(written.rlike(year_first), F.regexp_replace(written, year_first, "$1-$2$4-$3$5"))
        date = F.try_to_timestamp(iso).cast("date")
    complaint = F.format_string(
        f"{MARK}The date of note %s is not %s. Say how dates are written with --date-format, such as d/M/yyyy or "
        "M/d/yyyy, or ignore them with --date-column ''.",
        F.col("note_id").cast("string"),
        F.lit(settings.date_format or "year-month-day"),
    )
    return F.when(~F.lower(written).isin(*NO_DATE), F.coalesce(date, F.raise_error(complaint).cast("date")))
