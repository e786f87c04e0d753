"""Maps concept ids to OMOP's integers: vocabulary and code through CONCEPT, then "Maps to"."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from weakner.errors import WeaknerError
from weakner.formats.files import find_files
from weakner.spark import locations, places
from weakner.terminology.readers.umls import read_codes

# UMLS's names for OMOP's vocabularies. Where a CUI has codes in several, the earlier one wins.
_VOCABULARIES = {
    "SNOMEDCT_US": "SNOMED",
    "RXNORM": "RXNORM",
    "LNC": "LOINC",
    "CVX": "CVX",
    "CPT": "CPT4",
    "HCPCS": "HCPCS",
    "ICD10CM": "ICD10CM",
    "ICD10PCS": "ICD10PCS",
    "ICD9CM": "ICD9CM",
    "ICD10": "ICD10",
    "MSH": "MESH",
    "MDR": "MEDDRA",
    "ATC": "ATC",
}


def omop_concepts(ids: DataFrame, vocabulary: str, umls: str | None) -> DataFrame:
    """At most one row for each of these `concept_id`s, with its `source_concept` and `standard_concept`."""
    spark = ids.sparkSession
    codes = ids.select("concept_id", F.upper("concept_id").alias("code"), F.lit(0).alias("rank"))
    if umls:
        codes = codes.union(_umls_codes(spark, umls).join(ids, "concept_id"))
    concepts = _table(spark, vocabulary, "concept", ("concept_id", "vocabulary_id", "concept_code", "standard_concept"))
    sources = concepts.select(
        F.upper(F.concat_ws(":", "vocabulary_id", "concept_code")).alias("code"),
        F.expr("try_cast(concept_id AS bigint)").alias("source_concept"),
        (F.col("standard_concept") == "S").alias("is_standard"),
    )
    found = codes.join(sources, "code").join(_maps_to(spark, vocabulary), "source_concept", "left")
    standard = F.coalesce(F.when(F.col("is_standard"), F.col("source_concept")), "target").alias("standard_concept")
    best = F.min(F.struct(standard.isNull().alias("unmapped"), "rank", standard, "source_concept")).alias("best")
    return found.groupBy("concept_id").agg(best).select("concept_id", "best.source_concept", "best.standard_concept")


def _maps_to(spark: SparkSession, vocabulary: str) -> DataFrame:
    columns = ("concept_id_1", "concept_id_2", "relationship_id", "invalid_reason")
    links = _table(spark, vocabulary, "concept_relationship", columns)
    is_valid = ~F.coalesce(F.col("invalid_reason").isin("D", "U"), F.lit(False))
    return links.where((F.col("relationship_id") == "Maps to") & is_valid).select(
        F.expr("try_cast(concept_id_1 AS bigint)").alias("source_concept"),
        F.expr("try_cast(concept_id_2 AS bigint)").alias("target"),
    )


def _umls_codes(spark: SparkSession, umls: str) -> DataFrame:
    files = find_files(str(locations.fetch_files(spark, umls)), "UMLS")
    codes = spark.createDataFrame(read_codes(files, list(_VOCABULARIES)).to_pandas())  # Spark 3.5 takes no Arrow table
    rank = F.call_function("array_position", F.lit(list(_VOCABULARIES)), F.col("SAB")).cast("int")
    code = F.concat_ws(":", F.element_at(F.lit(list(_VOCABULARIES.values())), rank), F.upper("CODE"))
    return codes.select(F.col("CUI").alias("concept_id"), code.alias("code"), rank.alias("rank"))


def _table(spark: SparkSession, vocabulary: str, name: str, columns: Sequence[str]) -> DataFrame:
    table = _read(spark, vocabulary, name)
    if missing := [column for column in columns if column not in map(str.lower, table.columns)]:
        raise WeaknerError(f"{name.upper()} in {vocabulary} has no column {', '.join(missing)}.")
    return table.select(*columns)


def _read(spark: SparkSession, vocabulary: str, name: str) -> DataFrame:
    in_catalog = f"{vocabulary}.{name}"
    if places.is_catalog_name(in_catalog) and not places.local_path(vocabulary).exists():
        if spark.catalog.tableExists(places.sql_name(in_catalog)):
            return spark.table(places.sql_name(in_catalog))
    else:
        for uri in places.uris_under(spark, vocabulary):
            if re.search(rf"(?i)/{name}\.[ct]sv(\.gz)?$", uri):
                return _read_file(spark, places.literal(unquote(uri)))
    raise WeaknerError(f"--omop-vocabulary: {vocabulary} has no {name.upper()} table or file.")


def _read_file(spark: SparkSession, path: str) -> DataFrame:
    header = "".join(row["value"] for row in spark.read.text(path).take(1))
    delimiter = max("\t,;", key=header.count)
    # Athena's files are separated by tabs and have no quoting, though they are named .csv.
    return spark.read.csv(path, header=True, sep=delimiter, quote="\0" if delimiter == "\t" else '"', escape='"')
