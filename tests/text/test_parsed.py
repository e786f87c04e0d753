import pyarrow as pa
import pytest

from weakner import WeaknerError
from weakner.text.batch import Tag
from weakner.text.engine import Engine
from weakner.text.parsed import ANALYSIS
from weakner.text.phrases import nested_phrases

ENGINE = Engine("en")


def analysis(text, words, parsed=True):
    """From `word/TAG/head`, with heads counted from 1 through the note, and `|` before each further sentence."""
    found = {field.name: [] for field in ANALYSIS}
    at = 0
    for number, item in enumerate(words.split()):
        word, tag, head = item.lstrip("|").split("/")
        at = text.index(word, at)
        begin, end = (len(text[:edge].encode("utf-16-le")) // 2 for edge in (at, at + len(word)))
        found["sentences"] += [begin] * (number == 0 or item.startswith("|"))
        for name, value in (("begins", begin), ("ends", end - 1), ("tags", tag), ("heads", int(head))):
            found[name].append(value)
        at += len(word)
    found["heads"] = [found["begins"][head - 1] if head else -1 for head in found["heads"]] if parsed else None
    return found


def analysed(*notes, parsed=True):
    analyses = pa.array([analysis("x", "x/X/0"), *(analysis(*note, parsed) for note in notes)], ANALYSIS)
    return ENGINE.analyse([text for text, _ in notes], analyses[1:])


def described(batch):
    words = [batch.text_of(index, index + 1) for index in range(len(batch.tokens) - 1)]
    return [
        f"{word}/{Tag(tag).name}/{words[head] if head >= 0 else ''}"
        for word, tag, head in zip(words, batch.tokens["tag"], batch.heads, strict=False)
    ]


def phrases_of(batch):
    return {batch.text_of(phrase["first"], phrase["stop"]) for phrase in nested_phrases(batch, ENGINE.language)}


def test_tags_and_heads_land_on_their_words_after_emoji_accents_and_other_notes():
    batch = analysed(("é😀😀 a b", "é/INTJ/0 a/VBZ/1 b/JJ/2"), ("", ""), ("😀c d", "c/ADV/2 d/NNP/0"))
    words = [item for item in described(batch) if "😀" not in item]
    assert words == ["é/INTJ/", "a/VERB/é", "b/ADJ/a", "c/ADV/d", "d/PROPN/"]


def test_the_parts_of_one_analysed_word_hang_from_its_last():
    batch = analysed(("Takes beta-blockers.", "Takes/VBZ/0 beta-blockers/NNS/1 ././1"))
    assert described(batch) == [
        "Takes/VERB/", "beta/NOUN/blockers", "-/PUNCT/blockers", "blockers/NOUN/Takes", "./PUNCT/Takes",
    ]  # fmt: skip


def test_a_token_that_holds_several_analysed_words_has_the_last_ones_tag_and_their_head():
    text = "Has mild gastro\u00adenteritis"
    batch = analysed((text, "Has/VERB/0 mild/ADJ/3 gastro/ADV/1 enteritis/NOUN/3"))
    assert described(batch) == ["Has/VERB/", "mild/ADJ/gastro\u00adenteritis", "gastro\u00adenteritis/NOUN/Has"]


def test_sentences_end_where_the_analysis_or_the_layout_says_and_no_head_crosses():
    batch = analysed(("Plan:\nRest now eat. Walk", "Plan/NN/3 :/:/1 Rest/VB/0 now/RB/3 |eat/VB/0 ././5 Walk/VB/5"))
    assert batch.tokens["sentence"].tolist() == [0, 0, 1, 1, 2, 2, 2, -1]
    assert batch.heads.tolist() == [-1, 0, -1, 2, -1, 4, 4, -1]


def test_noun_phrases_are_the_subtrees_of_the_parse():
    batch = analysed(
        (
            "Admitted with acute pain in the knee.",
            "Admitted/VERB/0 with/ADP/4 acute/ADJ/4 pain/NOUN/1 in/ADP/7 the/DET/7 knee/NOUN/4 ./PUNCT/1",
        )
    )
    assert phrases_of(batch) == {
        "pain", "acute pain", "pain in the knee", "acute pain in the knee", "knee", "the knee",
    }  # fmt: skip


def test_a_noun_phrase_takes_in_its_modifiers_one_by_one_but_no_subject_or_conjunct():
    batch = analysed(
        (
            "Ciò è edema grave dell'anca e febbre",
            "Ciò/PRON/3 è/AUX/3 edema/NOUN/0 grave/ADJ/3 dell'/ADP/6 anca/NOUN/3 e/CCONJ/8 febbre/NOUN/3",
        )
    )
    assert phrases_of(batch) == {"edema", "edema grave", "edema grave dell'anca", "anca", "febbre"}


def test_a_tagger_alone_gives_no_heads():
    batch = analysed(("gout", "gout/VB/0"), parsed=False)
    assert batch.heads is None
    assert batch.tokens["tag"][0] == Tag.VERB


def test_a_note_without_an_analysis_is_refused():
    with pytest.raises(WeaknerError, match="up to 100,000 characters"):
        ENGINE.analyse(["gout"], pa.array([None], ANALYSIS))
