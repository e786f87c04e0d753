import pytest

from weakner import WeaknerError
from weakner.config.notes import NoteSettings
from weakner.spark.note_records import csv_records, decode_lines, json_records

CLEAN = 'note_id,text\n1,"Sjögren, ""mild""\nsince May"\n2,上 gout\n'
RECORDS = [["1", None, None, 'Sjögren, "mild"\nsince May'], ["2", None, None, "上 gout"]]


def parse(parser, content, encoding="utf-8", **options):
    raw_lines = content.encode(encoding).removesuffix(b"\n").split(b"\n")  # as Spark's text reader cuts them
    return list(parser(decode_lines(raw_lines, encoding, "f"), NoteSettings(**options), "f"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "utf-16-le"])
@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.rstrip(),
        'Notes export\r\n\r\n" Note ID ";TEXT;\r\n1;"Sjögren, ""mild""\nsince May";\r\n;;\r\n2;上 gout\r\n',
        'text\tnote_id\r"Sjögren, ""mild""\nsince May"\t 1\rtext\tnote_id\r上 gout\t2\r',
    ],
)
def test_csv_as_people_save_it(content, encoding):
    assert parse(csv_records, content, encoding) == RECORDS


def test_json_lines_may_leave_out_a_null_text_and_hold_unicode_line_separators():
    content = '{"NOTE_ID": 1, "text": "a\u2028b"}\r\n\r\n{"NOTE_ID": 2}'
    assert parse(json_records, content) == [[1, None, None, "a\u2028b"], [2, None, None, None]]


@pytest.mark.parametrize(
    ("parser", "content", "message"),
    [
        (csv_records, "note_id,text\n1,Zebulon, has gout\n", "line 2: 3 fields where the header has 2"),
        (csv_records, "note_id,text\n1,Mr\nZebulon\n", "line 3: 1 fields"),
        (csv_records, 'note_id,text\n1,"Zebulon\n2,gout\n', "unexpected end of data"),
        (csv_records, "1,Zebulon\n", "no column note_id"),
        (csv_records, "note_id,text,Text\n1,Zebulon,b\n", "more than one column named text"),
        (json_records, '{"note_id": 1, "text": "a"}\n{"note_id": 2, "text": "Zebulon', "line 2, is not a whole JSON"),
        (json_records, '[{"note_id": 1, "text": "Zebulon"}]', "one note on each line"),
        (json_records, '{"note_id": 1, "text": ["Zebulon"]}', "must be a string"),
    ],
)
def test_a_broken_record_is_located_and_not_quoted(parser, content, message):
    with pytest.raises(WeaknerError, match=message) as raised:
        parse(parser, content)
    assert "Zebulon" not in str(raised.value)


def test_a_file_with_another_name_for_the_text_is_not_read_as_empty_notes():
    with pytest.raises(WeaknerError, match="no column text"):
        list(json_records(['{"note_id": 1, "body": "a"}'], NoteSettings(), "f", usual_keys=["note_id", "text"]))


def test_a_column_named_by_an_option_must_exist():
    with pytest.raises(WeaknerError, match=r"no column mrn.*--person-column"):
        parse(csv_records, CLEAN, person_column="mrn")


def test_json_lines_may_use_both_names_for_the_text():
    content = '{"note_id": 1, "text": "gout"}\n{"note_id": 2, "note_text": "rash"}\n'
    assert [record[-1] for record in parse(json_records, content)] == ["gout", "rash"]


def test_an_unquoted_note_that_runs_on_is_refused_and_not_quoted():
    with pytest.raises(WeaknerError, match="line 3: several words") as raised:
        parse(csv_records, "note_id,text\n1,Seen today.\nThe patient has gout, and fever\n")
    assert "gout" not in str(raised.value)
