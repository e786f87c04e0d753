"""CoNLL: a token on each line with its tag last, and a blank line after each sentence."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from weakner.formats.document import Document, GoldMention
from weakner.formats.files import plain_name, read_lines
from weakner.formats.standoff import Texts, malformed
from weakner.mention import Span

DOCUMENT_START = "-DOCSTART-"
LINE = re.compile(r"\s*(\S+)\s+(?:.*\s)?(?:O|([BIESLU])[-_](\S+))\s*")

Word = tuple[str, str | None, str | None]
"""A token, its tag's letter and its label."""


def read(path: Path, texts: Texts) -> Iterator[Document]:
    """The file's documents, in IOB1, IOB2, BIOES or BILOU. The text is the tokens, with a sentence on each line."""
    documents = list(_documents(path, texts.encoding))
    name = path.name[: len(plain_name(path).stem)]
    for number, sentences in enumerate(documents, 1):
        yield _document(name if len(documents) == 1 else f"{name}-{number}", sentences)


def _documents(path: Path, encoding: str) -> Iterator[list[list[Word]]]:
    documents: list[list[list[Word]]] = [[[]]]
    for number, line in enumerate(read_lines(path, encoding), 1):
        if line.startswith(DOCUMENT_START):
            documents.append([[]])
        elif not line.strip():
            documents[-1].append([])
        elif word := LINE.fullmatch(line):
            documents[-1][-1].append((word[1], word[2], word[3]))
        elif not line.startswith("#") and line.strip() != "O":
            raise malformed(path, number, "gout B-disorder")
    return ([sentence for sentence in document if sentence] for document in documents if any(document))


def _document(note_id: str, sentences: Sequence[Sequence[Word]]) -> Document:
    mentions: list[GoldMention] = []
    begin = 0
    for sentence in sentences:
        open_label = None
        for token, letter, label in sentence:
            end = begin + len(token)
            if label:
                continues = label == open_label and letter in ("I", "E", "L")
                first = mentions.pop().spans[0].begin if continues else begin
                mentions.append(GoldMention((Span(first, end),), label))
            open_label, begin = label if letter in ("B", "I") else None, end + 1
    text = "\n".join(" ".join(token for token, _, _ in sentence) for sentence in sentences)
    return Document(note_id, text, tuple(mentions))
