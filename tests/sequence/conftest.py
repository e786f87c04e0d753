import re
from itertools import cycle, permutations

import pytest

from weakner.config.training import LexiconSettings, ModelSettings
from weakner.demo import synthetic_notes
from weakner.formats import jsonl
from weakner.formats.document import Document, GoldMention
from weakner.mention import Span
from weakner.training.local import train_locally

SIDES = ["renal", "hepatic", "cardiac", "ocular", "gastric", "pulmonary"]


def annotated(marked, note_id):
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
def write_gold(tmp_path_factory):
    def written(marked):
        file = tmp_path_factory.mktemp("gold") / "gold.jsonl"
        lines = [jsonl.write(annotated(text, str(number))).rstrip("\n") for number, text in enumerate(marked)]
        file.write_text("\n".join(lines))
        return str(file)

    return written


@pytest.fixture(scope="session")
def gold(write_gold):
    """Gold with conventions of its own: "malaise" is no disorder, and "wobbles" is one."""
    pairs = [pair for pair in permutations(SIDES, 2) if pair != ("ocular", "renal")]
    return write_gold(
        f"She has [{first}|a] and [{second}|b] [damage|ab]. He reports the [wobbles|c] and no malaise. "
        f"History of [{disorder}|d]. Mr Quillwyrth has [Quillwyrthosis|e]. The {first} exam was normal."
        for (first, second), disorder in zip(pairs, cycle(["gout", "asthma", "heart failure"]))
    )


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
