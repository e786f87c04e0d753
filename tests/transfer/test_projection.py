import pytest

from tests.transfer.marked import pair, texts
from weakner.transfer.pairs import from_batch, to_batch
from weakner.transfer.projection import Doubt, project


def projected(*pairs, labels=()):
    return next(project(pairs, "it", labels))


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("[renal/1 failure/2] today/3", "😀 oggi/3 insufficienza/2 renale/1", ["insufficienza renale"]),
        ("[hip/1 pain/2]", "il/2> dolore/2 dell'anca/1.", ["dolore dell'anca"]),
        ("[headache/1]", "mal/1> di testa/1", ["mal di testa"]),
        ("[hepatitis/1 A/2]", "epatite/1 A/2", ["epatite A"]),
        ("[a/1 cough/2]", "ha una/1 tosse/2", ["una tosse"]),
        ("[obesity/1]", "grave obesita/1' e", ["obesita'"]),
        ("[fever/1]", "la 'febbre/1' e", ["febbre"]),
        ("{pain/1} and/2 swelling/3 of the {knee/4}", "dolore/1 e/2 gonfiore/3 al ginocchio/4", ["dolore ginocchio"]),
    ],
)
def test_a_mention_follows_its_links(source, target, expected):
    result = projected(pair(source, target))
    assert (texts(result.document), result.is_sound) == (expected, True)


@pytest.mark.parametrize(
    ("source", "target", "doubts"),
    [
        ("[fever/1]", "febbre/1>", [Doubt.UNALIGNED]),
        ("[renal/1 failure/2]", "insufficienza renale/1", [Doubt.UNALIGNED]),
        ("left/1 [knee/2 pain/3]", "dolore/3 sinistro/1 ginocchio/2", [Doubt.SCATTERED]),
        ("[fever/1]", "febbre/1 uno1/1> due/1> tre/1>", [Doubt.MISSHAPEN]),
        ("[chest/1 pain/2]", "dolore/2 (toracico/1)", [Doubt.MISSHAPEN]),
        ("[renal/1 failure/3] [liver/2 failure/3]", "renale/1 insufficienza/3> epatica/2", [Doubt.COLLIDING] * 2),
    ],
)
def test_a_doubtful_mention_is_dropped_and_its_sentence_is_no_silver(source, target, doubts):
    result = projected(pair(source, target))
    assert (texts(result.document), list(result.doubts), result.is_sound) == ([], doubts, False)


def test_concepts_and_assertion_come_along():
    [mention] = projected(pair("no [fever/1]", "senza febbre/1", concept="HP:1", negated=True)).document.mentions
    assert (mention.label, mention.concept_ids, mention.negated, mention.family) == ("disorder", ("HP:1",), True, None)


def test_other_classes_are_left_out_without_doubt():
    result = projected(pair("[fever/1]", "febbre/1"), labels={"chemical"})
    assert (result.document.mentions, result.is_sound) == ((), True)


def test_pairs_survive_arrow():
    pairs = [pair("{a/1} b {c/2}", "à/1 c/2>", negated=False), pair("x", "y")]
    assert from_batch(to_batch(pairs)) == pairs


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("[hip/1 pain/2]", "de/2> pijn/2 in de heup/1", "pijn in de heup"),
        ("[pus/1]", "wat/1> pus/1", "pus"),
        ("[pain/1 on/2 walking/3]", "pijn/1 tijdens/2 het lopen/3", "pijn tijdens het lopen"),
    ],
)
def test_a_language_without_word_lists_has_its_grammar_guessed(source, target, expected):
    assert texts(next(project([pair(source, target)], "nl")).document) == [expected]
