import weakner
from tests.transfer.marked import CORPUS, TERMS
from weakner.config.transfer import ProjectionSettings
from weakner.transfer.alignment import MOST_WORDS, align
from weakner.transfer.local import tagged, transfer_locally
from weakner.transfer.pairs import Pair


def test_terms_find_their_translations(model):
    pairs = tagged([Pair(source, source, target) for source, target in CORPUS], weakner.load(model))
    _, dictionary = transfer_locally(align(pairs, "it", samplers=3), ProjectionSettings(language="it"))
    # The aligner is random, so one term may go astray.
    assert len(set(dictionary["term"].to_pylist()) & set(TERMS.values())) >= len(TERMS) - 1


def test_empty_and_overlong_pairs_get_no_links_and_shift_no_others():
    odd = [Pair("empty", "Fever.", ""), Pair("long", "fever " * (MOST_WORDS + 1), "febbre")]
    aligned = align([*odd, *(Pair(source, source, target) for source, target in CORPUS)], "it")
    assert aligned[:2] == align(odd, "it") == odd
    assert aligned[2].source == CORPUS[0][0]
    assert any(one.forward for one in aligned[2:])
