"""brat standoff: a note in `name.txt`, and its mentions in `name.ann`."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from weakner.formats.document import Document, GoldMention, text_of
from weakner.formats.files import numbered_lines
from weakner.formats.standoff import Texts, malformed, misplaced, quotes
from weakner.mention import ASSERTIONS, Span

_ENTITY = re.compile(r"(T\S+)\s+(\S+) (\d+ \d+(?:; ?\d+ \d+)*)(?:\s(.*))?")
_ONE_LINE = re.compile(r"\S(?:[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]*\S)?")
_ATTRIBUTES = {**{name: name for name in ASSERTIONS}, "negation": "negated", "speculation": "uncertain"}
_LONGEST_NAME = 200


class _Entity(NamedTuple):
    line: int
    label: str
    spans: list[Span]
    quoted: str


def read(path: Path, texts: Texts) -> Iterator[Document]:
    """The one document of an .ann file. Relations and events are passed over."""
    entities, details = _parse(path, texts.encoding)
    text = texts.read(f"{path.stem}.txt", path)
    # Line ends are often converted after annotation. The quoted words tell which kind the offsets count.
    if not all(quotes(text, entity.spans, entity.quoted) for entity in entities.values()):
        text = text.replace("\r\n", "\n")
    for entity in entities.values():
        if not quotes(text, entity.spans, entity.quoted):
            raise misplaced(path, entity.line)
    mentions = [GoldMention(_rejoined(text, e.spans), e.label, **details[key]) for key, e in entities.items()]
    yield Document(unquote(path.stem), text, tuple(mentions))


def write(document: Document, folder: Path) -> None:
    """Write the document's two files."""
    name = file_name(document.note_id)
    (folder / f"{name}.txt").write_bytes(document.text.encode())
    (folder / f"{name}.ann").write_bytes("".join(_lines(document)).encode())


def write_configuration(labels: Iterable[str], folder: Path) -> None:
    """Write the file that tells brat which labels and attributes to offer."""
    entities = "\n".join(sorted(map(_type_name, labels)))
    attributes = "\n".join(f"{name.title()}\tArg:<ENTITY>" for name in ASSERTIONS)
    overlaps = "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>"
    content = f"[entities]\n{entities}\n\n[relations]\n{overlaps}\n\n[events]\n\n[attributes]\n{attributes}\n"
    (folder / "annotation.conf").write_bytes(content.encode())


def file_name(note_id: str) -> str:
    """A note's id as a visible file's name that cannot lead out of its folder."""
    name = re.sub(r"^[._~]", lambda first: f"%{ord(first[0]):02X}", quote(note_id, safe=""))
    if 0 < len(name) <= _LONGEST_NAME:
        return name
    return f"{name[: _LONGEST_NAME - 17]}-{hashlib.sha256(name.encode()).hexdigest()[:16]}"


def _parse(path: Path, encoding: str) -> tuple[dict[str, _Entity], dict[str, dict[str, Any]]]:
    entities: dict[str, _Entity] = {}
    details: dict[str, dict[str, Any]] = defaultdict(dict)
    for number, line in numbered_lines(path, encoding):
        fields = line.split()
        if entity := _ENTITY.fullmatch(line):
            spans = sorted(Span(*map(int, fragment.split())) for fragment in entity[3].split(";"))
            entities[entity[1] if entity[1] not in entities else line] = _Entity(
                number, entity[2], spans, entity[4] or ""
            )
        elif line[0] in "AM" and len(fields) > 2 and (name := _ATTRIBUTES.get(fields[1].lower())):
            details[fields[2]][name] = fields[-1].lower() not in ("false", "no")
        elif line[0] == "N" and len(fields) > 3:
            concept_id = unquote(re.sub("^(UMLS|ID):", "", fields[3]))
            details[fields[2]]["concept_ids"] = (*details[fields[2]].get("concept_ids", ()), concept_id)
        elif not re.match(r"[AMRE]\d|[*#]", line):
            raise malformed(path, number, "T1<tab>disorder 0 4<tab>gout")
    return entities, details


def _rejoined(text: str, spans: Sequence[Span]) -> tuple[Span, ...]:
    """brat cuts a mention at each line break, which does not make it discontinuous."""
    joined = [spans[0]]
    for span in spans[1:]:
        if text[joined[-1].end : span.begin].isspace():
            joined[-1] = Span(joined[-1].begin, span.end)
        else:
            joined.append(span)
    return tuple(joined)


def _lines(document: Document) -> Iterator[str]:
    attributes = references = 0
    for number, mention in enumerate(document.mentions, 1):
        spans = [line.span() for span in mention.spans for line in _ONE_LINE.finditer(document.text, *span)]
        offsets, quoted = ";".join(f"{begin} {end}" for begin, end in spans), text_of(document.text, spans)
        yield f"T{number}\t{_type_name(mention.label)} {offsets}\t{quoted}\n"
        for name in ASSERTIONS:
            if getattr(mention, name):
                attributes += 1
                yield f"A{attributes}\t{name.title()} T{number}\n"
        for concept_id in mention.concept_ids:
            references += 1
            yield f"N{references}\tReference T{number} {_reference(concept_id)}\t{quoted}\n"


def _reference(concept_id: str) -> str:
    database = "" if ":" in concept_id else "UMLS:" if re.fullmatch(r"C\d{7}", concept_id) else "ID:"
    return database + quote(concept_id, safe=":")


def _type_name(label: str) -> str:
    return "_".join(label.split())
