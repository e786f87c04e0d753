"""Carries Spark NLP's saved tagger and parser inside a lexicon or model folder, and loads them from there."""

import io
import tempfile
import uuid
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from pyspark.sql import SparkSession

from weakner.errors import WeaknerError
from weakner.spark.nlp.library import annotators, package
from weakner.store import Folder, save_folder

ARCHIVE = "sparknlp.archive"
"""The array that holds the saved models as a zip file. Being an array, it counts in the folder's id."""
TAGGER, PARSER = "tagger", "parser"
STAGING = "spark.weakner.staging"


@dataclass(frozen=True)
class Models:
    tagger: Any
    parser: Any | None


def pack(models: Path) -> np.ndarray:
    """The same files always give the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for file in sorted(file for name in (TAGGER, PARSER) for file in (models / name).rglob("[!.]*")):
            if file.is_file():
                entry = zipfile.ZipInfo(file.relative_to(models).as_posix())
                archive.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED)
    return np.frombuffer(content.getvalue(), np.uint8)


def with_archive(folder: Folder, archive: np.ndarray) -> Folder:
    """Make a lexicon one for the sparknlp engine. A model takes the engine from its lexicon."""
    manifest = {key: value for key, value in folder.manifest.items() if key not in ("id", "files")}
    return save_folder(
        folder.path, manifest["kind"], manifest | {"engine": "sparknlp"}, {**folder.arrays, ARCHIVE: archive}
    )


_loaded: WeakKeyDictionary[SparkSession, dict[str, Models]] = WeakKeyDictionary()


def load(spark: SparkSession, folder: Folder) -> Models:
    """The models that a folder carries, loaded once in a session."""
    loaded, content_name = _loaded.setdefault(spark, {}), folder.manifest["files"][ARCHIVE]
    if content_name not in loaded:
        with tempfile.TemporaryDirectory(prefix="weakner-") as scratch:
            zipfile.ZipFile(io.BytesIO(folder.arrays[ARCHIVE].tobytes())).extractall(scratch)
            loaded[content_name] = load_saved(spark, Path(scratch))
    return loaded[content_name]


def load_saved(spark: SparkSession, models: Path) -> Models:
    library = annotators(spark)
    file_system, staged = staging_place(spark)
    try:
        file_system.copyFromLocalFile(hadoop_path(spark, f"file://{models.absolute()}"), staged)
        tagger = _read(library.PerceptronModel, staged.toString(), TAGGER)
        parser = _read(library.DependencyParserModel, staged.toString(), PARSER) if (models / PARSER).exists() else None
    finally:
        file_system.delete(staged, True)
    return Models(tagger, parser)


def staging_place(spark: Any) -> tuple[Any, Any]:
    """A file system and a new path on it. Executors read and write saved models, and cannot see the driver's disk."""
    path = hadoop_path(spark, f"{spark.conf.get(STAGING, '/tmp')}/weakner-{uuid.uuid4().hex}")
    file_system = path.getFileSystem(spark._jsparkSession.sessionState().newHadoopConf())
    return file_system, file_system.makeQualified(path)


def hadoop_path(spark: Any, location: str) -> Any:
    return spark._jvm.org.apache.hadoop.fs.Path(location)


def _read(model_class: Any, folder: str, name: str) -> Any:
    try:
        return model_class.load(f"{folder}/{name}")
    except Exception as error:
        cause = type(error).__name__
        if java_error := getattr(error, "java_exception", None):
            cause = java_error.getClass().getSimpleName()
        raise WeaknerError(
            f"Spark NLP cannot load {name}/ as a {model_class.__name__} ({cause}). It must have been saved by a build "
            f"that {package()} can read, and on a cluster {STAGING} must name a folder that all nodes share."
        ) from None
