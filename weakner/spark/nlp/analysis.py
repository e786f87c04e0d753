"""The JVM stage: Spark NLP's sentences, tokens, tags and parse, as one compact column ahead of the Python stage."""

import importlib
from collections.abc import Sequence

import pyarrow as pa
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F

from weakner.config.spark import SparkSettings
from weakner.spark.nlp import models
from weakner.spark.nlp.columns import TWO_UNITS, annotation, named
from weakner.spark.nlp.library import annotators, is_for_spark_nlp, package
from weakner.spark.progress import spark_step
from weakner.spark.session import spark_session
from weakner.store import Folder
from weakner.text.parsed import ANALYSIS, LONGEST_ANALYSED_NOTE

TEXT, DOCUMENT, SENTENCE, TOKEN, POS, PARSE = (
    f"weakner_{name}" for name in ("text", "document", "sentence", "token", "pos", "parse")
)
WORD_CLASS = "weakner_word_class"
"""Spark NLP's parser pays no heed to the tags that it is given, and takes all rare words for one class. So the parser
of `fit-sparknlp` reads this column instead of the tokens: in it, a word of an open class is replaced by its tag."""
OPEN_CLASSES = ("NOUN", "PROPN", "ADJ", "NUM", "VERB", "ADV", "INTJ", "SYM", "X")

LONGEST_SENTENCE = 1000
_LETTER, _ELIDED = r"[\p{L}\p{M}\p{N}]", r"(?:\p{L}{3}|(?iu:[aehiouàèéìòù]))"
_JOINED = (
    rf"(?<={_LETTER}){_LETTER}",
    r"(?<=\d)[.,]\d|(?<=\d[.,])\d",
    rf"(?<=\p{{L}})['’]{_ELIDED}",
    rf"(?<=\p{{L}}['’])(?!{_ELIDED})\p{{L}}",
)
BETWEEN_TOKENS = rf"\s+|(?=\S)(?!{'|'.join(_JOINED)})"
"""As in treebanks: 4.5 is one token, dell'anca is dell' and anca, and Crohn's is Crohn and 's."""
_BLANKED = (
    r"[\u2500-\u257F]",  # the sentence detector uses box-drawing characters as its own marks
    r"[\p{Z}\p{Cc}\p{Cf}&&[^\r\n]]",  # it would trim these to an empty sentence
    r"(?<=\S{100})\S",  # its patterns take quadratic time on an endless word
)


def with_analysis(notes: DataFrame, folder: Folder) -> DataFrame:
    """Notes with `text`, plus an `analysis` column if the lexicon or model is for the sparknlp engine."""
    return analyse(notes, models.load(notes.sparkSession, folder)) if is_for_spark_nlp(folder) else notes


def analysable(notes: DataFrame, folder: Folder) -> DataFrame:
    """The notes that are not too long for the engine of a lexicon or model."""
    return notes.where(_fits()) if is_for_spark_nlp(folder) else notes


def analyse(notes: DataFrame, loaded: models.Models) -> DataFrame:
    """The notes plus `analysis`, which is null for a note that is too long."""
    frame = tagged_and_parsed(_tokenised(notes.withColumn(TEXT, _harmless(F.when(_fits(), F.col("text"))))), loaded)
    heads = F.transform(PARSE, lambda word: word.metadata["head.begin"]) if loaded.parser else F.lit(None)
    fields = F.col(SENTENCE).begin, F.col(POS).begin, F.col(POS).end, F.col(POS).result, heads.cast("array<int>")
    analysis = F.struct(*(column.alias(field.name) for column, field in zip(fields, ANALYSIS, strict=True)))
    return frame.select(*notes.columns, F.when(_fits(), analysis).alias("analysis"))


def tagged_and_parsed(frame: DataFrame, loaded: models.Models) -> DataFrame:
    frame = loaded.tagger.setInputCols(SENTENCE, TOKEN).setOutputCol(POS).transform(frame)
    if not loaded.parser:
        return frame
    words = WORD_CLASS if WORD_CLASS in loaded.parser.getInputCols() else TOKEN
    frame = frame.select("*", named(F.zip_with(TOKEN, POS, _word_class), WORD_CLASS, "token"))
    return loaded.parser.setInputCols(SENTENCE, POS, words).setOutputCol(PARSE).transform(frame)


def analyse_texts(settings: SparkSettings, folder: Folder, texts: Sequence[str | None]) -> pa.Array:
    """`analyses` for a Tagger on the driver, from the active session or one that is started for the purpose."""
    with spark_session(settings, [package()]) as spark, spark_step(spark, "Analysing with Spark NLP"):
        return analyses_of(spark, models.load(spark, folder), texts)


def analyses_of(spark: SparkSession, loaded: models.Models, texts: Sequence[str | None]) -> pa.Array:
    rows = analyse(spark.createDataFrame([(text,) for text in texts], "text string"), loaded).select("analysis")
    return pa.array([row.asDict(recursive=True)["analysis"] for row in rows.collect()], ANALYSIS)


def _fits() -> Column:
    return F.coalesce(F.length("text"), F.lit(0)) <= LONGEST_ANALYSED_NOTE


def _tokenised(frame: DataFrame) -> DataFrame:
    library = annotators(frame.sparkSession)
    assembler = importlib.import_module("sparknlp.base").DocumentAssembler().setCleanupMode("disabled")
    detector = library.SentenceDetector().setCustomBounds([r"\n[ \r]*\n"]).setSplitLength(LONGEST_SENTENCE)
    frame = assembler.setInputCol(TEXT).setOutputCol(DOCUMENT).transform(frame)
    frame = detector.setInputCols(DOCUMENT).setOutputCol(SENTENCE).transform(frame)
    return (
        library.RegexTokenizer().setPattern(BETWEEN_TOKENS).setInputCols(SENTENCE).setOutputCol(TOKEN).transform(frame)
    )


def _harmless(text: Column) -> Column:
    """With spaces for what would upset Spark NLP, and the same UTF-16 offsets. One exception there ends the job."""
    return F.regexp_replace(F.regexp_replace(F.coalesce(text, F.lit("")), TWO_UNITS, "  "), "|".join(_BLANKED), " ")


def _word_class(token: Column, tag: Column) -> Column:
    word = F.when(tag.result.isin(*OPEN_CLASSES), tag.result).otherwise(F.lower(token.result))
    return annotation("token", token.begin, token.end, word, token.metadata)
