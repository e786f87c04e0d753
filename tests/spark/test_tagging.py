import datetime

import pyarrow as pa
import pytest
from pyspark.sql import functions as F

import weakner
from weakner.mention import MAX_NOTE_LENGTH, Mention
from weakner.spark.tagging import tag_with_statuses


def test_bad_notes_get_a_status_and_spare_their_batch(model):
    raw = [None, b"", b" \n", b"Has gout.", b"Has gout \xff", b"a" * (MAX_NOTE_LENGTH + 1), b"Has asthma."]
    notes = pa.record_batch({"text": pa.array(raw).view(pa.string()), "note_date": pa.nulls(len(raw), pa.date32())})
    parts = list(tag_with_statuses(weakner.load(model), notes))
    statuses = [status for _, some, _ in parts for status in some.to_pylist()]
    assert statuses == ["empty", "empty", "empty", "ok", "failed", "too_long", "ok"]
    assert [len(found) for _, _, some in parts for found in some.to_pylist()] == [0, 0, 0, 1, 0, 0, 1]


@pytest.mark.spark
@pytest.mark.parametrize("partitions", [1, 16])
def test_executors_give_the_rows_of_a_model_already_used_on_the_driver(spark, model, partitions):
    tagger, day = weakner.load(model), datetime.date(2024, 1, 31)
    texts = [None, "No chest pain yesterday.", "Aspirin for gout; history of asthma."]
    expected = tagger.tag_many(texts, [day] * 3)
    notes = spark.createDataFrame(
        [(n, text, day) for n, text in enumerate(texts)], "status int, note_text string, note_date date"
    )
    tagged = weakner.spark.annotate(notes.repartition(partitions), tagger)
    assert tagged.columns == ["status", "note_text", "note_date", "mentions"]
    rows = sorted(tagged.collect())
    assert [[Mention.from_row(found.asDict(True)) for found in row["mentions"]] for row in rows] == expected
    assert any(expected)


@pytest.mark.spark
def test_offsets_agree_with_sparks_substring(spark, model):
    notes = spark.range(1).select(
        F.lit("😀 ok\r\nchest pain").alias("text"), F.lit("😀 ok\r\nchest pain").alias("copy")
    )
    flat = weakner.spark.mentions(weakner.spark.annotate(notes, model))
    [row] = flat.selectExpr("begin", "end", "text", "substring(copy, begin + 1, end - begin)").collect()
    assert tuple(row) == (6, 16, "chest pain", "chest pain")


@pytest.mark.spark
def test_a_missing_column_is_named(spark, model):
    with pytest.raises(weakner.WeaknerError, match="text or note_text, and got id"):
        weakner.spark.annotate(spark.range(1), model)
    with pytest.raises(weakner.WeaknerError, match="mentions column"):
        weakner.spark.mentions(spark.range(1))
