import re
from itertools import product

import numpy as np
import pytest

from weakner.config.training import LexiconSettings, ModelSettings
from weakner.demo import synthetic_notes
from weakner.formats import jsonl
from weakner.formats.document import Document, GoldMention
from weakner.mention import Span
from weakner.training.local import train_locally

SIDES = ["renal", "hepatic", "cardiac", "ocular", "gastric", "pulmonary"]


def annotated(marked, note_id="note"):
    """`[renal|a] and [hepatic|b] [failure|ab]`: each letter is a disorder, made of the fragments that carry it."""
    text, fragments = "", {}
    for plain, inside, letters in re.findall(r"([^[]*)(?:\[([^|]*)\|(\w+)\])?", marked):
        text += plain
        for letter in letters:
            spans = fragments.setdefault(letter, [])
            begin = spans.pop().begin if spans and spans[-1].end + 1 == len(text) else len(text)
            spans.append(Span(begin, len(text) + len(inside)))
        text += inside
    return Document(note_id, text, tuple(GoldMention(tuple(spans), "disorder") for spans in fragments.values()))


@pytest.fixture(scope="session")
def gold(tmp_path_factory):
    """A file whose annotators see things their own way: "malaise" is no disorder, and "the wobbles" is one."""
    pairs = [pair for pair in product(SIDES, SIDES) if pair[0] != pair[1] and pair != ("ocular", "renal")]
    documents = [
        annotated(
            f"She has [{first}|a] and [{second}|b] [damage|ab]. He reports the [wobbles|c] and no malaise. "
            f"History of [{np.roll(['gout', 'asthma', 'heart failure'], number)[0]}|d]. "
            f"Mr Quillwyrth has [Quillwyrthosis|e]. The {first} exam was normal.",
            str(number),
        )
        for number, (first, second) in enumerate(pairs)
    ]
    file = tmp_path_factory.mktemp("gold") / "gold.jsonl"
    file.write_text("".join(jsonl.write(document).rstrip("\n") + "\n" for document in documents))
    return str(file)


@pytest.fixture(scope="session")
def train(tmp_path_factory):
    def trained(notes=None, **options):
        settings = ModelSettings(**{"classes": ("disorder", "chemical")} | options)
        notes = synthetic_notes(40) if notes is None else notes
        return train_locally(notes, tmp_path_factory.mktemp("model"), LexiconSettings(terminology="starter"), settings)

    return trained


@pytest.fixture(scope="session")
def voted(train, gold):
    return train(tagger="vote", gold=gold)
