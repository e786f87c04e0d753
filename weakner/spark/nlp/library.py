"""Finds Spark NLP: its Python package, and the jars that go with it and with this Spark."""

import importlib
import importlib.metadata
from types import ModuleType

import pyspark
from pyspark.sql import SparkSession

from weakner import store
from weakner.errors import WeaknerError
from weakner.spark import places
from weakner.spark.session import is_connect


def coordinates(spark_version: str, library_version: str) -> str:
    build = "_2.12" if spark_version.startswith("3.") else "-spark400_2.13" if spark_version == "4.0.0" else "_2.13"
    return f"com.johnsnowlabs.nlp:spark-nlp{build}:{library_version}"


def package() -> str:
    """The Maven coordinates that match the installed spark-nlp and pyspark."""
    try:
        return coordinates(pyspark.__version__, importlib.metadata.version("spark-nlp"))
    except importlib.metadata.PackageNotFoundError:
        raise WeaknerError('The sparknlp engine needs spark-nlp: run pip install "weakner[sparknlp]".') from None


def is_for_spark_nlp(folder: store.Folder) -> bool:
    return folder.manifest.get("engine") == "sparknlp"


def packages_for(location: str | None, kind: str) -> list[str]:
    """What a new session needs for a lexicon or model, as far as can be told before there is a session."""
    if not location or not places.is_local(location):
        return []
    return [package()] if is_for_spark_nlp(store.open_folder(places.local_path(location), kind)) else []


def annotators(spark: SparkSession) -> ModuleType:
    """`sparknlp.annotator`, once the session is known to be able to run it."""
    wanted = package()
    if is_connect(spark):
        raise WeaknerError("Spark NLP needs a classic Spark session, and this one is Spark Connect.")
    jvm = spark.sparkContext._jvm
    if not jvm or not jvm.Thread.currentThread().getContextClassLoader().getResource(
        "com/johnsnowlabs/nlp/Annotation.class"
    ):
        raise WeaknerError(
            f"This Spark session lacks Spark NLP's jars. Start it with spark.jars.packages={wanted} (--spark-conf), "
            "or add them to the --jars folder."
        )
    return importlib.import_module("sparknlp.annotator")
