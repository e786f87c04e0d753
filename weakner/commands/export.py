"""Write an annotations table as flat mentions, OMOP NOTE_NLP, brat, CoNLL or SemEval."""

from weakner.config.export import ExportSettings
from weakner.config.spark import SparkSettings
from weakner.console import step, summarise


class Options(SparkSettings, ExportSettings):
    pass


def run(options: Options) -> None:
    from weakner.spark.export import export
    from weakner.spark.session import spark_session

    with spark_session(options) as spark, step(f"Exporting {options.format}"):
        facts = export(spark, options)
    summarise(f"Wrote {options.out}", facts)
