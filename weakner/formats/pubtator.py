"""PubTator: a title line, an abstract line, then a tab-separated line for each mention."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from weakner.formats.document import Document, GoldMention
from weakner.formats.files import numbered_lines
from weakner.formats.standoff import Texts, malformed, misplaced, quotes
from weakner.mention import Span

PASSAGE = re.compile(r"([^|\s]+)\|([ta])\|(.*)")
LABELS = dict.fromkeys(("specificdisease", "diseaseclass", "compositemention", "modifier"), "disorder")
"""NCBI-disease's four kinds of disease mention."""

_MENTION = re.compile(r"(\S+)\t(\d+)\t(\d+)\t([^\t]*)\t([^\t]+)\t?([^\t]*).*")
_RELATION = re.compile(r"\S+\t[^\t\d][^\t]*\t.*")


def read(path: Path, texts: Texts) -> Iterator[Document]:
    """The file's documents. Offsets count one character between title and abstract."""
    passages: dict[str, dict[str, str]] = defaultdict(dict)
    mentions: dict[str, list[GoldMention]] = defaultdict(list)
    for number, line in numbered_lines(path, texts.encoding, strip=False):
        if passage := PASSAGE.fullmatch(line):
            passages[passage[1]][passage[2]] = passage[3]
        elif mention := _MENTION.fullmatch(line):
            note_id, begin, end, quoted, label, ids = mention.groups()
            spans = (Span(int(begin), int(end)),)
            if not quotes(" ".join(passages[note_id].values()), spans, quoted):
                # Spaces at the end of a title may be part of it, or an editor's padding.
                passages[note_id] = {part: text.rstrip() for part, text in passages[note_id].items()}
            if not quotes(" ".join(passages[note_id].values()), spans, quoted):
                raise misplaced(path, number)
            mentions[note_id].append(GoldMention(spans, label, _concept_ids(ids)))
        elif not _RELATION.fullmatch(line):
            raise malformed(path, number, "123|t|Title or 123<tab>0<tab>4<tab>Gout<tab>Disease<tab>D006073")
    for note_id, parts in passages.items():
        yield Document(note_id, " ".join(parts.values()), tuple(mentions[note_id]))


def _concept_ids(cell: str) -> tuple[str, ...]:
    ids = (name for name in re.split(r"[|+,;\s]", cell) if name not in ("", "-", "-1"))
    return tuple(f"MESH:{name}" if re.fullmatch(r"[CD]\d{6}(\d{3})?", name) else name for name in ids)
