"""What weakner writes, Spark NLP reads."""

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyspark.ml import Pipeline, PipelineModel
from sparknlp.annotator import Chunk2Doc, ChunkTokenizer, SentenceDetector
from sparknlp.base import DocumentAssembler, Finisher
from sparknlp.training import CoNLL

from weakner import cli
from weakner.demo import synthetic_notes
from weakner.spark.nlp.pipeline import WeaknerEstimator

pytestmark = [pytest.mark.sparknlp, pytest.mark.spark]


def test_annotators_take_the_chunks_in_a_pipeline_that_is_saved_and_loaded(spark, tmp_path):
    stages = [
        DocumentAssembler().setInputCol("text").setOutputCol("document"),
        SentenceDetector().setInputCols("document").setOutputCol("sentence"),
        WeaknerEstimator(inputCol="document", sentenceCol="sentence", options={"terminology": "starter"}),
        ChunkTokenizer().setInputCols("chunk").setOutputCol("words"),
        Chunk2Doc().setInputCols("chunk").setOutputCol("as_document"),
        Finisher().setInputCols("as_document").setOutputCols("names").setCleanAnnotations(False),
    ]
    Pipeline(stages=stages).fit(spark.createDataFrame(synthetic_notes(40).to_pylist())).save(str(tmp_path / "p"))
    notes = spark.createDataFrame([("😀 She has gout. No chest pain.",), (None,)], "text string")
    row, empty = PipelineModel.load(str(tmp_path / "p")).transform(notes).collect()
    assert (row.names, empty.names) == (["gout", "chest pain"], [])
    assert [(word.result, word.begin) for word in row.words] == [("gout", 11), ("chest", 20), ("pain", 26)]
    assert row.chunk[1].end + 1 == row.sentence[1].end
    assert [(chunk.metadata["sentence"], chunk.metadata["negated"]) for chunk in row.chunk] == [
        ("0", "false"),
        ("1", "true"),
    ]


def test_the_conll_reader_takes_an_export_whole(spark, model, tmp_path):
    texts = [
        *synthetic_notes(10)["text"].to_pylist(),
        "😀 Gout\u00a0\x1f# \0 -DOCSTART- \u2028asthma\r\n\r\n_ chest\npain",
    ]
    notes, table, corpus = (str(tmp_path / name) for name in ("notes.parquet", "annotations", "silver.conll"))
    pq.write_table(pa.table({"note_id": range(len(texts)), "text": texts}), notes)
    cli.run(["tag", "--model", str(model), "--notes", notes, "--out", table])
    cli.run(["export", "--annotations", table, "--notes", notes, "--format", "conll", "--out", corpus])

    lines = (tmp_path / "silver.conll").read_text(encoding="utf-8").split("\n")
    written = [(fields[0], fields[-1]) for fields in map(str.split, lines) if fields and fields[0] != "-DOCSTART-"]
    rows = CoNLL().readDataset(spark, corpus).selectExpr("token.result", "label.result").collect()
    assert [pair for tokens, labels in rows for pair in zip(tokens, labels, strict=True)] == written
    fragments = spark.read.format("delta").load(table).selectExpr("explode(flatten(mentions.spans))").count()
    assert sum(label.startswith("B-") for _, label in written) == fragments > 0
