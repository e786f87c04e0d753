"""Brings folders and files to the driver from wherever Spark can reach, and takes folders there.

A folder stays a folder of plain files, except in a catalog or when written to a URI through Spark Connect, which
offers no file system. There it is a Delta table of the files' bytes.
"""

import atexit
import shutil
import tempfile
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from weakner import store
from weakner.errors import WeaknerError, not_ours
from weakner.spark import hadoop, places, shipping
from weakner.spark.batches import map_batches
from weakner.spark.session import is_connect
from weakner.spark.tables import Table

PIECES = pa.schema([("file", pa.string()), ("position", pa.int64()), ("bytes", pa.binary())])


def fetch_folder(spark: SparkSession, location: str, kind: str) -> store.Folder:
    """Open a lexicon or model. One that is not local is copied here for the life of this process."""
    if places.is_local(location):
        return store.open_folder(places.local_path(location), kind)
    table = Table(spark, location, kind)
    if table.in_catalog or table.properties():
        copy = _assemble(table.read().orderBy("position"), _scratch())
    else:
        copy = fetch_files(spark, location)
    try:
        return store.open_folder(copy, kind)
    except WeaknerError as error:
        raise WeaknerError(str(error).replace(str(copy), location)) from None


def check_folder_writable(spark: SparkSession, location: str, kind: str) -> None:
    """Refuse a place that holds anything but a folder of this kind."""
    if places.is_local(location):
        store.check_writable(places.local_path(location), kind)
    elif _kept_as_table(spark, location, kind):
        Table(spark, location, kind).exists()
    elif places.uris_under(spark, location):
        marker, _ = places.files_at(spark, places.literal(places.child(location, store.MARKER)))
        if marker is None or any(row["content"] != kind.encode() for row in marker.collect()):
            raise not_ours(location, kind)


def publish_folder(spark: SparkSession, folder: store.Folder, location: str) -> None:
    """Copy a folder to its place. A reader, or a job that is killed, sees the earlier one whole or this one."""
    kind = folder.manifest["kind"]
    check_folder_writable(spark, location, kind)
    if places.is_local(location):
        if places.local_path(location).resolve() != folder.path.resolve():
            manifest = {key: value for key, value in folder.manifest.items() if key not in ("id", "files")}
            store.save_folder(places.local_path(location), kind, manifest, folder.arrays)
    elif _kept_as_table(spark, location, kind):
        Table(spark, location, kind).overwrite(_as_rows(spark, folder))
    else:
        hadoop.upload(spark, folder, location)


def fetch_files(spark: SparkSession, location: str) -> Path:
    """A file, folder or glob as a local file or folder, copied for the life of this process if need be."""
    if places.is_local(location):
        return places.local_path(location)
    pattern = places.spark_path(location)
    files, uris = (None, []) if places.is_catalog_name(location) else places.files_at(spark, pattern)
    if files is None or not uris:
        raise WeaknerError(f"There are no files at {location}.")
    target = _scratch()
    names = {uri: places.relative_name(uri, pattern) for uri in uris}
    for name in names.values():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).touch()
    if is_connect(spark):
        _assemble(_cut(files, pattern), target)
    else:
        hadoop.download(spark, names, target)
    only_file = len(uris) == 1 and pattern.endswith(f"/{names[uris[0]]}")
    return target / names[uris[0]] if only_file else target


def _kept_as_table(spark: SparkSession, location: str, kind: str) -> bool:
    return is_connect(spark) or places.is_catalog_name(location) or bool(Table(spark, location, kind).properties())


def _scratch() -> Path:
    path = tempfile.mkdtemp(prefix="weakner-fetched-")
    atexit.register(shutil.rmtree, path, ignore_errors=True)
    return Path(path)


def _as_rows(spark: SparkSession, folder: store.Folder) -> DataFrame:
    shipped, kind = shipping.ship(spark, folder), folder.manifest["kind"]

    def rows(batches: Any) -> Any:
        for _ in batches:
            for position, (name, piece) in enumerate(shipping.pieces(store.open_folder(shipped.local_path(), kind))):
                yield pa.record_batch([[name], [position], [piece]], schema=PIECES)

    return map_batches(spark.range(1, numPartitions=1), rows, PIECES)


def _cut(files: DataFrame, pattern: str) -> DataFrame:
    """Whole files as pieces, in order, that fit in a Connect message."""

    def rows(batches: Any) -> Any:
        for batch in batches:
            for uri, content in zip(batch["uri"].to_pylist(), batch["content"].to_pylist(), strict=True):
                for start in range(0, len(content), shipping.PIECE_BYTES):
                    piece = content[start : start + shipping.PIECE_BYTES]
                    yield pa.record_batch([[places.relative_name(uri, pattern)], [start], [piece]], schema=PIECES)

    return map_batches(files.select(F.col("_metadata.file_path").alias("uri"), "content"), rows, PIECES)


def _assemble(pieces: DataFrame, target: Path) -> Path:
    for piece in pieces.toLocalIterator():
        file = (target / piece["file"]).resolve()
        if not file.is_relative_to(target.resolve()):
            raise WeaknerError(f"A stored file's name leads out of its folder: {piece['file']}.")
        with file.open("ab") as stream:
            stream.write(piece["bytes"])
    return target
