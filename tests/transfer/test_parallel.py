import gzip

import pytest

from weakner.errors import WeaknerError
from weakner.transfer.parallel import read_parallel

PAIRS = [('She has "fever".', "Ha la febbre."), ("The cough was worse with the cold", "La tosse è peggiorata")]
PLAIN = "".join(f"{source}\t{target}\n" for source, target in PAIRS)


def read(path, **options):
    pairs, one_sided = read_parallel([str(path)], "it", **options)
    return [(pair.source, pair.target) for pair in pairs], one_sided


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN * 2,
        "\ufeffEnglish\tItalian\r\n\r\n" + PLAIN.replace("\n", " \t\r\n"),
        PLAIN.replace('She has "fever".', '"She has ""fever""."'),
        "it\ten\n" + "".join(f"{target}\t{source}\n" for source, target in PAIRS),
        "id\tit\tde\ten\n" + "".join(f"7\t{target}\t\t{source}\n" for source, target in PAIRS),
    ],
)
def test_files_as_people_save_them(tmp_path, content):
    (tmp_path / "pairs.tsv.gz").write_bytes(gzip.compress(content.encode()))
    assert read(tmp_path) == (PAIRS, 0)


def test_lines_with_one_side_are_counted(tmp_path):
    (tmp_path / "pairs.tsv").write_text(f"My corpus\n{PLAIN}\tSolo italiano\n", "cp1252")
    assert read(tmp_path, encoding="cp1252") == (PAIRS, 2)
    with pytest.raises(WeaknerError, match="--parallel-encoding"):
        read(tmp_path)


def test_a_file_for_each_language(tmp_path):
    for side, lines in zip(("en", "it"), zip(*PAIRS, strict=True), strict=True):
        (tmp_path / f"corpus.{side}").write_text("\n".join(lines))
    assert read(tmp_path) == (PAIRS, 0)
    with pytest.raises(WeaknerError, match="one side of a corpus"):
        read(tmp_path / "corpus.it")
    (tmp_path / "corpus.it").write_text("Una riga\n")
    with pytest.raises(WeaknerError, match="has 2 lines"):
        read(tmp_path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (PLAIN.replace("\t", ";"), "tab-separated"),
        (f'{PLAIN}"High\nfever"\tfebbre alta\n', "line 3, has a line break"),
        (f"{PLAIN}1\tfever\tfebbre\n", "line 3, has more than 2 cells"),
        (f"en\tit\n{PLAIN}high\tfever\tfebbre\n", "line 4, has more than 2 cells"),
        (f"English\tGerman\n{PLAIN}", "no column for --language it"),
        ("".join(f"{target}\t{source}\n" for source, target in PAIRS), "English on the second side"),
    ],
)
def test_a_wrong_file_is_named_and_not_quoted(tmp_path, content, cause):
    (tmp_path / "pairs.tsv").write_text(content)
    with pytest.raises(WeaknerError, match=cause) as raised:
        read(tmp_path)
    assert "febbre" not in str(raised.value)
