import bz2
import gzip
import json
from datetime import date, datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from deltalake import write_deltalake

from weakner import WeaknerError
from weakner.config.notes import NoteSettings
from weakner.spark.census import distinct_notes
from weakner.spark.failures import plain_errors
from weakner.spark.sources import read_notes

pytestmark = pytest.mark.spark

TEXT = 'Sjögren said "no",\r\nthen; left.'
CSV = 'note_id,person_id,note_date,text\n007,p1,2024-01-31,"Sjögren said ""no"",\r\nthen; left."\n'


def read(spark, *sources, **options):
    with plain_errors():
        notes = read_notes(spark, NoteSettings(notes=tuple(map(str, sources)), **options))
        return sorted(tuple(row) for row in notes.collect())


def test_csv_with_quoted_line_breaks_gives_one_note_a_record(spark, tmp_path):
    (tmp_path / "notes [1] 100%.csv.gz").write_bytes(gzip.compress(CSV.encode("utf-8-sig")))
    assert read(spark, tmp_path / "notes [1] 100%.csv.gz") == [("007", "p1", date(2024, 1, 31), TEXT)]


def test_a_csv_file_that_spark_splits_is_still_read_in_order(spark, tmp_path):
    (tmp_path / "notes.csv").write_text("note_id,text\n" + "".join(f'{n},"a\n{n}\nb"\n' for n in range(200)))
    spark.conf.set("spark.sql.files.maxPartitionBytes", "700")
    try:
        assert read(spark, tmp_path) == sorted((str(n), None, None, f"a\n{n}\nb") for n in range(200))
    finally:
        spark.conf.unset("spark.sql.files.maxPartitionBytes")


def test_json_lines_keep_integer_ids_and_dates_may_have_a_format(spark, tmp_path):
    rows = [{"id": 1.0}, {"id": 2**40, "Body": TEXT, "note_date": "1/2/2024"}]
    (tmp_path / "notes.jsonl").write_text("\n".join(map(json.dumps, rows)))
    options = {"id_column": "id", "text_column": "body"}
    expected = [(1, None, None, None), (2**40, None, date(2024, 2, 1), TEXT)]
    assert read(spark, tmp_path, date_format="d/M/yyyy", **options) == expected
    with pytest.raises(WeaknerError, match=f"^The date of note {2**40} .* --date-format.*''.$"):
        read(spark, tmp_path, **options)


def test_omop_note_in_parquet_and_delta(spark, tmp_path):
    table = pa.table({"NOTE_ID": [1], "PERSON_ID": [7], "NOTE_DATE": [date(2024, 1, 31)], "NOTE_TEXT": [TEXT]})
    write_deltalake(tmp_path / "delta", table)
    (tmp_path / "parquet" / "person_id=8").mkdir(parents=True)
    other = pa.table({"note_id": pa.array([2], pa.int32()), "note_date": [datetime(2024, 2, 1, 23)], "text": ["b"]})
    pq.write_table(other, tmp_path / "parquet" / "person_id=8" / "part.parquet")
    expected = [(1, 7, date(2024, 1, 31), TEXT), (2, 8, date(2024, 2, 1), "b")]
    assert read(spark, tmp_path / "delta", tmp_path / "parquet") == expected


