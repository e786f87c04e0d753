"""An English sentence with its translation, as it passes from one step of the transfer to the next."""

from collections.abc import Iterable
from dataclasses import dataclass

import pyarrow as pa
from pydantic import TypeAdapter

from weakner.formats.document import GoldMention

ENGLISH = "en"

Link = tuple[int, int]
"""Where an English word begins, and where a word of the translation does."""


@dataclass(frozen=True)
class Pair:
    note_id: str
    source: str
    target: str = ""
    mentions: tuple[GoldMention, ...] = ()
    """In `source`."""
    person_id: str | None = None
    forward: tuple[Link, ...] = ()
    """The English word, if any, behind each word of the translation."""
    backward: tuple[Link, ...] = ()
    """The word, if any, that each English word became."""


_LINKS = pa.list_(pa.list_(pa.int32()))
_TEXTS = ("note_id", "source", "target", "mentions", "person_id")
PAIRS = pa.schema({**dict.fromkeys(_TEXTS, pa.string()), "forward": _LINKS, "backward": _LINKS})
_MENTIONS = TypeAdapter(tuple[GoldMention, ...])


def to_batch(pairs: Iterable[Pair]) -> pa.RecordBatch:
    rows = [vars(pair) | {"mentions": _MENTIONS.dump_json(pair.mentions, exclude_none=True)} for pair in pairs]
    return pa.RecordBatch.from_pylist(rows, PAIRS)


def from_batch(batch: pa.RecordBatch) -> list[Pair]:
    rows = batch.select(PAIRS.names).to_pylist()
    for row in rows:
        row["mentions"] = _MENTIONS.validate_json(row["mentions"])
        row["forward"], row["backward"] = (tuple(map(tuple, row[side])) for side in ("forward", "backward"))
    return [Pair(**row) for row in rows]
