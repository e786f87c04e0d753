import pytest

import weakner
from weakner import WeaknerError, cli
from weakner.config.training import ModelSettings, TrainSettings
from weakner.demo import synthetic_notes
from weakner.spark.nlp import engine, library
from weakner.training.fitting import fit_model
from weakner.training.local import label_locally


@pytest.mark.parametrize(
    ("spark_version", "version", "artifact"),
    [
        ("3.5.10", "5.5.3", "spark-nlp_2.12:5.5.3"),
        ("4.0.0", "7.0.0", "spark-nlp-spark400_2.13:7.0.0"),
        ("4.1.2", "7.0.0", "spark-nlp_2.13:7.0.0"),
    ],
)
def test_the_jars_go_with_spark_and_spark_nlp(spark_version, version, artifact):
    assert library.coordinates(spark_version, version) == f"com.johnsnowlabs.nlp:{artifact}"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--engine", "sparknlp"], "fit-sparknlp"),
        (["--engine", "sparknlp", "--sparknlp-models", "nowhere"], "saved PerceptronModel"),
        (["--sparknlp-models", "nowhere"], "is for --engine sparknlp"),
    ],
)
def test_half_a_choice_of_engine_is_refused_before_spark_starts(tmp_path, flags, message):
    with pytest.raises(WeaknerError, match=message):
        cli.run(["train", "--notes", "notes.csv", "--model", str(tmp_path / "model"), *flags])
    assert not list(tmp_path.iterdir())


def test_a_model_covers_its_spark_nlp_models_and_refuses_to_tag_without_them(tmp_path):
    saved = tmp_path / "saved" / "tagger" / "metadata"
    saved.mkdir(parents=True)
    settings = TrainSettings(terminology="starter", engine="sparknlp", sparknlp_models=str(tmp_path / "saved"))
    ids = []
    for content in ("one", "one", "another"):
        (saved / "part-00000").write_text(content)
        lexicon = engine.compile_for_engine(settings, tmp_path / "lexicon")
        labels = label_locally(synthetic_notes(20), lexicon)
        fit_model(lexicon, labels, ModelSettings(method="dictionary"), tmp_path / "model")
        ids.append(weakner.load(tmp_path / "model").model_id)
    assert ids[0] == ids[1] != ids[2]
    with pytest.raises(WeaknerError, match="needs Spark and Spark NLP"):
        weakner.load(tmp_path / "model").tag("Gout.")
    with pytest.raises(WeaknerError, match="not for --engine builtin"):
        engine.check_choice(TrainSettings(engine="builtin"), lexicon)
