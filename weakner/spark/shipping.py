"""Takes a lexicon or model folder to the executors, so that each node maps one copy."""

import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from pyspark.sql import SparkSession

from weakner import store
from weakner.errors import WeaknerError
from weakner.spark import node_cache
from weakner.spark.session import is_connect

PIECE_BYTES = 32 << 20
MOUNTED_ON_EVERY_NODE = ("/Volumes/", "/dbfs/")


@dataclass(frozen=True)
class Shipped:
    """A small handle on a folder, for a function that runs on executors to close over."""

    id: str
    origin: Path
    fill: Callable[[Path], None] | None
    """Writes the folder's files on a node. None where the executors run beside the driver."""

    def local_path(self) -> Path:
        """The folder on this machine."""
        path = node_cache.cached(self.id, self.fill) if self.fill else self.origin
        if self.id not in (path / store.MANIFEST).read_text():
            raise WeaknerError(f"{self.origin} was replaced while this job was using it. Run the job again.")
        return path


_sent: WeakKeyDictionary[SparkSession, dict[str, Shipped]] = WeakKeyDictionary()


def ship(spark: SparkSession, folder: store.Folder) -> Shipped:
    """Make a folder available to this session's executors. Each content is sent once."""
    origin = folder.path.absolute()
    if str(origin).startswith(MOUNTED_ON_EVERY_NODE):
        return Shipped(folder.id, origin, partial(_copy, origin, folder.files))
    if not is_connect(spark) and str(spark.sparkContext.master).partition("[")[0] == "local":
        return Shipped(folder.id, origin, None)
    sent = _sent.setdefault(spark, {})
    if folder.id not in sent:
        sent[folder.id] = Shipped(folder.id, origin, (_upload if is_connect(spark) else _broadcast)(spark, folder))
    return sent[folder.id]


def pieces(folder: store.Folder) -> Iterator[tuple[str, bytes]]:
    """The folder's files by name, in order, cut so that no piece strains a process's memory."""
    for name in folder.files:
        with (folder.path / name).open("rb") as stream:
            while piece := stream.read(PIECE_BYTES):
                yield name, piece


def _copy(origin: Path, files: list[str], target: Path) -> None:
    for name in files:
        shutil.copyfile(origin / name, target / name)


def _broadcast(spark: SparkSession, folder: store.Folder) -> Callable[[Path], None]:
    return partial(_write_broadcasts, [(name, spark.sparkContext.broadcast(piece)) for name, piece in pieces(folder)])


def _write_broadcasts(broadcasts: list[tuple[str, Any]], target: Path) -> None:
    for name, broadcast in broadcasts:
        with (target / name).open("ab") as stream:
            stream.write(broadcast.value)
        del broadcast._value  # or this worker would hold the whole folder in memory for good


def _upload(spark: SparkSession, folder: store.Folder) -> Callable[[Path], None]:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, f"weakner-{folder.id}.zip")
        with zipfile.ZipFile(path, "w") as archive:
            for name in folder.files:
                with (folder.path / name).open("rb") as file, archive.open(name, "w", force_zip64=True) as member:
                    shutil.copyfileobj(file, member)
        spark.addArtifacts(str(path), file=True)
    return partial(_unzip_artifact, path.name)


def _unzip_artifact(name: str, target: Path) -> None:
    from pyspark import SparkFiles  # a Connect client may lack it; executors have it

    with zipfile.ZipFile(SparkFiles.get(name)) as archive:
        archive.extractall(target)
