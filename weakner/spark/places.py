"""Tells what a location is: a local path, a URI or a name in a catalog."""

import os
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from pyspark.errors import AnalysisException
from pyspark.sql import DataFrame, SparkSession

_PART = r"`(?:[^`]|``)+`|[^\W\d][\w-]*"
_NAME = re.compile(rf"(?:{_PART})(?:\.(?:{_PART})){{1,2}}")
_FILE_ENDING = re.compile(r"\.(delta|parquet|(nd)?jsonl?|[ct]sv|txt|gz|bz2|zip|xlsx?|xml|obo|rrf)$", re.IGNORECASE)
_SCHEME = re.compile(r"[A-Za-z][\w+.-]+:/")


def is_catalog_name(location: str) -> bool:
    """`schema.table` or `catalog.schema.table`, unless it reads as a file's name or such a file exists."""
    return bool(_NAME.fullmatch(location)) and not _FILE_ENDING.search(location) and not Path(location).exists()


def is_local(location: str) -> bool:
    """Whether this process can open the location as a path. Databricks Volumes are local in this sense."""
    return location.startswith("file:/") or not (_SCHEME.match(location) or is_catalog_name(location))


def local_path(location: str) -> Path:
    """The absolute path of a local location."""
    path = unquote(urlsplit(location).path) if location.startswith("file:/") else location
    return Path(os.path.normpath(Path(path).expanduser().absolute()))


def spark_path(location: str) -> str:
    """A path or URI as Spark wants it, which knows neither this process's folder nor URI escapes."""
    if not is_local(location):
        return location.rstrip("/")
    return ("file://" if location.startswith("file:/") else "") + str(local_path(location))


def sql_name(name: str, suffix: str = "") -> str:
    """A catalog name with each part quoted, and a suffix on the last."""
    parts = [part[1:-1] if part.startswith("`") else part for part in re.findall(_PART, name)]
    parts[-1] += suffix
    return ".".join(f"`{part}`" for part in parts)


def sibling(location: str, name: str) -> str:
    """The place of a table that goes with another: `annotations_runs` beside `annotations`."""
    return sql_name(location, f"_{name}") if is_catalog_name(location) else f"{spark_path(location)}_{name}"


def child(location: str, name: str) -> str:
    """A part of a work location: `work/terms` in a folder, `main.nlp.work_terms` for a catalog prefix."""
    return sibling(location, name) if is_catalog_name(location) else f"{spark_path(location)}/{name}"


def is_glob(location: str) -> bool:
    return bool(re.search(r"[*?\[{]", location))


def literal(path: str) -> str:
    """A path in which Spark will see no glob."""
    return re.sub(r"([*?\[\]{}\\])", r"\\\1", path)


def files_at(spark: SparkSession, pattern: str) -> tuple[DataFrame | None, list[str]]:
    """The files at or under a path or glob: unread, as a DataFrame, and their URIs."""
    try:
        files = spark.read.format("binaryFile").option("recursiveFileLookup", "true").load(pattern)
        return files, sorted(files.inputFiles())
    except AnalysisException as error:
        if "PATH_NOT_FOUND" not in str(error):
            raise
        return None, []


def uris_under(spark: SparkSession, location: str) -> list[str]:
    """The files at or under a path or URI that is no glob."""
    return files_at(spark, literal(spark_path(location)))[1]


def relative_name(uri: str, pattern: str) -> str:
    """A file's path below the folder that a path or glob starts from."""
    start = re.sub(r"^[\w+.-]+:(//[^/]*)?", "", pattern)
    folder = re.sub(r"\\(.)", r"\1", re.sub(r"/[^/]*(?<!\\)[*?\[{].*", "", start))
    path = unquote(urlsplit(uri).path)
    return path.removeprefix(f"{folder}/") if path.startswith(f"{folder}/") else path.rpartition("/")[2]
