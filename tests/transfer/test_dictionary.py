from dataclasses import replace

from tests.transfer.marked import pair
from weakner.config.transfer import ProjectionSettings
from weakner.transfer.local import transfer_locally
from weakner.transfer.projection import Doubt


def transferred(pairs, **settings):
    translations, dictionary = transfer_locally(pairs, ProjectionSettings(language="it", **settings))
    return translations, [tuple(row.values())[:4] for row in dictionary.to_pylist()]


def test_inflections_share_a_row_and_the_commonest_term_is_preferred():
    targets = ["ulcera/1", "ulcera/1 qui", "ulcere/1", "piaga/1"]
    _, rows = transferred([pair("[ulcer/1]", target) for target in targets])
    assert rows == [("C1", "ulcera", "T047", True), ("C1", "piaga", "T047", False)]


def test_a_term_keeps_its_usual_concepts():
    pairs = [pair("[cold/1]", "freddo/1", concept=concept) for concept in "AAAAABBBC"]
    assert [row[0] for row in transferred(pairs)[1]] == ["A", "B"]


def test_a_stray_link_to_a_common_word_is_dropped():
    pairs = [pair("[fever/1]", "il paziente/1"), pair("he", "un paziente"), pair("they", "i pazienti")]
    translations, rows = transferred(pairs)
    assert (rows, translations[0].doubts, translations[0].document.mentions) == ([], (Doubt.INCONSISTENT,), ())
    assert transferred(pairs, min_agreement=0.3)[1] == [("C1", "paziente", "T047", True)]


def test_standing_inside_a_longer_mention_does_not_count_against_a_term():
    pairs = [pair("[pain/1]", "dolore/1"), *[pair("[chest/1 pain/2]", "dolore/2 toracico/1")] * 3]
    assert {row[1] for row in transferred(pairs)[1]} == {"dolore", "dolore toracico"}


def test_support_counts_patients_or_else_different_sentences():
    sentences = [pair("[gout/1]", f"gotta/1 {word}") for word in ("oggi", "ieri", "ieri")]
    assert [len(transferred(sentences, min_support=support)[1]) for support in (2, 3)] == [1, 0]
    assert transferred([replace(one, person_id="7") for one in sentences], min_support=2)[1] == []


def test_classes_become_semantic_types_and_times_stay_out():
    pairs = [pair("[x/1]", f"{word}/1", label) for word, label in [("stent", "device"), ("ieri", "time")]]
    assert [row[1:3] for row in transferred(pairs)[1]] == [("stent", "device")]
    assert [row[1:3] for row in transferred(pairs, classes=("device=T074,T075", "time"))[1]] == [("stent", "T074")]
