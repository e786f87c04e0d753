import pytest
from pyspark.ml import Pipeline, PipelineModel

from weakner import WeaknerError
from weakner.demo import synthetic_notes
from weakner.spark.nlp.pipeline import WeaknerEstimator, WeaknerModel

pytestmark = pytest.mark.spark


def test_a_pipeline_fits_saves_loads_and_gives_chunks(spark, tmp_path):
    options = {"terminology": "starter", "class": ["disorder"], "method": "dictionary"}
    Pipeline(stages=[WeaknerEstimator(outputCol="found", options=options)]).save(str(tmp_path / "unfitted"))
    notes = spark.createDataFrame([(text,) for text in synthetic_notes(20)["text"].to_pylist()], "text string")
    Pipeline.load(str(tmp_path / "unfitted")).fit(notes).save(str(tmp_path / "fitted"))

    new = spark.createDataFrame([("😀 Has gout 😀 and asthma.", 7), (None, 8)], "text string, mentions int")
    result = PipelineModel.load(str(tmp_path / "fitted")).transform(new)
    assert result.columns == ["text", "mentions", "found"]
    assert result.schema["found"].metadata == {"annotatorType": "chunk"}
    first, second = result.collect()
    assert [(chunk.begin, chunk.end, chunk.result) for chunk in first.found] == [(7, 10, "gout"), (19, 24, "asthma")]
    assert first.found[1].metadata.items() >= {"entity": "disorder", "sentence": "0", "chunk": "1"}.items()
    assert (second.mentions, second.found) == (8, [])


def test_wrong_options_and_columns_are_named(spark, model):
    numbers = spark.range(1)
    with pytest.raises(WeaknerError, match="clas"):
        WeaknerEstimator(options={"clas": "disorder"}).fit(numbers)
    with pytest.raises(WeaknerError, match="inputCol id must hold strings"):
        WeaknerModel.of(model, inputCol="id").transform(numbers)
    with pytest.raises(WeaknerError, match=r"WeaknerModel\.of"):
        WeaknerModel().transform(numbers)
