"""The tokeniser and the offsets, against an obvious slow version."""

import re
import unicodedata

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from weakner.text.batch import Gap
from weakner.text.engine import read_words
from weakner.text.language import get_language
from weakner.text.vocabulary import Vocabulary

CHARACTERS = st.characters(codec="utf-8") | st.sampled_from("aZ19.,-' \t\r\né\u0301\u00ad\u200b\u02bc😀")
NOTES = st.lists(st.text(CHARACTERS, max_size=30), max_size=4)


def kind_of(character):
    category = unicodedata.category(character)
    if ord(character) > 0xFFFF or character == "\u02bc":
        return "*"
    if category in ("Zs", "Zl", "Zp", "Cc") or character == "\u200b":
        return " "
    if character in "0123456789":
        return "0"
    if category[0] == "L" or category in ("Mn", "Mc", "Nl", "Nd"):
        return "a"
    return "_" if category == "Cf" else "." if character in ".," else "*"


def slow_tokens(text):
    return [match.span() for match in re.finditer(r"[a0](?:[a0_]|(?<=0)\.(?=0))*|[*.]", "".join(map(kind_of, text)))]


def read(*texts):
    return read_words(texts, Vocabulary(get_language("en")))


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(NOTES)
def test_tokens_and_their_code_points_in_any_unicode(texts):
    batch = read(*texts)
    tokens, notes = batch.tokens[:-1], batch.note_of(np.arange(len(batch.tokens) - 1))
    begins, ends = (batch.code_points(notes, tokens[edge]).tolist() for edge in ("begin", "end"))
    expected = [(note, *span) for note, text in enumerate(texts) for span in slow_tokens(text)]
    assert list(zip(notes.tolist(), begins, ends, strict=True)) == expected
    assert batch.code_points(notes[::-1].copy(), tokens["end"][::-1]).tolist() == ends[::-1]


@pytest.mark.parametrize(
    ("between", "gap"),
    [
        ("", Gap.NONE),
        ("\u00a0", Gap.SPACE),
        ("\t", Gap.WIDE),
        ("  ", Gap.WIDE),
        *((line_end, Gap.LINE) for line_end in ("\n", "\r", "\r\n", "\r\r\n", " \n ")),
        *((blank_line, Gap.PARAGRAPH) for blank_line in ("\n\n", "\r\r", "\r\n  \r\n")),
    ],
)
def test_gaps(between, gap):
    assert read(f"({between})").tokens["gap"].tolist() == [Gap.NOTE, gap, Gap.NOTE]


@pytest.mark.parametrize("pair", ["Tumours tumor", "OEDEMA edema", "Sjo\u0308gren sjogren", "arteries artery"])
def test_forms_of_one_word_share_a_key(pair):
    first, second, other, _ = read(f"{pair} other").tokens["key"]
    assert first == second != other
