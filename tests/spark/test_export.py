import csv
import datetime
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyspark.sql import functions as F

from weakner import WeaknerError, cli
from weakner.formats.document import text_of
from weakner.formats.gold import read_gold
from weakner.mention import MENTIONS
from weakner.spark.census import text_hash
from weakner.spark.tables import Table

pytestmark = pytest.mark.spark

TEXT = '😀 No chest\r\npain. Old gout. =SUM("a",b)'
FOUND = {
    "chest\r\npain": {"concept_id": "ICD10CM:R07.9", "negated": True},
    "gout": {"concept_id": "C0018099", "negated": False, "historical": True},
    '=SUM("a",b)': {"label": "test"},
}


def mention(words, details):
    span = {"begin": TEXT.index(words), "end": TEXT.index(words) + len(words)}
    return {**span, "spans": [span], "text": words, "label": "disorder", **details}


@pytest.fixture(scope="module")
def work(spark, tmp_path_factory):
    """Note 1 has mentions, 2 has none, 3 was edited after it was tagged, and 4 failed."""
    folder = tmp_path_factory.mktemp("export")
    mentions = [mention(*item) for item in FOUND.items()]
    tagged = {
        "note_id": [1, 2, 3, 4],
        "text": [TEXT, "Well.", TEXT, "Odd."],
        "status": ["ok", "ok", "ok", "failed"],
        "mentions": pa.array([mentions, [], mentions[1:2], None], MENTIONS),
    }
    pq.write_table(pa.table(tagged), folder / "tagged.parquet")
    pq.write_table(
        pa.table({"note_id": [1, 2, 3, 4], "text": [TEXT, "Well.", "Edited.", "Odd."]}), folder / "notes.parquet"
    )
    fixed = {
        "person_id": 9,
        "note_date": datetime.date(2024, 1, 31),
        "model_id": "m1",
        "tagged_at": datetime.datetime(2024, 2, 1, 12),
    }
    rows = spark.read.parquet(str(folder / "tagged.parquet")).withColumn("text_hash", text_hash()).drop("text")
    Table(spark, str(folder / "annotations"), "annotations").overwrite(
        rows.withColumns({k: F.lit(v) for k, v in fixed.items()})
    )
    return folder


def export(work, form, out, *flags, notes=False):
    flags += ("--notes", work / "notes.parquet") if notes else ()
    cli.run(list(map(str, ["export", "--annotations", work / "annotations", "--format", form, "--out", out, *flags])))
    return out


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_mentions_as_a_csv_file_that_a_spreadsheet_will_not_run(work, tmp_path):
    rows = rows_of(export(work, "mentions", tmp_path / "it's [1] 100%.csv"))
    assert [(row["note_id"], row["text"]) for row in rows] == [
        ("1", "chest\r\npain"),
        ("1", "gout"),
        ("1", '\'=SUM("a",b)'),
        ("3", "gout"),
    ]
    assert json.loads(rows[0]["spans"]) == [{"begin": 5, "end": 16}]
    assert [file.suffix for file in tmp_path.iterdir()] == [".csv"]


def test_mentions_of_one_class_as_a_delta_table(spark, work, tmp_path):
    out = export(work, "mentions", tmp_path / "tests.delta", "--label", "test")
    assert spark.read.format("delta").load(str(out)).select("note_id", "text").collect() == [(1, '=SUM("a",b)')]


