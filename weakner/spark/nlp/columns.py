"""Spark NLP's annotation columns, built in plain SQL."""

from pyspark.sql import Column
from pyspark.sql import functions as F

ANNOTATIONS = (
    "array<struct<annotatorType:string,begin:int,end:int,result:string,metadata:map<string,string>,"
    "embeddings:array<float>>>"
)
TWO_UNITS = r"[\x{10000}-\x{10FFFF}]"
"""A Java pattern for the characters that UTF-16 counts twice, such as emoji."""


def annotation(kind: str, begin: Column, end: Column, result: Column, metadata: Column) -> Column:
    """Offsets are UTF-16 units, and `end` is inclusive."""
    return F.struct(
        F.lit(kind).alias("annotatorType"),
        begin.alias("begin"),
        end.alias("end"),
        result.alias("result"),
        metadata.alias("metadata"),
        F.array().cast("array<float>").alias("embeddings"),
    )


def named(annotations: Column, name: str, kind: str) -> Column:
    """Annotators know a column's kind by its metadata."""
    return annotations.cast(ANNOTATIONS).alias(name, metadata={"annotatorType": kind})
