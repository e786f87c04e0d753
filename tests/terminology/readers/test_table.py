import gzip
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import yaml

from weakner import WeaknerError
from weakner.terminology.readers import read_term_list

CLEAN = 'term,class\n"pain, chest",problem\nSjögren,disorder\nNA,test\n'
TERMS = {("pain, chest", "problem"), ("Sjögren", "disorder"), ("NA", "test")}


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.rstrip(),
        CLEAN.replace(" ", "\u00a0").replace("test", "test.").replace("ren", "ren\0"),
        "Term;CLASS\npain, chest;Problem\nSjögren;DISORDER\nNA;Test\n",
        'term\tclass\n"pain, chest"\tproblem\nSjögren\tdisorder\nNA\ttest\n',
        'Our terms,\n\n,\n"Term" , "Class"\n"pain, chest",problem\n,\n  \n Sjögren , disorder\nNA,test,,\n',
        "sep=;\nclass;note;term\nproblem;;pain, chest\ndisorder;dry eyes;Sjögren\ntest;;NA\n",
        "term;class;note\npain, chest;problem\nSjögren;disorder;x\nterm;class;note\nNA;test\n# a; b; c; d\n",
    ],
)
def test_a_spreadsheet_gives_the_same_terms_however_it_is_saved(read, saved, content):
    rows, skipped = read(saved("site.csv", content))
    assert sorted(rows) == sorted((None, term, kind, True, "site") for term, kind in TERMS)
    assert skipped == {}


def test_a_full_table_is_unquoted_and_may_be_gzipped(read, saved):
    content = (
        "concept_id\tterm\tsemantic_type\tpreferred\tsource\n"
        'X:1\t"Drop" attack\tT184\t0\tx\nX:1\t5" gauze\tt074|T073\t1\tx\nX:2\tnull\tDisease or Syndrome\t1\t\n'
    )
    assert read(saved("all.tsv.gz", gzip.compress(content.encode())))[0] == [
        ("X:1", '"Drop" attack', "T184", False, "x"),
        ("X:1", '5" gauze', "T074", True, "x"),
        ("X:1", '5" gauze', "T073", True, "x"),
        ("X:2", "null", "T047", True, "all"),
    ]


def test_short_rows_keep_their_place_and_a_synonym_column_is_read(read, saved):
    content = "Title\n\nid,name,class,synonym\n1,a,test,A\n\n2,b,test\n2,c,test,\n\n\n3,d,test\n3,e,test,\n"
    rows, _ = read(saved("site.csv", content))
    assert [(row[1], row[3]) for row in rows] == list(
        zip("abcdeA", [True, True, False, True, False, False], strict=True)
    )


