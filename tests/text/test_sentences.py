"""`¦` marks where a sentence begins."""

from functools import cache

import numpy as np
import pytest

from weakner import ragged
from weakner.text.engine import Engine
from weakner.text.phrases import base_phrases, nested_phrases

engine = cache(Engine)


def marked(*texts):
    batch = engine("en").analyse(texts)
    tokens = batch.tokens[batch.token_starts[0] : batch.token_starts[1]]
    return "¦".join(map(bytes.decode, map(bytes, np.split(batch.data[: batch.byte_starts[1]], cuts(tokens)))))


def cuts(tokens):
    return tokens["begin"][ragged.is_first(tokens["sentence"])][1:]


@pytest.mark.parametrize(
    "text",
    [
        "Has gout. ¦No fever! ¦Seen by Dr. Smith at 4.5 weeks.",
        "Takes 5 mg. daily for E. coli. ¦Stable.",
        "Has pain.¦She is well.",
        "She was admitted to the ward with worsening chest\npain and fever.",
        "Chest\n\n¦pain",
        "Problems:\n¦gout\n¦asthma",
        "1. Gout\n¦2. Asthma\n¦- rash",
    ],
)
def test_sentences(text):
    assert marked(text.replace("¦", "")) == text


@pytest.mark.parametrize(
    ("note", "next_note"), [("type\n2", ". Seen"), ("chest\npain", ": seen"), ("pain in\nLeft arm", ": seen")]
)
def test_the_next_note_has_no_say(note, next_note):
    assert marked(note, next_note) == marked(note) == note


def test_noun_phrases():
    batch, language = engine("en").analyse(["She has a severe infection of the skin."]), engine("en").language

    def texts(phrases):
        return {batch.text_of(first, stop) for first, stop, _ in phrases}

    assert texts(base_phrases(batch, language)) == {"a severe infection", "the skin"}
    assert texts(nested_phrases(batch, language)) >= {"infection", "severe infection", "infection of the skin", "skin"}
