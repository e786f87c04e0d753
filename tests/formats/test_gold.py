import gzip
import json

import pytest

from weakner import WeaknerError
from weakner.formats.document import text_of
from weakner.formats.gold import read_gold

NOTE = "Seen today .\nNo chest  pain or gout .\n"
JSON_LINE = json.dumps({"note_id": 7, "text": NOTE, "mentions": [{"begin": 16, "end": 27, "label": "Problem"}]})
FORMATS = {
    "jsonl": {"a.jsonl": f"{JSON_LINE}\n\n"},
    "brat": {
        "a.txt": NOTE,
        "a.ann": "T1\tProblem 16 27\tchest  pain\nE1\tProblem:T1\n*\tSame T1 T1\n#1\tNotes T1\tok\n",
    },
    "pubtator": {
        "a.txt": "7|t|Seen today .\n7|a|No chest  pain.\n7\t16\t27\tchest  pain\tProblem\t-1\n7\tCID\tD1\tD2\n"
    },
    "conll": {"a.txt": "-DOCSTART- -X- O O\n\nNo DT O\nchest NN B-problem\npain NN I-problem\n"},
    "i2b2": {"txt/a.txt": NOTE, "concept/a.con": 'c="chest pain" 2:1 2:2||t="problem"\n'},
}


@pytest.fixture
def read(tmp_path):
    def save_and_read(files, *arguments):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_gold([tmp_path], *arguments)

    return save_and_read


def found(documents):
    return [(" ".join(text_of(d.text, m.spans).split()), m.label) for d in documents for m in d.mentions]


@pytest.mark.parametrize("files", FORMATS.values(), ids=FORMATS)
@pytest.mark.parametrize("saving", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["clean", "windows"])
def test_each_format_gives_the_same_mention(read, files, saving):
    documents = read({name: saving(content) for name, content in files.items()} | {"README.txt": "I said O"})
    assert found(documents) == [("chest pain", "problem")]


def test_padding_after_a_pubtator_title_does_not_move_its_mentions(read):
    assert found(read({"a.txt": FORMATS["pubtator"]["a.txt"].replace("\n", "  \n")})) == [("chest pain", "problem")]


def test_gzip_and_other_encodings(read):
    files = {"a.jsonl.gz": gzip.compress(JSON_LINE.replace("Seen", "Séen").encode("cp1252"))}
    with pytest.raises(WeaknerError, match="--gold-encoding"):
        read(files)
    assert read(files, "cp1252")[0].text.startswith("Séen")


def test_published_labels_become_classes_unless_renamed(read):
    files = {"a.txt": "1|t|Gout and rash\n1\t0\t4\tGout\tSpecificDisease\tD006073|OMIM:1\n1\t9\t13\trash\tDisease\t-\n"}
    assert [(m.label, m.concept_ids) for m in read(files)[0].mentions] == [
        ("disorder", ("MESH:D006073", "OMIM:1")),
        ("disorder", ()),
    ]
    assert found(read(files, "utf-8", ["Disease=problem"])) == [("Gout", "disorder"), ("rash", "problem")]


def test_semeval_reports_in_another_folder_with_and_without_mentions(read):
    documents = read(
        {
            "reports/a.text": "Left atrium is dilated.",
            "reports/b.text": "Well.",
            "gold/a.pipe.txt": "a.text||Disease_Disorder||C0344720||0||11||15||22\n"
            "a.text||Disease_Disorder||CUI-less||15||22",
            "gold/b.pipe": "",
        }
    )
    assert found(documents) == [("Left atrium dilated", "disorder"), ("dilated", "disorder")]
    assert [(d.note_id, [m.concept_ids for m in d.mentions]) for d in documents] == [
        ("a", [("C0344720",), ()]),
        ("b", []),
    ]


def test_i2b2_assertions_join_their_concepts(read):
    concepts = 'c="chest pain" 2:1 2:2||t="problem"\nc="seen" 1:0 1:0||t="test"'
    (document,) = read({"a.txt": NOTE, "a.con": concepts, "a.ast": 'c="chest pain" 2:1 2:2||t="problem"||a="absent"'})
    assert [(mention.label, mention.negated) for mention in document.mentions] == [("problem", True), ("test", None)]


@pytest.mark.parametrize("tags", ["I-x I-x B-x O I-y", "B-x I-x B-x O B-y", "B-x E-x S-x O S-y", "B-x L-x U-x O U-y"])
def test_conll_tagging_schemes(read, tags):
    lines = [f"{token}\t{tag}" for token, tag in zip("ab#de", tags.split(), strict=True)]
    assert found(read({"a.bio": "\n".join(lines)})) == [("a b", "x"), ("#", "x"), ("e", "y")]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.jsonl": JSON_LINE[:-9]}, "line 1, is not one JSON object"),
        ({"a.jsonl": JSON_LINE.replace("mentions", "entities")}, "line 1: mentions: Field required"),
        ({"a.jsonl": JSON_LINE.replace("27", "99")}, r"note 7 has 38 characters and a mention at \[\[16, 99\]\]"),
        ({"a.jsonl": "[1]"}, "expected an object"),
        ({"a.ann": "T1\tProblem 16 27\tchest  pain"}, r"needs the note a\.txt"),
        ({"a.txt": NOTE, "a.ann": "T1\tProblem 14 25\tchest  pain"}, "line 1: the note has other words"),
        ({"a.txt": NOTE, "a.ann": "chest pain"}, "line 1: expected"),
        ({"a.txt": NOTE, "a.con": 'c="chest pain" 2:2 2:3||t="problem"'}, "other words"),
        ({"a.txt": NOTE, "a.con": 'c="chest pain" 9:2 9:3||t="problem"'}, "other words"),
        ({"a.txt": NOTE, "a.pipe": "a||Disease_Disorder||C1||16"}, "line 1: expected"),
        ({"a.conll": "No O\nchest\n"}, "line 2: expected"),
        ({"a.txt": NOTE}, "no annotated notes"),
    ],
)
def test_bad_gold_is_refused_without_quoting_the_note(read, files, cause):
    with pytest.raises(WeaknerError, match=cause) as refusal:
        read(files)
    assert "chest" not in str(refusal.value)
