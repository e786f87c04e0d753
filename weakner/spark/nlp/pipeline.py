"""weakner as a stage of a pyspark.ml Pipeline. It needs no Spark NLP, and its output is what Spark NLP reads."""

import os
import tempfile
from typing import Any, Self

from pydantic import ValidationError
from pyspark.ml import Estimator, Model
from pyspark.ml.param import Param, Params, TypeConverters
from pyspark.ml.param.shared import HasInputCol, HasOutputCol
from pyspark.ml.util import DefaultParamsReadable, DefaultParamsReader, DefaultParamsWritable, DefaultParamsWriter
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F

import weakner
from weakner.config.training import TrainSettings
from weakner.errors import WeaknerError
from weakner.spark import locations
from weakner.spark.failures import MARK, plain_errors
from weakner.spark.nlp.chunks import chunks, wide_characters
from weakner.spark.nlp.columns import named
from weakner.spark.tagging import annotate, open_model
from weakner.spark.train import train_without_tables
from weakner.tagging.tagger import Tagger

TEXT, WIDE, CHUNKS = "weakner_text", "weakner_wide", "weakner_chunks"
OWN_MENTIONS = "weakner_own_mentions"
"""Where a user's `mentions` column waits while weakner's has that name."""


class _Stage(HasInputCol, HasOutputCol, DefaultParamsReadable, DefaultParamsWritable):
    """`inputCol` holds strings, or the documents of Spark NLP's DocumentAssembler."""

    sentenceCol: Param[str] = Param(
        Params._dummy(), "sentenceCol", "Spark NLP's sentences, by which chunks are numbered.", TypeConverters.toString
    )

    def __init__(self, **params: Any) -> None:
        super().__init__()
        self._setDefault(inputCol="text", outputCol="chunk", sentenceCol="")
        self.setParams(**params)

    def setParams(self, **params: Any) -> Self:
        return self._set(**params)

    def setInputCol(self, name: str) -> Self:
        return self._set(inputCol=name)

    def setOutputCol(self, name: str) -> Self:
        return self._set(outputCol=name)

    def setSentenceCol(self, name: str) -> Self:
        return self._set(sentenceCol=name)

    def _text_and_start(self, dataset: DataFrame) -> tuple[Column, Column]:
        name = self.getInputCol()
        field = dataset.select(name).schema[0]
        if field.dataType.typeName() == "string":
            return F.col(name), F.lit(0)
        if field.metadata.get("annotatorType") != "document":
            raise WeaknerError(f"inputCol {name} must hold strings or documents, not {field.dataType.simpleString()}.")
        complaint = f"{MARK}inputCol {name} has several documents in a row. Name sentences with sentenceCol instead."
        document = F.when(F.size(name) > 1, F.raise_error(complaint)).otherwise(F.get(name, 0))
        return document.result, document.begin


class WeaknerModel(_Stage, Model):
    """Adds a column of chunk annotations. Made by `WeaknerEstimator.fit`, `of` or `load`."""

    tagger: Tagger

    @classmethod
    def of(cls, model: str | os.PathLike[str], **params: Any) -> Self:
        """From the folder that `weakner train` made."""
        stage = cls(**params)
        stage.tagger = open_model(SparkSession.active(), os.fspath(model))
        return stage

    def _transform(self, dataset: DataFrame) -> DataFrame:
        if not hasattr(self, "tagger"):
            raise WeaknerError("This WeaknerModel has no model. Make it with WeaknerModel.of(folder), or by fitting.")
        text, start = self._text_and_start(dataset)
        sentences = self.getOrDefault(self.sentenceCol)
        begins = F.col(sentences).begin if sentences else F.array(F.lit(0))
        tagged = annotate(dataset.withColumn(TEXT, text).withColumnRenamed("mentions", OWN_MENTIONS), self.tagger, TEXT)
        found = chunks(F.col("mentions"), F.col(TEXT), F.col(WIDE), start, begins)
        tagged = tagged.withColumn(WIDE, wide_characters(F.col(TEXT))).select("*", named(found, CHUNKS, "chunk"))
        tagged = tagged.drop("mentions", TEXT, WIDE).withColumnRenamed(OWN_MENTIONS, "mentions")
        return tagged.drop(self.getOutputCol()).withColumnRenamed(CHUNKS, self.getOutputCol())

    def write(self) -> "_Writer":
        return _Writer(self)

    @classmethod
    def read(cls) -> "_Reader":
        return _Reader(cls)


class WeaknerEstimator(_Stage, Estimator):
    """Trains on the raw notes that it is fitted to. A `person_id` column is used where there is one."""

    options: Param[dict[str, Any]] = Param(Params._dummy(), "options", "Those of `weakner train`, as in a YAML file.")

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self._setDefault(options={})

    def setOptions(self, options: dict[str, Any]) -> Self:
        return self._set(options=options)

    def _fit(self, dataset: DataFrame) -> WeaknerModel:
        settings, spark = self._settings(), dataset.sparkSession
        folder, view = tempfile.TemporaryDirectory(prefix="weakner-"), f"notes_{self.uid}"
        patient = settings.person_column
        if patient is None and "person_id" in map(str.lower, dataset.columns):
            patient = "person_id"
        text, _ = self._text_and_start(dataset)
        notes = dataset.select(F.monotonically_increasing_id(), patient or F.lit(None), text)
        notes.toDF("note_id", "person_id", "text").createOrReplaceGlobalTempView(view)
        own = {"notes": (f"global_temp.{view}",), "model": folder.name}
        own_columns = dict.fromkeys(("id_column", "text_column", "person_column", "date_column"))
        try:
            with plain_errors():
                train_without_tables(spark, settings.model_copy(update=own | own_columns))
        finally:
            spark.catalog.dropGlobalTempView(view)
        model = self._copyValues(WeaknerModel())
        model.tagger = weakner.load(folder.name)
        _FITTED.append(folder)
        return model

    def _settings(self) -> TrainSettings:
        try:
            return TrainSettings(
                **{name.replace("-", "_"): value for name, value in self.getOrDefault(self.options).items()}
            )
        except ValidationError as error:
            problems = (f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}" for problem in error.errors())
            raise WeaknerError(f"Wrong options. {'; '.join(problems)}") from None


_FITTED: list[tempfile.TemporaryDirectory[str]] = []
"""Kept until Python exits, since a DataFrame that is still to be computed may outlive the model that made it."""


class _Writer(DefaultParamsWriter):
    instance: WeaknerModel

    def saveImpl(self, path: str) -> None:
        super().saveImpl(path)
        locations.publish_folder(
            self.sparkSession, self.instance.tagger.folder, _model_location(self.sparkSession, path)
        )


class _Reader(DefaultParamsReader):
    def load(self, path: str) -> WeaknerModel:
        stage = super().load(path)
        stage.tagger = open_model(self.sparkSession, _model_location(self.sparkSession, path))
        return stage


def _model_location(spark: SparkSession, path: str) -> str:
    """Beside the stage's metadata, which Spark puts on its default file system unless the path names another."""
    [metadata, *_] = spark.read.text(f"{path}/metadata").inputFiles()
    return f"{metadata.rpartition('/metadata/')[0]}/model"
