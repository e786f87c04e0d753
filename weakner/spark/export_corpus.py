"""Exports in the formats of annotated corpora: brat, CoNLL and SemEval."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from weakner.formats import brat, conll_writer, semeval
from weakner.formats.document import Document, GoldMention
from weakner.mention import Mention
from weakner.spark.batches import map_batches
from weakner.spark.export_output import Output, not_shared
from weakner.text.engine import Engine
from weakner.text.language import get_language

_LINES = pa.schema({"lines": pa.string()})
_WRITTEN = pa.schema({"labels": pa.list_(pa.string())})


def export_semeval(notes: DataFrame, output: Output) -> None:
    """A line for each mention."""
    _write_lines(notes, output, lambda documents: (semeval.lines(d.note_id, d.mentions) for d in documents))


def export_conll(notes: DataFrame, output: Output, language: str) -> None:
    """A line for each token."""
    get_language(language)  # fails here for an unknown one, and not on every executor

    def lines(documents: Iterable[Document]) -> Iterator[Iterator[str]]:
        engine = Engine(language)
        return (conll_writer.lines(document, engine) for document in documents)

    _write_lines(notes, output, lines)


def export_brat(notes: DataFrame, output: Output) -> None:
    """Two files for each note, which the executors write straight into the folder."""
    with output.folder() as folder:
        written = map_batches(_columns(notes), lambda batches: _write_brat(batches, folder), _WRITTEN)
        [summary] = written.agg(F.count("*").alias("notes"), F.collect_set("labels").alias("labels")).collect()
        if sum(1 for _ in folder.glob("*.ann")) != summary["notes"]:
            raise not_shared(output.location)
        brat.write_configuration({label for labels in summary["labels"] for label in labels}, folder)


def _write_brat(batches: Iterable[pa.RecordBatch], folder: Path) -> Iterator[pa.RecordBatch]:
    for batch in batches:
        labels = []
        for document in _documents([batch]):
            if folder.is_dir():  # if not, this node does not share it, and the driver will say so
                brat.write(document, folder)
            labels.append(sorted({mention.label for mention in document.mentions}))
        yield pa.record_batch([labels], schema=_WRITTEN)


def _write_lines(
    notes: DataFrame, output: Output, render: Callable[[Iterable[Document]], Iterable[Iterable[str]]]
) -> None:
    def as_text(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for lines in render(_documents(batches)):
            if text := "\n".join(lines):
                yield pa.record_batch([[text]], schema=_LINES)

    output.write_lines(map_batches(_columns(notes), as_text, _LINES))


def _columns(notes: DataFrame) -> DataFrame:
    return notes.select(F.col("note_id").cast("string"), "mentions", "text")


def _documents(batches: Iterable[pa.RecordBatch]) -> Iterator[Document]:
    for batch in batches:
        for note_id, mentions, text in zip(*batch.columns, strict=True):
            found = (GoldMention.from_tagged(Mention.from_row(row)) for row in mentions.as_py() or ())
            yield Document(note_id.as_py(), text.as_py() or "", tuple(found))
