import datetime
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import weakner
from weakner.demo import synthetic_notes
from weakner.errors import WeaknerError
from weakner.mention import MAX_NOTE_LENGTH, MENTIONS, Mention

TEXTS = ["é asthma", None, "No chest pain.", "", "😀 gout and aspirin"]
ANY_TEXT = st.text(st.characters(codec="utf-8"), max_size=20)


@pytest.fixture(scope="module")
def tagger(model):
    return weakner.load(model)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(ANY_TEXT, ANY_TEXT)
def test_offsets_are_code_points_amid_any_unicode(tagger, before, after):
    text = f"{before}\n\nHas pneumonia.\n\n{after}"
    mentions = tagger.tag_many([after, text])[1]
    assert (len(before) + 6, "pneumonia") in [(mention.begin, mention.text) for mention in mentions]
    assert all(text[mention.begin : mention.end] == mention.text for mention in mentions)


@pytest.mark.parametrize(
    "texts",
    [
        pa.array(TEXTS, pa.string()),
        pa.array(TEXTS, pa.large_string()),
        pa.array(TEXTS, pa.string_view()),
        pa.array(["fever", *TEXTS, "rash"], pa.string())[1:-1],
        pa.array(["fever", *TEXTS, "rash"], pa.large_string())[1:-1],
        pa.chunked_array([TEXTS[:2], [], TEXTS[2:]], pa.string()),
        tuple(TEXTS),
    ],
)
def test_every_form_of_input_gives_the_same(tagger, texts):
    mentions = tagger.tag_arrow(texts)
    mentions.validate(full=True)
    assert mentions.type == MENTIONS
    expected = [tagger.tag(text) for text in TEXTS]
    assert [len(some) for some in expected] == [1, 0, 1, 0, 2]
    assert [[Mention.from_row(row) for row in rows] for rows in mentions.to_pylist()] == expected
    assert Mention.lists_from_arrow(mentions[2:]) == expected[2:]


def test_no_texts_and_only_nulls(tagger):
    assert tagger.tag_many([]) == tagger.tag_many(pa.chunked_array([], pa.string())) == []
    assert tagger.tag_many(pa.nulls(2)) == [[], []]


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ("Quixley", "got one string"),
        (["Quixley", 3], "None or a string"),
        (["Quixley \ud800"], "valid Unicode"),
        (pa.array([1]), "one of int64"),
        (pa.array([b"Quixley \xff"]).view(pa.string()), "not valid UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_without_quoting_it(tagger, texts, message):
    with pytest.raises(WeaknerError, match=message) as caught:
        tagger.tag_many(texts)
    assert "Quixley" not in str(caught.value)


def test_the_limit_counts_characters(tagger):
    longest = "\u00a0" * (MAX_NOTE_LENGTH - 4) + "gout"
    assert [mention.end for mention in tagger.tag(longest)] == [MAX_NOTE_LENGTH]
    with pytest.raises(WeaknerError, match="Text 1 has 10,000,001 characters"):
        tagger.tag_many(["", longest + "."])


def test_dates(tagger):
    for date in ("2024-03-10", datetime.date(2024, 3, 10), datetime.datetime(2024, 3, 10, 23, 30)):
        assert [mention.time_value for mention in tagger.tag("Seen 3 days ago.", date)] == ["2024-03-07"]
    with pytest.raises(WeaknerError, match="must be a date"):
        tagger.tag("Seen.", "10 March")
    with pytest.raises(WeaknerError, match="Expected 2 dates"):
        tagger.tag_many(["a", "b"], ["2024-03-10"])


def test_qualify_keeps_the_given_order_and_offsets(tagger):
    mentions = tagger.qualify("😀 No wobbles but has jitters.", [(21, 28), (6, 12)])
    assert [(mention.text, mention.negated) for mention in mentions] == [("jitters", False), ("obbles", True)]
    assert tagger.qualify("", []) == []
    with pytest.raises(WeaknerError, match=r"\(2, 9\)"):
        tagger.qualify("gout", [(2, 9)])


def test_threads_and_a_pickled_copy_agree(tagger):
    texts = synthetic_notes(40, seed=1)["text"].to_pylist()
    copy = pickle.loads(pickle.dumps(tagger))
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(copy.tag, texts)) == tagger.tag_many(texts)


def test_a_read_only_folder_is_used_and_not_written_to(tagger, model, tmp_path):
    def state():
        return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in tmp_path.rglob("*")}

    folder = shutil.copytree(model, tmp_path / "model")
    for path in [*folder.iterdir(), folder]:
        path.chmod(0o555)
    before = state()
    assert weakner.load(folder).tag_many(TEXTS) == tagger.tag_many(TEXTS)
    assert state() == before
    folder.chmod(0o755)
