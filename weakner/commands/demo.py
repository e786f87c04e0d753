"""Train on synthetic notes, tag them into Delta and show a few."""

from pathlib import Path

from weakner.config.spark import SparkSettings


class Options(SparkSettings):
    folder: Path = Path("weakner-demo")
    """Where the demo keeps its notes, model and tables."""


def run(options: Options) -> None:
    from weakner.spark.demo import run_demo

    run_demo(options.folder.absolute(), options)
