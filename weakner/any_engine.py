"""How commands tag texts in their own process, with a model of either engine."""

from collections.abc import Sequence

from weakner.config.spark import SparkSettings
from weakner.mention import Mention
from weakner.tagging.tagger import Dates, Tagger


def tag_texts(
    tagger: Tagger, texts: Sequence[str], dates: Dates | None = None, spark: SparkSettings | None = None
) -> list[list[Mention]]:
    """The sparknlp engine uses the active session, or else one that is started with the `spark` settings."""
    if not texts:
        return []
    if not tagger.needs_spark_nlp:
        return tagger.tag_many(texts, dates)
    from weakner.spark.nlp.analysis import analyse_texts  # the built-in engine must work without pyspark

    return tagger.tag_many(texts, dates, analyse_texts(spark or SparkSettings(), tagger.folder, texts))
