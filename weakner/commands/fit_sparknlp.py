"""Train Spark NLP's tagger and dependency parser on CoNLL-U treebanks, for `--engine sparknlp`."""

from pathlib import Path

from pydantic import Field

from weakner.config.base import Repeated
from weakner.config.spark import SparkSettings


class Options(SparkSettings):
    treebank: Repeated = Field(min_length=1)
    """A CoNLL-U file to learn from."""
    held_out: Repeated = ()
    """A CoNLL-U file to measure accuracy on."""
    treebank_encoding: str = "utf-8"
    """The encoding of those files."""
    out: Path
    """The folder to write, which --sparknlp-models then names."""
    iterations: int = Field(5, gt=0)
    """Passes over the treebanks."""
    sentences: int | None = Field(None, gt=0)
    """Learn from only this many sentences, taken evenly from the treebanks."""


def run(options: Options) -> None:
    from weakner.console import step, summarise
    from weakner.spark.nlp import fitting
    from weakner.spark.nlp.library import package
    from weakner.spark.nlp.models import Models
    from weakner.spark.nlp.treebank import read_trees
    from weakner.spark.session import spark_session
    from weakner.store import check_writable

    packages = [package()]
    check_writable(options.out, fitting.KIND)
    with step("Reading treebanks"):
        trees = [tree for path in options.treebank for tree in read_trees(path, options.treebank_encoding)]
        held_out = {path: read_trees(path, options.treebank_encoding) for path in options.held_out}
    count = min(len(trees), options.sentences or len(trees))
    trees = [trees[number * len(trees) // count] for number in range(count)]
    facts: dict[str, object] = {"sentences": count}
    with spark_session(options, packages) as spark:
        with step("Training the tagger"):
            tagger = fitting.fit_tagger(spark, trees, options.iterations)
        with step("Training the parser"):
            models = Models(tagger, fitting.fit_parser(spark, trees, options.iterations))
        with step("Saving"):
            fitting.save(spark, models, options.out)
        for number, (path, gold) in enumerate(held_out.items(), 1):
            tags, heads = fitting.accuracy(spark, models, gold)
            facts[f"held out {number}"] = f"{tags:.1%} of tags and {heads:.1%} of heads right in {path}"
    summarise(f"Wrote {options.out}", facts)
