from itertools import permutations

import weakner
from weakner.sequence import joining
from weakner.sequence.context import ContextReader
from weakner.sequence.fitting.corpus import token_mentions
from weakner.sequence.one_sense import spread_through_notes
from weakner.sequence.sharing import Sharer
from weakner.sequence.words import WordKnowledge
from weakner.store import part
from weakner.text.engine import Engine
from weakner.text.spans import new_spans


def test_a_fragment_shares_the_first_words_of_a_mention_before_it(train, write_gold):
    marked = [
        f"There was [swelling of the|ab] [{first}|a] or [{second}|b]. She had [gout|c] when the {second} hurt."
        for first, second in permutations(["lips", "face", "hands", "ankles", "tongue"], 2)
    ]
    model, engine = train(gold=write_gold(marked)), Engine("en")
    reader = ContextReader(model, "dictionary", engine.vocabulary, WordKnowledge(part("sequence.words", model.arrays)))
    sharer = Sharer(part("sequence.sharer", model.arrays), model.arrays["terms.trie"])

    def extended(text, first, stop):
        batch = engine.analyse([text])
        hints = reader.hints(batch)
        spans = sharer.extend(batch.tokens, reader.cues(batch, hints), new_spans(first, stop), hints.listed)
        return [mention.tokens for mention in token_mentions(spans)]

    assert extended("There was swelling of the face or feet.", [2, 7], [6, 8]) == [(2, 3, 4, 5), (2, 3, 4, 7)]
    assert extended("She had gout when the feet hurt.", [2], [3]) == [(2,)]
    assert extended("", [], []) == []


def test_a_sure_mention_spreads_through_its_own_note_alone():
    batch = Engine("en").analyse(["Zorp fever. Zorp fever, Zorp rash; blip blip", "Zorp fever"])
    spans = spread_through_notes(batch, new_spans([0, 9], [2, 10], score=[0.9, 0.5]))
    assert spans[["first", "stop"]].tolist() == [(0, 2), (3, 5), (9, 10)]


def test_pieces_are_joined_alike_in_blocks_of_any_size(voted, monkeypatch):
    tagger, text = weakner.load(voted.path), "She has ocular and renal damage. " * 5
    whole = tagger.tag(text)
    monkeypatch.setattr(joining, "BLOCK", 2)
    assert tagger.tag(text) == whole
    assert sum(len(mention.spans) > 1 for mention in whole) == 5
