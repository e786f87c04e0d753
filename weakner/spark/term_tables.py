"""Brings terminologies that are kept in a catalog or a Delta table to the driver, where the lexicon is compiled."""

import re
from pathlib import Path

import pyarrow.parquet as pq
from pyspark.sql import SparkSession

from weakner.errors import WeaknerError
from weakner.spark import places
from weakner.spark.batches import collected
from weakner.spark.tables import delta_properties


def fetch_term_table(spark: SparkSession, source: str, folder: Path) -> Path | None:
    """Copy the table to a Parquet file of its name under `folder`. None if the source is not a table."""
    if places.is_catalog_name(source):
        if not spark.catalog.tableExists(places.sql_name(source)):
            raise WeaknerError(f"There is no terminology file, folder or table named {source}.")
        table, (parent, _, name) = spark.table(places.sql_name(source)), source.rpartition(".")
    elif _may_be_delta(source) and delta_properties(spark, source):
        parent, _, name = places.spark_path(source).rpartition("/")
        table = spark.read.format("delta").load(places.spark_path(source))
    else:
        return None
    # Tables of one schema stay side by side, so that OMOP's CONCEPT finds its CONCEPT_SYNONYM.
    file = folder / _file_name(parent)[-200:] / f"{_file_name(name.removesuffix('.delta'))}.parquet"
    file.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(collected(table), file)
    return file


def is_local_delta(source: str) -> bool:
    """Whether this local source needs Spark all the same."""
    return places.is_local(source) and (places.local_path(source) / "_delta_log").is_dir()


def _may_be_delta(source: str) -> bool:
    return is_local_delta(source) or not (places.is_local(source) or places.is_glob(source))


def _file_name(name: str) -> str:
    return re.sub(r"\W", "_", name.strip("`"))
