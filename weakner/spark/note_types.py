"""Gives a source's columns the names and types that jobs expect."""

from functools import reduce

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F
from pyspark.sql.types import DateType, DecimalType, FractionalType, IntegralType, NullType, StringType

from weakner.config.notes import NoteSettings
from weakner.errors import WeaknerError
from weakner.spark.failures import MARK
from weakner.spark.note_columns import COLUMNS, find_columns
from weakner.spark.note_text import UNDECODABLE

NO_DATE = ("", "null", "na", "n/a", "nan", "nat", "none", "\\n")
_WIDE_IN_HEX = r"^(?:(?:(?!00)..00){3}|(?:00(?!00)..){3})"


def standardised(frame: DataFrame, settings: NoteSettings, source: str) -> DataFrame:
    """The four columns, under their usual names and with the types that jobs expect."""
    positions = find_columns(frame.columns, settings, source)
    numbered = frame.toDF(*(f"c{position}" for position in range(len(frame.columns))))
    notes = numbered.select(*(F.lit(None) if at is None else F.col(f"c{at}") for at in positions)).toDF(*COLUMNS)
    if not (kind := notes.schema["text"].dataType.simpleString()).startswith(("string", "varchar", "binary", "void")):
        raise WeaknerError(f"The text column of {source} holds {kind}, not strings. Name another with --text-column.")
    columns = _id(notes, "note_id"), _id(notes, "person_id"), _date(notes, settings), _text(notes)
    return notes.select(*columns).toDF(*COLUMNS)


def united(parts: list[DataFrame]) -> DataFrame:
    """Standardised notes as one DataFrame. Ids keep their type, unless the parts disagree on it."""
    for column in ("note_id", "person_id"):
        kinds = {part.schema[column].dataType for part in parts} - {NullType()}
        integers = kinds and all(isinstance(kind, IntegralType) for kind in kinds)
        common = kinds.pop() if len(kinds) == 1 else "bigint" if integers else "string"
        parts = [
            part.withColumn(column, id_as_string(part, column) if common == "string" else F.col(column).cast(common))
            for part in parts
        ]
    return reduce(lambda left, right: left.union(right), parts)


def id_as_string(notes: DataFrame, name: str) -> Column:
    """pandas turns the id 12 into 12.0 when its column has gaps, and it must still be "12"."""
    column = F.col(name)
    if notes.schema[name].dataType.typeName() not in ("float", "double"):
        return column.cast("string")
    return F.when(column % 1 == 0, column.cast("decimal(38,0)").cast("string")).otherwise(column.cast("string"))


def _text(notes: DataFrame) -> Column:
    text = F.col("text")
    if notes.schema["text"].dataType.typeName() == "binary":  # UTF-16 would pass for UTF-8
        is_wide = F.hex(F.substring(text, 1, 6)).rlike(_WIDE_IN_HEX)
        text = F.when(is_wide, F.concat(F.lit(UNDECODABLE), text)).otherwise(text)
    return text.cast("string")


def _id(notes: DataFrame, name: str) -> Column:
    kind, column = notes.schema[name].dataType, F.col(name)
    if isinstance(kind, IntegralType | DecimalType | NullType):
        return column
    if isinstance(kind, FractionalType):  # pandas turns integers with gaps into floats
        return F.when(~F.isnan(column), column)
    return column.cast("string")


def _date(notes: DataFrame, settings: NoteSettings) -> Column:
    kind, column = notes.schema["note_date"].dataType, F.col("note_date")
    if isinstance(kind, DateType | NullType) or kind.typeName().startswith("timestamp"):
        return column.cast("date")
    written = F.trim(column.cast(StringType()))
    if settings.date_format:
        date = F.try_to_timestamp(written, F.lit(settings.date_format)).cast("date")
    else:
        year_first = r"^(\d{4})(?:[-/.](\d\d?)[-/.](\d\d?)|(\d\d)(\d\d))(?:[T ].*)?$"
        iso = F.when(written.rlike(year_first), F.regexp_replace(written, year_first, "$1-$2$4-$3$5"))
        date = F.try_to_timestamp(iso).cast("date")
    complaint = F.format_string(
        f"{MARK}The date of note %s is not %s. Say how dates are written with --date-format, such as d/M/yyyy or "
        "M/d/yyyy, or ignore them with --date-column ''.",
        F.col("note_id").cast("string"),
        F.lit(settings.date_format or "year-month-day"),
    )
    return F.when(~F.lower(written).isin(*NO_DATE), F.coalesce(date, F.raise_error(complaint).cast("date")))