def test_note_nlp_with_concepts_mapped_through_the_vocabulary_and_umls(work, tmp_path):
    files = {
        "CONCEPT.csv": "concept_id\tconcept_name\tvocabulary_id\tconcept_code\tstandard_concept\n"
        '11\t"Chest\tICD10CM\tR07.9\t\n'
        "12\tChest pain\tSNOMED\t5\tS\n21\tGout\tSNOMED\t6\tS\n20\tGout\tMeSH\tD6\t\n",
        "CONCEPT_RELATIONSHIP.csv": "CONCEPT_ID_1,CONCEPT_ID_2,RELATIONSHIP_ID,INVALID_REASON\n"
        "11,12,Maps to,\n11,2,Maps to,D\n11,3,Is a,\n20,21,Maps to,\n",
        "MRCONSO.RRF": "C0018099|ENG|P|L|PF|S|Y|A||||MSH|MH|D6|Gout|0|N||\n"
        "C0018099|ENG|P|L|PF|S|Y|A||||SNOMEDCT_US|PT|6|Gout|0|N||\n",
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    out = export(work, "omop", tmp_path / "nlp.parquet", "--omop-vocabulary", tmp_path, "--umls", tmp_path, notes=True)
    table = pq.read_table(out).sort_by([("note_id", "ascending"), ("offset", "ascending")])
    columns = ["offset", "note_nlp_source_concept_id", "note_nlp_concept_id", "term_exists", "term_temporal"]
    assert [tuple(row.values()) for row in table.select(columns).to_pylist()] == [
        ("22", 21, 21, "Y", "past"),
        ("28", 0, 0, None, None),
        ("5", 11, 12, "N", None),
        ("22", 21, 21, "Y", "past"),
    ]
    assert table["snippet"].to_pylist() == [" ".join(TEXT.split())] * 3 + [None]

    plain = rows_of(export(work, "omop", tmp_path / "nlp.csv"))
    assert list(plain[0]) == table.column_names and len(table.column_names) == 14
    assert sorted(int(row["note_nlp_id"]) for row in plain) == sorted(set(table["note_nlp_id"].to_pylist()))


def test_brat_leaves_out_edited_and_failed_notes_and_replaces_only_on_request(work, tmp_path, capsys):
    documents = read_gold([export(work, "brat", tmp_path / "brat", notes=True)])
    assert [(d.note_id, [text_of(d.text, m.spans) for m in d.mentions]) for d in documents] == [
        ("1", list(FOUND)),
        ("2", []),
    ]
    assert "too long or failed 1 Left out: edited or not in --notes 1" in " ".join(capsys.readouterr().out.split())
    with pytest.raises(WeaknerError, match="--replace"):
        export(work, "semeval", tmp_path / "brat")
    export(work, "semeval", tmp_path / "brat", "--replace")
    assert {file.name[:5] for file in (tmp_path / "brat").iterdir()} == {"part-", "_SUCC", "_WEAK"}


def test_semeval_has_a_line_for_each_mention_and_reads_back_as_gold(work, tmp_path):
    assert export(work, "semeval", tmp_path / "run.pipe").read_text().splitlines() == [
        "1||Disease_Disorder||ICD10CM:R07.9||5||16",
        "1||Disease_Disorder||C0018099||22||26",
        "1||test||CUI-less||28||39",
        "3||Disease_Disorder||C0018099||22||26",
    ]
    for note_id in "13":
        (tmp_path / f"{note_id}.txt").write_bytes(TEXT.encode())
    documents = read_gold([tmp_path])
    assert [[text_of(d.text, m.spans) for m in d.mentions] for d in documents] == [list(FOUND), ["gout"]]


def test_conll_has_four_fields_on_every_line(work, tmp_path):
    out = export(work, "conll", tmp_path / "corpus.conll", "--label", "disorder", notes=True)
    assert {len(line.split(" ")) for line in out.read_text(encoding="utf-8").splitlines() if line} == {4}
    assert [[text_of(d.text, m.spans) for m in d.mentions] for d in read_gold([out])] == [["chest pain", "gout"], []]


def test_a_bad_set_up_writes_nothing(work, tmp_path):
    (tmp_path / "mine.txt").write_text("mine")
    with pytest.raises(WeaknerError, match="not a weakner export"):
        export(work, "mentions", tmp_path, "--replace")
    with pytest.raises(WeaknerError, match="--notes"):
        export(work, "brat", tmp_path / "brat")
    assert [file.name for file in tmp_path.iterdir()] == ["mine.txt"]
