"""i2b2 2010 concepts (.con) and assertions (.ast): `c="chest pain" 12:3 12:4||t="problem"||a="absent"`.

Lines count from 1 and words from 0, and the last word is included.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from weakner.formats.document import Document, GoldMention
from weakner.formats.files import numbered_lines
from weakner.formats.standoff import Texts, malformed, misplaced, quotes
from weakner.mention import Span

_LINE = re.compile(r'c="(.*)" (\d+):(\d+) (\d+):(\d+)\|\|t="([^"]+)"(?:\|\|a="([^"]*)")?')


def read(path: Path, texts: Texts) -> Iterator[Document]:
    """The one document of a .con or .ast file."""
    text = texts.read(f"{path.stem}.txt", path)
    words = _words(text)
    mentions = []
    for number, line in numbered_lines(path, texts.encoding):
        if not (fields := _LINE.fullmatch(line)):
            raise malformed(path, number, 'c="chest pain" 12:3 12:4||t="problem"')
        first, last = words.get((int(fields[2]), int(fields[3]))), words.get((int(fields[4]), int(fields[5])))
        if not (first and last and quotes(text, [(first.begin, last.end)], fields[1])):
            raise misplaced(path, number)
        mentions.append(GoldMention((Span(first.begin, last.end),), fields[6], **_assertion(fields[7])))
    yield Document(path.stem, text, tuple(mentions))


def _words(text: str) -> dict[tuple[int, int], Span]:
    return {
        (line_number, word_number): Span(line.start() + word.start(), line.start() + word.end())
        for line_number, line in enumerate(re.finditer(r"[^\r\n]*(?:\r\n?|\n|$)", text), 1)
        for word_number, word in enumerate(re.finditer(r"\S+", line[0]))
    }


def _assertion(value: str | None) -> dict[str, Any]:
    if value is None:
        return {}
    return {
        "negated": value == "absent",
        "uncertain": value in ("possible", "hypothetical"),
        "family": value == "associated_with_someone_else",
    }
