"""Gold as JSON Lines: one note on each line, with `note_id`, `text` and `mentions`."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from weakner.errors import WeaknerError
from weakner.formats.document import Document
from weakner.formats.files import numbered_lines
from weakner.formats.standoff import Texts

_DOCUMENT = TypeAdapter(Document)


def read(path: Path, texts: Texts) -> Iterator[Document]:
    """The file's documents."""
    for number, line in numbered_lines(path, texts.encoding):
        try:
            yield _DOCUMENT.validate_python(_standard(json.loads(line)))
        except json.JSONDecodeError as error:
            raise WeaknerError(f"{path}, line {number}, is not one JSON object: {error.msg}.") from None
        except ValidationError as error:
            problem = error.errors()[0]
            field = ".".join(map(str, problem["loc"]))
            raise WeaknerError(f"{path}, line {number}: {field}: {problem['msg']}.") from None
        except (AttributeError, TypeError):
            raise WeaknerError(f"{path}, line {number}: expected an object whose `mentions` are objects.") from None


def write(document: Document) -> str:
    """The document's line."""
    record = asdict(document)
    record["mentions"] = [_known(mention) for mention in record["mentions"]]
    return json.dumps(record, ensure_ascii=False) + "\n"


def _known(record: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in record.items() if value is not None}


def _standard(record: Mapping[str, Any]) -> dict[str, Any]:
    """Also accept whole-number ids, and mentions shaped like the tagger's own."""
    record = _known(record)
    if isinstance(record.get("note_id"), int):
        record["note_id"] = str(record["note_id"])
    if "mentions" in record:
        record["mentions"] = [_standard_mention(_known(mention)) for mention in record["mentions"]]
    return record


def _standard_mention(mention: dict[str, Any]) -> dict[str, Any]:
    if "begin" in mention and "end" in mention:
        mention.setdefault("spans", [(mention["begin"], mention["end"])])
    ids = mention.get("concept_ids", mention.get("concept_id", ()))
    return mention | {"concept_ids": [ids] if isinstance(ids, str) else ids}
