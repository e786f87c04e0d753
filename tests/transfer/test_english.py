from tests.transfer.marked import pair
from weakner.formats.document import Document, text_of
from weakner.text.engine import Engine
from weakner.transfer.english import sentences, with_gold
from weakner.transfer.pairs import Pair


def gold(marked):
    parsed = pair(marked, "")
    return Document("note", parsed.source, parsed.mentions)


def found(pairs):
    return [(one.source, [text_of(one.source, mention.spans) for mention in one.mentions]) for one in pairs]


def test_gold_is_cut_into_sentences_but_not_through_a_mention():
    document = gold("She is well. She had [fever]. It was [Vitamin D. Deficiency] then.")
    assert found(sentences(document, Engine("en"))) == [
        ("She is well.", []),
        ("She had fever.", ["fever"]),
        ("It was Vitamin D. Deficiency then.", ["Vitamin D. Deficiency"]),
    ]


def test_pairs_find_their_gold_whatever_the_spaces():
    document = gold("He is 😀 well. He had [atrial fibrillation] ([AF]). Then [gout]. Then [asthma].")
    sources = ["He had atrial  fibrillation ( AF ) .", "Then gout. Then asthma.", "Not in the gold."]
    assert found(with_gold([Pair(source, source, "x") for source in sources], [document])) == [
        (sources[0], ["atrial  fibrillation", "AF"]),
        (sources[1], ["gout", "asthma"]),
    ]
