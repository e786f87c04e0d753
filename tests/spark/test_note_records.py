import pytest

from weakner import WeaknerError
from weakner.config.notes import NoteSettings
from weakner.spark.note_csv import csv_records
from weakner.spark.note_json import json_records
from weakner.spark.note_text import UNDECODABLE, as_utf8, decode_lines

CLEAN = 'note_id,text\n1,"Sjögren, ""mild""\nsince May"\n2,上 gout\n'
RECORDS = [["1", None, None, 'Sjögren, "mild"\nsince May'], ["2", None, None, "上 gout"]]


def parse(parser, content, encoding="utf-8", **options):
    raw = content if isinstance(content, bytes) else content.encode(encoding)
    raw_lines = raw.removesuffix(b"\n").split(b"\n")  # as Spark's text reader cuts them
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


def test_a_patient_is_the_same_in_a_column_with_gaps():
    content = "note_id,person_id,text\n1,7,a\n2,7.0,a\n3,NULL,a\n4,,a\n5,v1.0,a\n"
    assert [record[1] for record in parse(csv_records, content)] == ["7", "7", None, None, "v1.0"]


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


@pytest.mark.parametrize(
    "rows",
    [
        "1,Seen today.\nMr Zebulon has gout, and fever",
        "1,Seen today.\nZebulon, as before",
        "1234567,Seen with:\n\nZebulon,Ann",
        "n1,Seen with:\nZebulon,Ann",
        "first,Seen today.\nZebulon, as before",
        "1,Seen today.\n2019, when Zebulon had gout",
    ],
)
@pytest.mark.parametrize("delimiter", ",;\t")
def test_an_unquoted_note_that_runs_on_is_refused_and_not_quoted(rows, delimiter):
    with pytest.raises(WeaknerError, match=r"line [34]: .* a note that ran on") as raised:
        parse(csv_records, f"note_id,text\n{rows}\n".replace(",", delimiter))
    assert "Zebulon" not in str(raised.value)


@pytest.mark.parametrize(
    "rows",
    [
        "9,a\n10,b\nA-11,c\n12, indented",
        "1f3a,a\nbeef,b",
        "ward a,a\nb,b\nward c,c",
        "1, a\n200, b",
        '1,"a"\nsecond note,b',
        '1,a\nsecond,"b"',
    ],
)
def test_odd_ids_alone_are_no_note_that_runs_on(rows):
    ids = [row.partition(",")[0] for row in rows.splitlines()]
    assert [record[0] for record in parse(csv_records, f"note_id,text\n{rows}\n")] == ids


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize(
    ("parser", "content"), [(csv_records, CLEAN), (csv_records, "\n" + CLEAN), (json_records, '{"note_id": 1}')]
)
def test_wide_characters_never_pass_for_utf8(parser, content, encoding):
    with pytest.raises(WeaknerError, match=r"not valid utf-8 text.*--encoding"):
        parse(parser, content.encode(encoding))
    assert as_utf8(content.encode(encoding).decode("latin-1")).startswith(UNDECODABLE)


def test_padding_and_a_stray_nul_are_no_wide_characters():
    assert as_utf8("\0Has\0gout.\0\0\0") == b"\0Has\0gout.\0\0\0"


@pytest.mark.parametrize(("encoding", "bad"), [("utf-8", b"\xf6"), ("cp1252", b"\x81"), ("utf-16-le", b"\0\xd8")])
def test_bad_bytes_spoil_their_own_record_alone(encoding, bad):
    content = bad.join(part.encode(encoding) for part in ("note_id,text\n1,Sj", "gren\n2,Sjögren\n"))
    first, second = (as_utf8(record[-1]) for record in parse(csv_records, content, encoding))
    assert (first[:1], second) == (UNDECODABLE, "Sjögren".encode())


def test_a_header_that_does_not_decode_names_the_encoding():
    with pytest.raises(WeaknerError, match="--encoding"):
        parse(csv_records, "note_id,résumé\n1,gout\n".encode("cp1252"), text_column="résumé")
