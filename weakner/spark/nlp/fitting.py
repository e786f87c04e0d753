"""Trains Spark NLP's perceptron tagger and dependency parser on a treebank, and measures them."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from weakner.spark.nlp.analysis import OPEN_CLASSES, PARSE, POS, SENTENCE, TOKEN, WORD_CLASS, tagged_and_parsed
from weakner.spark.nlp.columns import annotation, named
from weakner.spark.nlp.library import annotators
from weakner.spark.nlp.models import PARSER, TAGGER, Models, hadoop_path, staging_place
from weakner.spark.nlp.treebank import Word
from weakner.store import MARKER

KIND = "folder of Spark NLP models"
Trees = Sequence[Sequence[Word]]


def fit_tagger(spark: SparkSession, trees: Trees, iterations: int) -> Any:
    approach = annotators(spark).PerceptronApproach().setInputCols(SENTENCE, TOKEN).setOutputCol(POS)
    return approach.setPosColumn(POS).setIterations(iterations).fit(_annotated(spark, trees))


def fit_parser(spark: SparkSession, trees: Trees, iterations: int) -> Any:
    approach = annotators(spark).DependencyParserApproach().setInputCols(SENTENCE, POS, WORD_CLASS)
    inputs = _annotated(spark, []).withColumnRenamed(TOKEN, WORD_CLASS)  # checked for their kinds, and not read
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".conllu") as file:
        for tree in trees:
            for number, word in enumerate(tree, 1):
                form = word.tag if word.tag in OPEN_CLASSES else word.form.lower()
                print(number, form, "_", word.tag, word.tag, "_", word.head, "_", "_", "_", sep="\t", file=file)
            print(file=file)
        file.flush()
        return approach.setConllU(file.name).setNumberOfIterations(iterations).fit(inputs)


def save(spark: SparkSession, models: Models, out: Path) -> None:
    """An earlier folder at `out` is replaced only when both new models are whole."""
    file_system, staged = staging_place(spark)
    out.mkdir(parents=True, exist_ok=True)
    (out / MARKER).write_text(KIND)
    try:
        with tempfile.TemporaryDirectory(dir=out.absolute()) as partial:
            for name, model in vars(models).items():
                model.write().save(f"{staged.toString()}/{name}")
            file_system.copyToLocalFile(False, staged, hadoop_path(spark, f"file://{partial}/new"), True)
            for name in (TAGGER, PARSER):
                shutil.rmtree(out / name, ignore_errors=True)
                Path(partial, "new", name).rename(out / name)
    finally:
        file_system.delete(staged, True)


def accuracy(spark: SparkSession, models: Models, trees: Trees) -> tuple[float, float]:
    """The shares of words with the right tag and with the right head, given the treebank's own tokens."""
    frame = tagged_and_parsed(_annotated(spark, trees).drop(POS), models)
    rows = frame.select(F.col(POS).result, F.col(PARSE).metadata).collect()
    found = [pair for tags, parse in rows for pair in zip(tags, parse, strict=True)]
    words = [word for tree in trees for word in tree]
    right = [(tag == word.tag, int(link["head"]) == word.head) for (tag, link), word in zip(found, words, strict=True)]
    tags, heads = zip(*right, strict=True)
    return fmean(tags), fmean(heads)


def _annotated(spark: SparkSession, trees: Trees) -> DataFrame:
    """A row for each sentence. Only the order of the offsets matters, so each word has one place."""
    rows = [([word.form for word in tree], [word.tag for word in tree]) for tree in trees]
    frame = spark.createDataFrame(rows, "forms array<string>, tags array<string>")
    in_sentence = F.create_map(F.lit("sentence"), F.lit("0"))
    sentence = annotation("document", F.lit(0), F.size("forms"), F.array_join("forms", " "), in_sentence)
    tokens = F.transform("forms", lambda form, at: annotation("token", at, at, form, in_sentence))
    tags = F.transform(
        "tags", lambda tag, at: annotation("pos", at, at, tag, F.create_map(F.lit("word"), F.col("forms")[at]))
    )
    return frame.select(
        named(F.array(sentence), SENTENCE, "document"), named(tokens, TOKEN, "token"), named(tags, POS, "pos")
    )
