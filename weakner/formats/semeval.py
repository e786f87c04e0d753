"""SemEval-2014 Task 7: `report||Disease_Disorder||CUI||start||end`, with further pairs for further fragments."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote, unquote

from weakner.formats.document import Document, GoldMention
from weakner.formats.files import numbered_lines
from weakner.formats.standoff import Texts, malformed, note_name
from weakner.mention import Span

LINE = re.compile(r"([^|]+)\|\|([^|]+)\|\|([^|]*)((?:\|\|\d+\|\|\d+)+)\|*")
_NO_CONCEPT = "CUI-less"


def read(path: Path, texts: Texts) -> Iterator[Document]:
    """A document for each report that the file names. An empty file stands for the report of its own name."""
    mentions: dict[str, list[GoldMention]] = defaultdict(list)
    for number, line in numbered_lines(path, texts.encoding):
        if not (fields := LINE.fullmatch(line)):
            raise malformed(path, number, "report.txt||Disease_Disorder||C0018099||10||14")
        offsets = [int(offset) for offset in fields[4].split("||")[1:]]
        spans = tuple(sorted(map(Span, offsets[::2], offsets[1::2])))
        ids = () if fields[3].lower() in ("", _NO_CONCEPT.lower()) else (unquote(fields[3]),)
        mentions[unquote(fields[1])].append(GoldMention(spans, fields[2], ids))
    for report in mentions or [path.name.partition(".pipe")[0]]:
        yield Document(note_name(report), texts.read(report, path), tuple(mentions.get(report, ())))


def lines(note_id: str, mentions: tuple[GoldMention, ...]) -> Iterator[str]:
    """A line for each mention."""
    for mention in mentions:
        label = "Disease_Disorder" if mention.label == "disorder" else mention.label
        fields = map(_field, (note_id, label, next(iter(mention.concept_ids), _NO_CONCEPT)))
        yield "||".join([*fields, *(str(offset) for span in mention.spans for offset in span)])


def _field(text: str) -> str:
    return re.sub(r"[|%\r\n]", lambda character: quote(character[0]), text)