def test_text_files_are_named_by_their_path_and_empty_ones_count(spark, tmp_path):
    (tmp_path / "ward 1").mkdir()
    (tmp_path / "ward 1" / "a.txt").write_bytes(TEXT.encode("cp1252"))
    (tmp_path / "a.ann").write_text("not a note")
    (tmp_path / "README.txt").write_text("not a note")
    (tmp_path / "b c.txt").touch()
    assert read(spark, tmp_path, encoding="cp1252") == [("b c", None, None, ""), ("ward 1/a", None, None, TEXT)]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", CSV.encode("utf-16-le"), r"a.csv is not valid utf-8 text.*--encoding"),
        ("a.jsonl", b'{"note_id": 1, "body": "Zebulon"}', "no column text or note_text.*--text-column"),
        ("a.jsonl.gz", gzip.compress(b'{"note_id": 1, "text": "Zebulon"}\n' * 9)[:-12], "a.jsonl.gz.*cut short"),
        ("a.parquet", b"Zebulon has gout", "a.parquet"),
        ("a.xlsx", b"Zebulon", "--notes-format"),
    ],
    ids=["encoding", "column", "gzip", "parquet", "format"],
)
def test_bad_files_are_named_and_never_quoted(spark, tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(WeaknerError, match=message) as raised:
        read(spark, tmp_path / name)
    assert "Zebulon" not in str(raised.value)


@pytest.mark.parametrize("source", ["missing", "default.missing", "missing.jsonl", "missing/*.csv"])
def test_a_missing_source_is_named(spark, source):
    with pytest.raises(WeaknerError, match=r"There (is|are) no.*missing"):
        read(spark, source)


def notes_from(spark, values):
    return spark.sql(f"SELECT *, DATE'2024-01-31' AS note_date FROM VALUES {values} AS notes(note_id, person_id, text)")


def test_exact_duplicates_collapse(spark):
    notes = distinct_notes(notes_from(spark, "(1, 7, 'a'), (1, 7, 'a'), (2, 7, NULL), (2, 7, NULL)"), 0)
    assert sorted(row["note_id"] for row in notes.collect()) == [1, 2]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ("(1, 7, 'a'), (1, 7, 'b')", "Duplicate note_id 1"),
        ("(1, 7, 'a'), (1, NULL, 'a')", "Duplicate note_id 1"),
        ("(1, 7, 'a'), (NULL, 7, 'b')", "needs a note_id"),
    ],
)
def test_conflicting_and_missing_ids_fail(spark, values, message):
    with pytest.raises(WeaknerError, match=message):
        distinct_notes(notes_from(spark, values), 0)


def test_files_may_differ_in_the_texts_name_the_ids_type_and_compression(spark, tmp_path):
    for folder in ("tables", "texts"):
        (tmp_path / folder).mkdir()
    pq.write_table(pa.table({"note_id": [12.0], "text": ["gout"]}), tmp_path / "tables/a.parquet")
    pq.write_table(pa.table({"note_id": [3e7], "note_text": ["rash"]}), tmp_path / "tables/b.parquet")
    (tmp_path / "texts/n.txt.bz2").write_bytes(bz2.compress(b"fever"))
    notes = read_notes(spark, NoteSettings(notes=(str(tmp_path / "tables"), str(tmp_path / "texts"))))
    ids = {row["text"]: row["note_id"] for row in notes.collect()}
    assert ids == {"gout": "12", "rash": "30000000", "fever": "n"}


def test_a_few_notes_that_do_not_decode_are_passed_over_and_many_are_a_wrong_encoding(spark, tmp_path, capsys):
    wide = "Has gout.".encode("utf-16-le")
    (tmp_path / "wide.txt").write_bytes(wide)
    (tmp_path / "a.csv").write_bytes(b"note_id,ward,text\n1,Caf\xe9,gout\n2,A,Sj\xf6gren\n3\xe9,A,rash\n")
    (tmp_path / "a.jsonl").write_bytes(b'{"note_id": 4, "text": "\xe9"}\n{"note_id": 5, "text": "flu"}\n')
    pq.write_table(pa.table({"note_id": [6, 7], "text": [wide, b"acne"]}), tmp_path / "a.parquet")
    notes = read_notes(spark, NoteSettings(notes=tuple(map(str, tmp_path.iterdir()))))
    with pytest.raises(WeaknerError, match=r"5 of 8 notes do not decode.*--encoding"):
        distinct_notes(notes, 0.05)
    assert sorted(row["text"] for row in distinct_notes(notes, 0.7).collect()) == ["acne", "flu", "gout"]
    assert "do not decode: 5" in capsys.readouterr().err
