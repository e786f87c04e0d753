"""Reading annotated notes, whatever their format."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from weakner.errors import WeaknerError
from weakner.formats import brat, conll, i2b2, jsonl, pubtator, semeval
from weakner.formats.document import Document, GoldMention
from weakner.formats.files import find_files, is_about_the_data, numbered_lines, plain_name
from weakner.formats.standoff import TEXT_SUFFIXES, Texts
from weakner.mention import ASSERTIONS

Reader = Callable[[Path, Texts], Iterator[Document]]

_BY_SUFFIX: dict[str, Reader] = {
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), jsonl.read),
    ".ann": brat.read,
    ".pubtator": pubtator.read,
    **dict.fromkeys((".conll", ".bio", ".iob", ".iob2"), conll.read),
    ".pipe": semeval.read,
    **dict.fromkeys((".con", ".ast"), i2b2.read),
}
_USUAL_LABELS = {"disease": "disorder", "disease_disorder": "disorder"}


def read_gold(sources: Iterable[str], encoding: str = "utf-8", renamings: Iterable[str] = ()) -> list[Document]:
    """The documents of these files, folders and globs, with labels in lower case. A renaming is `OLD=NEW`."""
    names = [str(source) for source in sources]
    files = list(dict.fromkeys(file.absolute() for name in names for file in find_files(name, "gold")))
    annotated = {file.stem for file in files if file.suffix in (".ann", ".pipe", ".con", ".ast")}
    readers = {file: _reader(file, annotated, encoding) for file in files if not is_about_the_data(file)}
    texts = Texts((file for file, reader in readers.items() if reader is None), encoding)
    new_names = dict(renaming.lower().split("=", 1) for renaming in renamings)
    documents: dict[tuple[str, str], Document] = {}
    for file, reader in readers.items():
        for document in reader(file, texts) if reader else ():
            _check_offsets(document, file)
            # A note may be annotated in several files, as i2b2's concepts and assertions are.
            key = document.note_id, document.text
            earlier = documents[key].mentions if key in documents else ()
            mentions = _relabelled(document.mentions, _label_names(reader) | new_names)
            documents[key] = replace(document, mentions=_distinct([*earlier, *mentions]))
    if not documents:
        raise WeaknerError(
            f"{', '.join(names)} holds no annotated notes. Expected JSON Lines (.jsonl), brat (.ann), PubTator, "
            "CoNLL (.conll, .bio), SemEval (.pipe) or i2b2 (.con)."
        )
    return list(documents.values())


def common_classes(documents: Iterable[Document], classes: Sequence[str]) -> tuple[str, ...]:
    """Those of the classes that the gold annotates, of which there must be one."""
    labels = {mention.label for document in documents for mention in document.mentions}
    if not labels:
        raise WeaknerError("The gold has no mentions.")
    if labels.isdisjoint(classes):
        raise WeaknerError(
            f"The gold has {', '.join(sorted(labels))}, and none of the classes {', '.join(classes)}. "
            "Rename the gold's labels with --gold-labels OLD=NEW."
        )
    return tuple(name for name in classes if name in labels)


def _reader(path: Path, annotated: set[str], encoding: str) -> Reader | None:
    """None for a note's own text, and for any other file that annotates nothing."""
    name = plain_name(path)
    if name.suffix not in (*TEXT_SUFFIXES, ".tsv", ""):
        return _BY_SUFFIX.get(name.suffix)
    if name.stem.endswith(".pipe"):
        return semeval.read
    if path.stem in annotated:
        return None
    lines = [line for _, line in numbered_lines(path, encoding) if not line.startswith("#")][:5]
    if not lines:
        return None
    if pubtator.PASSAGE.fullmatch(lines[0]):
        return pubtator.read
    if semeval.LINE.fullmatch(lines[0]):
        return semeval.read
    return conll.read if all(map(conll.LINE.fullmatch, lines)) else None


def _label_names(reader: Reader | None) -> dict[str, str]:
    """What published corpora call the built-in classes. Our own JSON Lines are taken at their word."""
    if reader is jsonl.read:
        return {}
    return _USUAL_LABELS | pubtator.LABELS if reader is pubtator.read else _USUAL_LABELS


def _relabelled(mentions: Iterable[GoldMention], new_names: Mapping[str, str]) -> Iterator[GoldMention]:
    for mention in mentions:
        label = mention.label.strip().lower()
        yield replace(mention, label=new_names.get(label, label), spans=tuple(sorted(mention.spans)))


def _distinct(mentions: Iterable[GoldMention]) -> tuple[GoldMention, ...]:
    """A mention that is listed twice is one mention, with all that is said of it."""
    distinct: dict[object, GoldMention] = {}
    for mention in mentions:
        key = mention.spans, mention.label
        if earlier := distinct.get(key):
            known = {name: value for name in ASSERTIONS if (value := getattr(mention, name)) is not None}
            ids = tuple(dict.fromkeys(earlier.concept_ids + mention.concept_ids))
            mention = replace(earlier, concept_ids=ids, **known)
        distinct[key] = mention
    return tuple(distinct.values())


def _check_offsets(document: Document, path: Path) -> None:
    for mention in document.mentions:
        if not mention.spans or not all(0 <= begin < end <= len(document.text) for begin, end in mention.spans):
            raise WeaknerError(
                f"{path}: note {document.note_id} has {len(document.text):,} characters and a mention at "
                f"{[list(span) for span in mention.spans]}. Offsets count characters from 0, and exclude the end."
            )