def test_named_columns_and_first_terms_as_names(read, saved):
    path = saved("a.csv", "Nr,Voce,Tipo\n007,gotta,disorder\n007,podagra,disorder\n8,,disorder\n9,ansia,\n")
    rows, skipped = read(path, term_column="voce", class_column="tipo", concept_column="Nr")
    assert rows == [("007", "gotta", "disorder", True, "a"), ("007", "podagra", "disorder", False, "a")]
    assert skipped == {"rows with no term": 1, "terms with no class or semantic type": 1}


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_is_reported_until_it_is_named(read, saved, encoding):
    path = saved("site.csv", CLEAN.encode(encoding))
    with pytest.raises(WeaknerError, match="--terminology-encoding"):
        read(path)
    assert {row[1:3] for row in read(path, terminology_encoding=encoding)[0]} == TERMS


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "gout,disorder\n", "no header row"),
        ("a.csv", "", "no header row"),
        ("a.csv", "term,class\n", "no rows|no terms"),
        ("a.csv", "term,class\ngout,\n", "1 terms with no class"),
        ("a.csv", "term,class\ngout,disorder\npain, chest,problem\n", "row 3, has 3 cells"),
        ("a.csv", 'term,class\n"gout,disorder\nrash,problem\nacne,disorder\n', "quotation mark"),
        ("a.csv", 'term,class,note\ngout,disorder,"old\nrash,problem,\nacne,disorder,\n', "quotation mark"),
        ("a.csv", "term,class,Term\na,b,c\n", "more than one column"),
        ("a.csv", b"term,class\n" + b"gout,disorder\n" * 5000 + b"caf\xe9,food\n", "--terminology-encoding"),
        ("a.csv", b"term,class,note\n" + b"gout,disorder,\n" * 5000 + b"caf\xe9,food\n", "--terminology-encoding"),
        ("a.csv.gz", gzip.compress(("term,class\n" + "gout,disorder\n" * 5000).encode())[:-12], "cut short"),
        ("a.tsv", 'term\tclass\n"chest\npain"\tproblem\n', "line break"),
        ("a.xlsx", b"PK", "Save it as CSV"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_bad_table_is_refused_with_its_cause(read, saved, name, content, cause):
    with pytest.raises(WeaknerError, match=cause):
        read(saved(name, content))


def test_folders_and_globs_read_each_table_once(read, saved, tmp_path):
    saved("a.csv", "term,class\ngout,disorder\n")
    saved("more [2]/b.tsv", "term\tclass\nrash\tproblem\n")
    for name in ("README.txt", ".~lock.a.csv", "logo.png"):
        saved(name, "?")
    rows, skipped = read(tmp_path, tmp_path / "*.csv", tmp_path / "more [2]")
    assert [row[1] for row in rows] == ["gout", "rash"]
    assert skipped == {"files in no known format": 1}
    with pytest.raises(WeaknerError, match="No terminology file"):
        read(tmp_path / "*.obo")


def test_the_italian_lists_merge_under_their_layouts(read, saved, tmp_path):
    saved(
        "Lista_farmaci_equivalenti.csv",
        "Principio attivo;ATC;Farmaco;Prezzo\r\nRamipril;C09AA05;MARCA;2 €\r\n".encode("cp1252"),
    )
    saved(
        "ICD9CM.csv",
        'version,code,description\n"",00.7,Procedure sull???anca\n"",88.72,Ecocardiografia\n'
        '"",145,Tumori della cavit?? orale\n"",780.6,Febbre\n"",E880,Caduta\n',
    )
    config = yaml.safe_load((Path(__file__).parents[3] / "conf" / "italian.yaml").read_bytes())
    rows, skipped = read(tmp_path, terminology_layouts=config["terminology_layouts"])
    assert rows == [
        ("ICD9PROC:00.7", "Procedure sull'anca", "T061", True, "icd9cm"),
        ("ICD9PROC:88.72", "Ecocardiografia", "T060", True, "icd9cm"),
        ("ICD9CM:145", "Tumori della cavità orale", "T191", True, "icd9cm"),
        ("ICD9CM:780.6", "Febbre", "T184", True, "icd9cm"),
        ("ATC:C09AA05", "Ramipril", "T121", True, "aifa"),
        ("ATC:C09AA05", "MARCA", "T121", False, "aifa"),
    ]
    assert skipped == {"terms with no class or semantic type": 1}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("code;term\n3;Salmonellosi\n11.3;Tubercolosi\n", "code 3, which lacks its leading zeros"),
        ("code;term\n11,3;Tubercolosi\n", "code 11,3"),
        ("code;term\n0112;Biopsia\n", "code 0112"),
        ("codice;term\n780.6;Febbre\n", "no ids in a column 'code'"),
    ],
)
def test_icd9_codes_that_would_get_a_wrong_chapter_are_refused(read, saved, content, cause):
    with pytest.raises(WeaknerError, match=cause):
        read(saved("list.csv", content), terminology_layouts=["{coding: icd9cm}"])


def test_a_layout_on_the_command_line_types_a_plain_list(read, saved):
    path = saved("drugs.txt", "term\naspirin\nsodium chloride, hypertonic\n")
    rows, _ = read(path, terminology_layouts=["{files: drugs.*, semantic_type: Chemical}"])
    assert [row[1:3] for row in rows] == [("aspirin", "chemical"), ("sodium chloride, hypertonic", "chemical")]


def test_parquet_with_numbers_and_lists_but_not_a_delta_tables_files(read, tmp_path):
    (folder := tmp_path / "ours.parquet").mkdir()
    pq.write_table(pa.table({"ID": [7], "Term": ["gout "], "tui": [["T047", "T184"]]}), folder / "part-0.parquet")
    assert read(folder)[0] == [("7", "gout", "T047", True, "ours"), ("7", "gout", "T184", True, "ours")]
    (folder / "_delta_log").mkdir()
    with pytest.raises(WeaknerError, match="Delta"):
        read(tmp_path)


def test_a_term_list_has_a_term_on_each_line(saved):
    path = saved("block.txt", '\ufeff# too common\r\nmass\r\n\r\n  "pain, chest",\r\ncold;;')
    assert read_term_list(path) == ["mass", "pain, chest", "cold"]
