"""What is written in a format is what is read from it."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

from weakner.formats import brat, conll_writer, jsonl, semeval
from weakner.formats.document import Document, GoldMention, text_of
from weakner.formats.gold import read_gold
from weakner.mention import Span
from weakner.text.engine import Engine

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)
WORDS = ["pain", "O", "Sjo\u0308gren’s", "😀", "n/v", "#", "a||b", '"x"', "3.5", "T1", "(", "é."]
GAPS = [" ", "  ", "\t", "\n", "\r\n", "\n\n", "\u00a0", "\u2028", "\f"]


@st.composite
def documents(draw, discontinuous=True, gaps=tuple(GAPS)):
    """Mentions cover whole words and never overlap."""
    text, words = "", []
    for word, gap in draw(st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(gaps)), min_size=1, max_size=20)):
        words.append(Span(len(text), len(text) + len(word)))
        text += word + gap
    mentions = []
    while words:
        size = draw(st.integers(1, 3))
        group, words = words[:size], words[size:]
        split = discontinuous and len(group) == 3 and draw(st.booleans())
        spans = (group[0], group[2]) if split else (Span(group[0].begin, group[-1].end),)
        if label := draw(st.sampled_from([None, "disorder", "test"])):
            ids = draw(st.sampled_from([(), ("C0018099",), ("MESH:D1",), ("our id|7%",)]))
            mentions.append(GoldMention(spans, label, ids, negated=draw(st.sampled_from([None, True]))))
    return Document(draw(st.sampled_from(["7", "note.1", "é 1"])), text, tuple(mentions))


def read_back(files=(), write=None):
    with TemporaryDirectory() as folder:
        for name, content in dict(files).items():
            Path(folder, name).write_bytes(content.encode())
        if write:
            write(Path(folder))
        (document,) = read_gold([folder])
    return document


def plain(document, *fields):
    """With only spans, labels and these fields."""
    kept = (GoldMention(m.spans, m.label, **{name: getattr(m, name) for name in fields}) for m in document.mentions)
    return replace(document, mentions=tuple(kept))


@seeded
@given(documents())
def test_json_lines(document):
    assert read_back({"a.jsonl": jsonl.write(document)}) == document


@seeded
@given(documents(), st.sampled_from(["7", "../up", ".hidden", "_a/b%20", "é 1", "a.txt"]))
def test_brat(document, note_id):
    document = replace(document, note_id=note_id)
    assert read_back(write=lambda folder: brat.write(document, folder)) == document


@seeded
@given(documents())
def test_semeval(document):
    lines = "\n".join(semeval.lines(document.note_id, document.mentions))
    files = {f"{document.note_id}.pipe": lines, f"{document.note_id}.txt": document.text}
    assert read_back(files) == plain(document, "concept_ids")


@cache
def engine():
    return Engine("en")


@seeded
@given(documents(discontinuous=False))
def test_conll(document):
    def without_spaces(document):
        mentions = [("".join(text_of(document.text, m.spans).split()), m.label) for m in document.mentions]
        return "".join(document.text.split()), mentions

    lines = list(conll_writer.lines(document, engine()))
    assert all(len(line.split(" ")) == len(line.split()) == 4 for line in lines if line)
    assert without_spaces(read_back({"a.conll": "\n".join(lines)})) == without_spaces(document)


def test_conll_cuts_tokens_at_mentions_and_keeps_the_longer_of_two():
    mentions = (GoldMention((Span(4, 8),), "short"), GoldMention((Span(4, 13),), "long one"))
    lines = conll_writer.lines(Document("1", "postback pain \x01", mentions), engine())
    assert [(line.split()[0], line.split()[3]) for line in lines if line][1:] == [
        ("post", "O"),
        ("back", "B-long_one"),
        ("pain", "I-long_one"),
    ]


@seeded
@given(documents(discontinuous=False, gaps=(" ", "  ", "\u00a0")))
def test_pubtator(document):
    document = plain(replace(document, note_id="7", text=f"{document.text} end"))
    lines = [f"7|t|{document.text[:-4]}", "7|a|end"]
    lines += [
        f"7\t{m.spans[0].begin}\t{m.spans[0].end}\t{text_of(document.text, m.spans)}\t{m.label}"
        for m in document.mentions
    ]
    assert read_back({"a.txt": "\n".join(lines)}) == document


@seeded
@given(documents(discontinuous=False, gaps=(" ", "  ", "\n", "\r\n", "\n\n")))
def test_i2b2(document):
    def place(offset):
        lines = document.text[: offset + 1].split("\n")
        return f"{len(lines)}:{len(lines[-1].split()) - 1}"

    lines = [
        f'c="{" ".join(text_of(document.text, m.spans).lower().split())}" '
        f'{place(m.spans[0].begin)} {place(m.spans[0].end - 1)}||t="{m.label}"'
        for m in document.mentions
    ]
    files = {f"{document.note_id}.con": "\n".join(lines), f"{document.note_id}.txt": document.text}
    assert read_back(files) == plain(document)
