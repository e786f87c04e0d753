"""The generated inputs, each in the layout that a part needs, made on first use."""

import gzip
import json
from collections.abc import Iterable, Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from deltalake import WriterProperties, write_deltalake

from benchmarks.speed import notes, umls
from benchmarks.speed.bench import Bench
from weakner.config.terminology import TerminologySettings
from weakner.terminology.readers import read_terminology

FILE_BYTES = 128 << 20
ROW_GROUP_NOTES = 10_000


def table(bench: Bench, count: int, language: str = "en", held_out: bool = True) -> Path:
    """A Delta table of notes."""
    name = f"inputs/{_name(count, language, held_out)}.delta"
    return bench.cached(name, lambda folder: _append(folder, _notes(bench, count, language, held_out)))


def lines(bench: Bench, count: int, language: str = "en", held_out: bool = True) -> Path:
    """A gzip file of JSON Lines."""

    def make(folder: Path) -> None:
        with gzip.open(folder / "notes.jsonl.gz", "wt", compresslevel=1) as file:
            file.writelines(json.dumps(note, default=str) + "\n" for note in _rows(bench, count, language, held_out))

    return bench.cached(f"inputs/{_name(count, language, held_out)}.gzip", make) / "notes.jsonl.gz"


def tiny_files(bench: Bench) -> Path:
    def make(folder: Path) -> None:
        for note in _rows(bench, bench.files):
            (folder / f"{note['note_id']}.txt").write_bytes(note["text"].encode())

    return bench.cached(f"inputs/{bench.files}.files", make)


def skewed_table(bench: Bench) -> Path:
    """The longer half of the notes in one file of one row group, and the shorter half in twenty files."""

    def make(folder: Path) -> None:
        everything = pa.Table.from_batches(_notes(bench, bench.medium))
        ordered = everything.take(pc.sort_indices(pc.binary_length(everything["text"])))
        half = len(ordered) // 2
        _append(folder, ordered[half:].to_batches(), file_bytes=1 << 40, row_group=len(ordered))
        for batch in ordered[:half].to_batches(max_chunksize=max(1, half // 20)):
            _append(folder, [batch])

    return bench.cached(f"inputs/{bench.medium}.skewed", make)


def umls_release(bench: Bench) -> Path:
    def make(folder: Path) -> None:
        real, _ = read_terminology(TerminologySettings(terminology=(str(bench.data / "terminology" / "en"),)))
        umls.write_release(real, bench.umls_rows, folder)

    return bench.cached(f"inputs/{bench.umls_rows}.umls", make)


def megabytes(count: int) -> float:
    """The text in so many generated notes."""
    return count * notes.MEAN_BYTES / 1e6


def disk_megabytes(path: Path) -> float:
    return sum(file.stat().st_size for file in (path, *path.rglob("*")) if file.is_file()) / 1e6


def _name(count: int, language: str, held_out: bool) -> str:
    return f"{count}-{language}-{'held-out' if held_out else 'training'}"


def _notes(bench: Bench, count: int, language: str = "en", held_out: bool = True) -> Iterator[pa.RecordBatch]:
    return notes.generate(notes.read_share(bench.data / "raw" / f"{language}-clinical", held_out), count)


def _rows(bench: Bench, count: int, language: str = "en", held_out: bool = True) -> Iterator[dict]:
    return (note for batch in _notes(bench, count, language, held_out) for note in batch.to_pylist())


def _append(
    folder: Path, batches: Iterable[pa.RecordBatch], file_bytes: int = FILE_BYTES, row_group: int = ROW_GROUP_NOTES
) -> None:
    reader = pa.RecordBatchReader.from_batches(notes.SCHEMA, batches)
    properties = WriterProperties(max_row_group_size=row_group, compression="SNAPPY")
    write_deltalake(folder, reader, mode="append", target_file_size=file_bytes, writer_properties=properties)
