"""`--engine` in training. The lexicon records the choice and carries Spark NLP's models; the model takes both over."""

from pathlib import Path

from pyspark.sql import SparkSession

from weakner.config.engine import EngineSettings
from weakner.config.training import TrainSettings
from weakner.errors import WeaknerError
from weakner.spark.nlp import models
from weakner.spark.nlp.analysis import analyses_of
from weakner.spark.nlp.library import is_for_spark_nlp, package
from weakner.terminology.compiling import compile_lexicon
from weakner.terminology.lexicon import Lexicon
from weakner.text.parsed import TAG_NAMES


def packages(settings: EngineSettings) -> list[str]:
    """What a new session needs besides Delta."""
    return [package()] if _saved_models(settings) else []


def compile_for_engine(settings: TrainSettings, path: Path) -> Lexicon:
    saved = _saved_models(settings)
    lexicon = compile_lexicon(settings, path)
    return Lexicon(models.with_archive(lexicon.folder, models.pack(saved))) if saved else lexicon


def check_choice(settings: EngineSettings, lexicon: Lexicon) -> None:
    if "engine" in settings.model_fields_set and (settings.engine == "sparknlp") != is_for_spark_nlp(lexicon.folder):
        raise WeaknerError(f"The lexicon is not for --engine {settings.engine}. Run `weakner lexicon` with it.")


def check_tags(spark: SparkSession, lexicon: Lexicon) -> None:
    """Refuse a Spark NLP tagger whose tags mean nothing here. Any text draws some of them out."""
    if not is_for_spark_nlp(lexicon.folder):
        return
    analyses = analyses_of(spark, models.load(spark, lexicon.folder), ["Lorem ipsum dolor sit amet, 12 consectetur."])
    if unknown := sorted(set(analyses[0]["tags"].as_py()) - TAG_NAMES.keys()):
        raise WeaknerError(f"The Spark NLP tagger must give universal or Penn tags, and gave {', '.join(unknown)}.")


def _saved_models(settings: EngineSettings) -> Path | None:
    if settings.engine == "builtin":
        if settings.sparknlp_models and "engine" not in settings.model_fields_set:
            raise WeaknerError("--sparknlp-models is for --engine sparknlp. Give that too.")
        return None
    folder = Path(settings.sparknlp_models or "").expanduser()
    if not settings.sparknlp_models or not (folder / models.TAGGER / "metadata").is_dir():
        raise WeaknerError(
            f"--engine sparknlp needs --sparknlp-models: a local folder with a saved PerceptronModel in "
            f"{models.TAGGER}/. `weakner fit-sparknlp` makes one from a treebank."
        )
    return folder
