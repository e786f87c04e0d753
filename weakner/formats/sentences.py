"""A note's sentences as plain Python records, for formats that people and other tools read."""

from itertools import groupby
from typing import NamedTuple

import numpy as np

from weakner.text.batch import Tag
from weakner.text.engine import Engine


class Token(NamedTuple):
    begin: int
    end: int
    part_of_speech: str


def sentences_of(text: str, engine: Engine) -> list[list[Token]]:
    """Each sentence's tokens, with offsets in code points."""
    batch = engine.analyse([text])
    records = batch.tokens[:-1]
    note = np.zeros(len(records), np.int64)
    begins, ends = (batch.code_points(note, records[side]).tolist() for side in ("begin", "end"))
    tokens = map(Token, begins, ends, (Tag(tag).name for tag in records["tag"].tolist()))
    numbered = zip(records["sentence"].tolist(), tokens, strict=True)
    return [[token for _, token in sentence] for _, sentence in groupby(numbered, key=lambda pair: pair[0])]
