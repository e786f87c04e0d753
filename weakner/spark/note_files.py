"""Reads notes from text formats on the executors. Spark fetches and decompresses the bytes; Python decodes them."""

import bz2
import gzip
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby, islice
from operator import itemgetter
from typing import Any
from urllib.parse import unquote

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from weakner.config.notes import NoteSettings
from weakner.errors import WeaknerError
from weakner.spark import places
from weakner.spark.batches import map_batches
from weakner.spark.note_columns import COLUMNS, Record
from weakner.spark.note_csv import csv_records
from weakner.spark.note_json import json_objects, json_records
from weakner.spark.note_text import UNDECODABLE, as_utf8, decode_lines, has_bad_bytes
from weakner.spark.session import cores

NOTES_PER_BATCH = 1000
FIRST_LINES = 200
TASKS_PER_CORE = 4

Parser = Callable[[Iterator[str], NoteSettings, str], Iterator[Record]]


def read_records(spark: SparkSession, paths: list[str], form: str, settings: NoteSettings) -> DataFrame:
    """Notes from JSON Lines or CSV files. CSV has no types, so its ids are strings."""
    lines = spark.read.text(paths, lineSep="\n").select(
        F.col("_metadata.file_path").alias("file"),
        F.col("_metadata.file_block_start").alias("start"),
        F.col("value").cast("binary").alias("line"),
    )
    if form == "csv" or 0 in "\n".encode(settings.encoding):
        # A quoted field or a UTF-16 character may straddle two of Spark's splits, so one task gets the whole file.
        lines = lines.withColumn("order", F.monotonically_increasing_id()).repartition("file")
        lines = lines.sortWithinPartitions("file", "start", "order").select("file", F.lit(0).alias("start"), "line")
    elif len(paths) > TASKS_PER_CORE * cores(spark):
        lines = lines.coalesce(TASKS_PER_CORE * cores(spark))
    parser, id_types = (
        _json_parser(lines.head(FIRST_LINES), settings) if form == "jsonl" else (csv_records, [pa.string()] * 2)
    )
    schema = pa.schema(zip(COLUMNS, [*id_types, pa.string(), pa.binary()], strict=True))

    def parse(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        rows = (row for batch in batches for row in zip(*batch.to_pydict().values(), strict=True))
        records = (
            record for text, source in _splits(rows, settings.encoding) for record in parser(text, settings, source)
        )
        while some := list(islice(records, NOTES_PER_BATCH)):
            columns = zip(zip(*map(_for_spark, some), strict=True), schema, strict=True)
            yield pa.record_batch([_array(values, field) for values, field in columns], schema=schema)

    return map_batches(lines, parse, schema).withColumn("text", F.col("text").cast("string"))


def read_texts(files: DataFrame, uris: list[str], pattern: str, encoding: str) -> DataFrame:
    """One note for each file. Its id is its path below the folder, without the ending."""
    spark = files.sparkSession
    schema = pa.schema([("note_id", pa.string()), ("text", pa.binary())])
    wanted = {_bare(uri) for uri in uris}

    def decode(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            rows = [row for row in zip(*batch.to_pydict().values(), strict=True) if _bare(row[0]) in wanted]
            ids = [re.sub(r"(?i)(\.te?xt)?(\.gz|\.bz2)?$", "", places.relative_name(uri, pattern)) for uri, _ in rows]
            yield pa.record_batch(
                [ids, [_file_as_utf8(uri, content, encoding) for uri, content in rows]], schema=schema
            )

    contents = files.select(F.col("_metadata.file_path").alias("uri"), "content").coalesce(
        TASKS_PER_CORE * cores(spark)
    )
    # Spark passes over files of no bytes, which are notes too.
    seen = {_bare(row["uri"]) for row in contents.select("uri").collect()}
    if empty := [uri for uri in uris if _bare(uri) not in seen]:
        contents = contents.union(spark.range(1).select(F.explode(F.lit(empty)), F.lit(b"")))
    return map_batches(contents, decode, schema).withColumn("text", F.col("text").cast("string"))


def _bare(uri: str) -> str:
    return re.sub(r"^file:/+", "/", unquote(uri))


def _splits(rows: Iterable[Any], encoding: str) -> Iterator[tuple[Iterator[str], str]]:
    """The lines of each file, or of each part that Spark has cut it into, and what to call it in a message."""
    for (uri, start), split in groupby(rows, itemgetter(0, 1)):
        source = _bare(uri) + (f" (counting from byte {start})" if start else "")
        yield decode_lines(map(itemgetter(2), split), encoding, source), source


def _json_parser(first_rows: list[Any], settings: NoteSettings) -> tuple[Parser, list[pa.DataType]]:
    """From the first lines: a parser, and the types of note_id and person_id, integer if they hold nothing else."""
    splits = [(list(lines), source) for lines, source in _splits(first_rows, settings.encoding)]
    keys = sorted({key for split in splits for _, fields in json_objects(*split) for key in fields})
    parser = partial(json_records, usual_keys=keys)
    records = [record for lines, source in splits for record in parser(lines, settings, source)]
    kinds = [{type(record[position]) for record in records} - {type(None)} for position in (0, 1)]
    return parser, [pa.int64() if kind == {int} else pa.string() for kind in kinds]


def _for_spark(record: Record) -> Record:
    """With its text as bytes. Bad bytes in any column fail that note alone, under an id that spells them out."""
    note_id, person_id, note_date, text = record
    content = None if text is None else as_utf8(text)
    if not any(map(has_bad_bytes, (note_id, person_id, note_date))):
        return [note_id, person_id, note_date, content]
    spelt_out = note_id.encode(errors="backslashreplace").decode() if isinstance(note_id, str) else note_id
    return [spelt_out, None, None, UNDECODABLE + (content or b"")]


def _array(values: tuple[Any, ...], field: pa.Field) -> pa.Array:
    if field.type == pa.string():
        return pa.array([None if value is None else str(value) for value in values], field.type)
    fits = (value is None or (type(value) is int and abs(value) < 2**63) for value in values)
    if field.type == pa.int64() and not all(fits):
        raise WeaknerError(f"{field.name} starts as 64-bit integers and goes on with other values. Quote them all.")
    return pa.array(values, field.type)


def _file_as_utf8(uri: str, content: bytes, encoding: str) -> bytes:
    try:
        unpack: Any = {"gz": gzip.decompress, "bz2": bz2.decompress}.get(uri.rpartition(".")[2].lower(), bytes)
        text = unpack(content).decode(encoding)
    except (ValueError, OSError, EOFError, zlib.error):
        return UNDECODABLE + content
    return as_utf8(text.removeprefix("\ufeff"))
