"""Inputs that similar tools get wrong, as sentences marked inline."""

import pytest

import weakner
from tests.small import remarked, train, unmarked
from weakner.mention import Span

DISORDERS = {
    "GOUT": ["gout"],
    "CHEST": ["chest pain"],
    "BACK": ["back pain"],
    "ANEMIA": ["anemia"],
    "ALL": ["acute lymphoblastic leukemia", "ALL"],
    "AF": ["atrial fibrillation"],
    "CKD": ["chronic kidney disease"],
    "KD": ["kidney disease"],
    "HF": ["heart failure"],
    "ASTHMA": ["asthma"],
    "RASH": ["rash"],
    "SS": ["Sjögren's syndrome"],
    "HTN": ["hypertension"],
    "T2": ["type 2 diabetes"],
    "LBBB": ["left bundle branch block"],
    "LVH": ["left ventricular hypertrophy"],
    "SARS": ["SARS"],
    "PNA": ["pneumonia"],
    "COLD": ["common cold", "cold"],
    "CHILL": ["chills", "cold"],
}
TERMS = [(concept, term, "T047") for concept, terms in DISORDERS.items() for term in terms]
TERMS += [("ASA", "aspirin", "T121"), ("VCR", "vincristine", "T121"), ("PRED", "prednisone", "T121")]
SITE_TERMS = [("MI", "disorder"), ("n/v", "disorder")]

EVERY_METHOD = [
    "Has {gout|GOUT}.",
    "😀 ok\r\n{chest pain|CHEST}",
    "{Back pain|BACK}",
    "{back pain|BACK}",
    "{BACK PAIN|BACK}",
    "Treated for {ALL|ALL}; all labs are back.",
    "ALL LABS ARE BACK",
    "Prior {MI}. Today {n/v}.",
    "{chronic kidney disease|CKD}",
    "Ohio {heart failure|HF} clinic ({asthma|ASTHMA}); {aspirin|ASA}-induced {rash|RASH}",
    "{Sjögren’s syndrome|SS}",
    "{Sjo\u0308gren’s syndrome|SS}",
    "é {Sjögren's\u00a0syndrome|SS}",
    "She was admitted with {heart\nfailure|HF}.",
    "She was admitted with {heart\r\n  failure|HF}.",
    "She was admitted with heart\n\nfailure.",
    "- heart\n- failure",
    "1. heart\n2. failure",
    "Organs:\nheart\nfailure",
]
DEFAULT_METHOD = [
    "{Atrial fibrillation|AF} ({AF|AF}) recurred (clinic, 2021). {AF|AF} persists.",
    "AF persists.",
    "{SARS|SARS}-related, and no SARS-CoV-2.",
    "Has {SARS|SARS}-IIIb.",
    "Has classic type {gout|GOUT}.",
    "Has {pneumonnia|PNA}.",
    "A {cold|COLD}, that is a {common cold|COLD}.",
    "Has {chills|CHILL} and feels the {cold|CHILL}.",
]
NEVER_LINKED = [
    "Has hypotension.",
    "Has type 1 diabetes.",
    "Has right bundle branch block.",
    "Has right ventricular hypertrophy.",
    "Given vinblastine, prednisolone and zorbetamib.",
]


def trained(folder, method):
    notes = [unmarked(sentence) for sentence in EVERY_METHOD]
    return train(folder, TERMS, notes, site_terms=SITE_TERMS, classes=("disorder", "chemical"), method=method)


@pytest.fixture(scope="module")
def default(tmp_path_factory):
    return trained(tmp_path_factory.mktemp("default"), "default")


@pytest.fixture(scope="module")
def dictionary(tmp_path_factory):
    return trained(tmp_path_factory.mktemp("dictionary"), "dictionary")


@pytest.mark.parametrize("sentence", EVERY_METHOD)
def test_matching(default, dictionary, sentence):
    assert remarked(default, sentence) == remarked(dictionary, sentence) == sentence


@pytest.mark.parametrize("sentence", DEFAULT_METHOD)
def test_linking(default, sentence):
    assert remarked(default, sentence) == sentence


@pytest.mark.parametrize("sentence", NEVER_LINKED)
def test_no_concept_is_better_than_a_near_one(default, sentence):
    assert not any(mention.concept_id for mention in default.tag(sentence))


@pytest.mark.parametrize(
    "sentence",
    [
        "Has {pain in the chest|STARTER:chest-pain}.",
        "Treated for {ALL|STARTER:acute-lymphoblastic-leukemia}; all labs are back.",
        "Has {chronic kidney disease|STARTER:chronic-kidney-disease}.",
    ],
)
def test_with_the_starter_terminology(model, sentence):
    assert remarked(weakner.load(model), sentence) == sentence


def test_the_name_of_a_measure_is_no_disorder_though_it_looks_like_one(tmp_path):
    endings = [f"{a}{b}{c}emia" for a in ("kal", "natr", "calc", "glyc") for b in "aeiou" for c in "lnrst"]
    others = [f"{a}{b}{c}ology" for a in ("card", "neur", "derm", "path") for b in "aeiou" for c in "lnrst"]
    terms = [(word, word, "T047") for word in [*endings, "hyponatremia"]] + [(word, word, "T091") for word in others]
    tagger = train(tmp_path, terms, [f"Has {word}." for word in endings + others])
    assert [mention.text for mention in tagger.tag("Has natremia, and calcemia.")] == ["calcemia"]


def test_null_and_blank_notes_have_their_rows(default):
    assert [len(mentions) for mentions in default.tag_many([None, "", " \n", "Has gout."])] == [0, 0, 0, 1]


def test_a_mention_after_two_million_characters(default):
    [mention] = default.tag("é ok. " * 333_334 + "Has anemia.")
    assert (mention.begin, mention.end, mention.concept_id) == (2_000_008, 2_000_014, "ANEMIA")


@pytest.mark.parametrize("term", [("D1", "reumatismo acuto", "T047"), ("reumatismo acuto", "disorder")])
def test_a_word_inside_a_term_leaves_two_fragments(tmp_path, term):
    tagger = train(tmp_path, [term], ["Ha un reumatismo acuto."], language="it")
    [mention] = tagger.tag("reumatismo articolare acuto")
    assert (mention.text, mention.spans) == ("reumatismo acuto", [Span(0, 10), Span(22, 27)])
