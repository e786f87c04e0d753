"""Reads notes from tables and files into one DataFrame of note_id, person_id, note_date and text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from weakner import console
from weakner.config.notes import NoteSettings
from weakner.errors import WeaknerError
from weakner.formats.files import is_about_the_data
from weakner.spark import note_files, places
from weakner.spark.batches import kept
from weakner.spark.note_types import standardised, united
from weakner.spark.session import cores
from weakner.spark.tables import delta_properties

FORMATS = {"parquet": "parquet", "jsonl": "jsonl|ndjson|json", "csv": "csv|tsv|psv", "text": "te?xt"}


class Part(NamedTuple):
    """The notes of one source in one format."""

    notes: DataFrame
    slow: bool = False
    """Whether they have to be parsed each time they are read."""


def read_notes(spark: SparkSession, settings: NoteSettings) -> DataFrame:
    """All the sources' notes, unchecked and lazily."""
    return united([part.notes for part in _read_parts(spark, settings)])


@contextmanager
def notes_to_reread(spark: SparkSession, settings: NoteSettings) -> Iterator[DataFrame]:
    """`read_notes` for a job that scans them several times: text formats are parsed once, and shared out."""
    with ExitStack() as stack:
        yield united([
            stack.enter_context(kept(part.notes.repartition(2 * cores(spark), "note_id"))) if part.slow else part.notes
            for part in _read_parts(spark, settings)
        ])  # fmt: skip


def _read_parts(spark: SparkSession, settings: NoteSettings) -> list[Part]:
    if not settings.notes:
        raise WeaknerError("Say where the notes are with --notes.")
    return [part for source in settings.notes for part in _read_source(spark, source, settings)]


def _read_source(spark: SparkSession, source: str, settings: NoteSettings) -> list[Part]:
    on_disk = places.is_local(source) and places.local_path(source).exists()
    if places.is_catalog_name(source) or (source.isidentifier() and not on_disk):
        if not spark.catalog.tableExists(name := places.sql_name(source)):
            raise WeaknerError(f"There is no file, folder or table named {source}.")
        return [Part(standardised(spark.table(name), settings, source))]
    path = places.spark_path(source)
    pattern = places.literal(path) if on_disk else path
    if (on_disk or not places.is_glob(path)) and delta_properties(spark, source):
        return [Part(standardised(spark.read.format("delta").load(path), settings, source))]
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
            parts.append(Part(standardised(_read_parquet(spark, paths, pattern), settings, source)))
            continue
        if form == "text":
            notes = note_files.read_texts(files, found, pattern, settings.encoding)
        else:
            notes = note_files.read_records(spark, paths, form, settings)
        parts.append(Part(standardised(notes, parsed, source), slow=True))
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
