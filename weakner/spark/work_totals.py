"""Totals of the label tables, for the report. No word leaves the tables."""

from pyspark.sql import SparkSession
from pyspark.sql import functions as F

from weakner.errors import WeaknerError
from weakner.spark.places import child
from weakner.spark.tables import Table
from weakner.store import Folder


def work_totals(spark: SparkSession, work: str, model: Folder) -> dict[str, int]:
    terms, listed = Table(spark, child(work, "terms"), "terms").read(), F.size("types") > 0
    [[labelling, *counts]] = terms.select(
        F.first("labelling"), F.count_if(listed), F.sum(F.when(listed, F.col("occurrences"))), F.count_if(~listed)
    ).collect()
    if not (labelling or "").startswith(model.manifest["terminology"]["fingerprint"]):
        raise WeaknerError(f"The tables in {work} were labelled with another terminology than this model's.")
    return dict(zip(("Terms seen, of any type", "Their uses", "Unlisted words weighed"), counts, strict=True))
