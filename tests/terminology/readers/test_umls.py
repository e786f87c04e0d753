import gzip
import zipfile

import pytest

from weakner import WeaknerError
from weakner.terminology.readers import umls_files


def name(cui, term, lat="ENG", status="P", sab="MSH", suppress="N"):
    return f"{cui}|{lat}|{status}|L1|PF|S1|Y|A1||||{sab}|MH|D1|{term}|0|{suppress}||\n"


NAMES = "".join(
    [
        name("C1", "Sjögren syndrome"),
        name("C1", '"Sicca" syndrome', status="S", sab="NCI"),
        name("C1", "Sindrome secca", lat="ITA"),
        name("C1", "[D]Dryness", suppress="O"),
        name("C2", "NA"),
        name("C3", "untyped"),
        name("C3", "also untyped"),
    ]
).encode()
TYPES = b"C1|T047|B2|Disease or Syndrome|AT1||\nC2|T196|A1|Element|AT2||\nC2|T123|A1|Active|AT3||"
ROWS = [
    ("C1", "Sjögren syndrome", "T047", True, "MSH"),
    ("C1", '"Sicca" syndrome', "T047", False, "NCI"),
    ("C2", "NA", "T196", True, "MSH"),
    ("C2", "NA", "T123", True, "MSH"),
]


@pytest.fixture
def parts(saved):
    """Cut in the middle of a character, and then of a row."""
    saved("MRSTY.RRF.gz", gzip.compress(TYPES))
    cut = NAMES.index("ö".encode()) + 1
    pieces = {"aa": NAMES[:cut], "ab": NAMES[cut:200], "ac": NAMES[200:]}
    return [saved(f"MRCONSO.RRF.{part}.gz", gzip.compress(piece)) for part, piece in pieces.items()]


def test_a_release_folder_with_its_other_files(read, saved, tmp_path):
    saved("2025AA/META/MRCONSO.RRF", NAMES)
    saved("2025AA/META/MRSTY.RRF", TYPES)
    for other in ("META/MRDEF.RRF", "META/CHANGE/MERGEDCUI.RRF", "META/notes.txt", "LEX/DOCS/words.txt", "NET/SRDEF"):
        saved(f"2025AA/{other}", "other|")
    rows, skipped = read(tmp_path, tmp_path / "2025AA/META/MRSTY.RRF")
    assert rows == ROWS
    assert skipped == {
        "UMLS names in other languages": 1,
        "suppressed UMLS names": 1,
        "concepts with no semantic type": 1,
    }


@pytest.mark.parametrize("block_bytes", [7, 1 << 20])
def test_rows_cut_between_gzip_parts_are_rejoined(read, parts, tmp_path, monkeypatch, block_bytes):
    monkeypatch.setattr(umls_files, "_BLOCK_BYTES", block_bytes)
    assert read(tmp_path)[0] == read(parts[1])[0] == ROWS


@pytest.mark.parametrize(
    ("missing", "cause"), [(2, r"RRF\.ab\.gz .*part that follows it is missing"), (1, r"RRF\.ab\.gz is missing")]
)
def test_a_missing_part_is_named(read, parts, tmp_path, missing, cause):
    parts[missing].unlink()
    with pytest.raises(WeaknerError, match=cause):
        read(tmp_path)


def test_a_zip_of_parts(read, parts, tmp_path):
    files = list(tmp_path.iterdir())
    with zipfile.ZipFile(tmp_path / "umls.zip", "w") as archive:
        for file in files:
            archive.write(file, f"2025AA/META/{file.name}")
    assert read(tmp_path / "umls.zip")[0] == ROWS


def test_languages_and_vocabularies_filter(read, parts, tmp_path):
    assert [row[1] for row in read(tmp_path, language="it")[0]] == ["Sindrome secca"]
    assert len(read(tmp_path, umls_languages=("ita", "en"))[0]) == len(ROWS) + 1
    assert read(tmp_path, umls_sources="nci")[0] == [ROWS[1]]
    with pytest.raises(WeaknerError, match="no ENG names from SNOMED"):
        read(tmp_path, umls_sources=("MSH", "SNOMED"))
    with pytest.raises(WeaknerError, match="7 UMLS names in other languages"):
        read(tmp_path, language="fr")


def test_names_without_their_types_are_refused(read, saved):
    with pytest.raises(WeaknerError, match=r"without MRSTY\.RRF"):
        read(saved("MRCONSO.RRF", NAMES))
