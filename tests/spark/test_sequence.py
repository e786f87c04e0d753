import pyarrow.parquet as pq
import pytest

from weakner.config.training import TrainSettings
from weakner.errors import WeaknerError
from weakner.sequence.fitting import inputs
from weakner.spark import sequence_sample

pytestmark = pytest.mark.spark


def test_spark_samples_the_same_notes_as_one_process(spark, planted_notes, tmp_path, monkeypatch):
    for module in (inputs, sequence_sample):
        monkeypatch.setattr(module, "SAMPLE_NOTES", 60)
        monkeypatch.setattr(module, "SAMPLE_CHARACTERS", 200)
    texts = [None, "", *["Già 🙂 " * 50] * 20, *planted_notes["text"].to_pylist()[22:]]
    pq.write_table(planted_notes.set_column(2, "text", [texts]), tmp_path / "notes.parquet")
    settings = TrainSettings(notes=str(tmp_path / "notes.parquet"), tagger="crf")
    sample = sequence_sample.sample_for_tagger(spark, settings)
    assert sample == inputs.sample_of(texts)
    assert 40 < len(sample) <= 60

    with pytest.raises(WeaknerError, match="give --notes"):
        sequence_sample.sample_for_tagger(spark, TrainSettings(tagger="crf"))
