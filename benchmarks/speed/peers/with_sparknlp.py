"""A Spark NLP dictionary pipeline, Delta to Delta: Tokenizer and BigTextMatcher."""

import tempfile
import time
from pathlib import Path

from pyspark.ml import Pipeline
from pyspark.sql import DataFrame, SparkSession
from sparknlp.annotator import BigTextMatcher, Tokenizer
from sparknlp.base import DocumentAssembler

from benchmarks.speed.peers.terms import lower_cased_terms

WARM_UP_NOTES = 200
NEURAL_RUNTIMES = ("tensorflow-cpu", "jsl-llamacpp-cpu", "jsl-openvino-cpu")
CONF = {
    "spark.jars.packages": "io.delta:delta-spark_2.12:3.3.3,com.johnsnowlabs.nlp:spark-nlp_2.12:5.5.3",
    "spark.jars.excludes": ",".join(f"com.johnsnowlabs.nlp:{name}_2.12" for name in NEURAL_RUNTIMES),
    "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
    "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
    "spark.databricks.delta.snapshotPartitions": "1",
    "spark.serializer": "org.apache.spark.serializer.KryoSerializer",
    "spark.driver.memory": "6g",
    "spark.driver.host": "127.0.0.1",
    "spark.ui.enabled": "false",
}


def build(terms: Path, folder: Path) -> None:
    spark = _session(cores=1)
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".txt") as file:
        file.writelines(f"{term}\n" for term in lower_cased_terms(terms))
        file.flush()
        matcher = BigTextMatcher().setStoragePath(file.name, "TEXT").setCaseSensitive(False).setMergeOverlapping(True)
        stages = [
            DocumentAssembler().setInputCol("text").setOutputCol("document"),
            Tokenizer().setInputCols("document").setOutputCol("token"),
            matcher.setInputCols("document", "token").setOutputCol("mentions"),
        ]
        Pipeline(stages=stages).fit(spark.sql("SELECT '' AS text")).save(str(folder / "pipeline"))
    spark.stop()


def job(folder: str, notes: str, out: str, cores: int) -> dict[str, float]:
    """Wall-clock seconds, without starting Spark, loading the pipeline or a warm-up."""
    spark = _session(cores)
    # Spark NLP's Python wrapper cannot load a saved BigTextMatcher, so the JVM loads the pipeline itself.
    pipeline = spark._jvm.org.apache.spark.ml.PipelineModel.load(f"{folder}/pipeline")  # type: ignore[union-attr]

    def tag(frame: DataFrame, target: str) -> None:
        tagged = DataFrame(pipeline.transform(frame.repartition(cores)._jdf), spark)
        tagged.select("note_id", "mentions").write.format("delta").save(target)

    source = spark.read.format("delta").load(notes)
    tag(source.limit(WARM_UP_NOTES), f"{out}/warm-up")
    started = time.perf_counter()
    tag(source, f"{out}/annotations")
    seconds = time.perf_counter() - started
    mentions = spark.read.format("delta").load(f"{out}/annotations").selectExpr("sum(size(mentions))").collect()[0][0]
    spark.stop()
    return {"seconds": seconds, "mentions": mentions}


def _session(cores: int) -> SparkSession:
    return SparkSession.builder.master(f"local[{cores}]").config(map={**CONF}).getOrCreate()
