"""What a terminology's names match, once cleaned and compiled."""

import pytest

from tests.small import remarked, train
from weakner.errors import WeaknerError

NAMES = [
    ("D1", "Colitis, Ulcerative", "T047"),
    ("D2", "Asthma (disorder)", "T047"),
    ("D3", "Migraine, unspecified", "T047"),
    ("D4", "Diabetes Mellitus, Type 2", "T047"),
    ("D5", "COPD", "T047"),
    ("D6", "the", "T047"),
    ("D6", "12", "T047"),
    ("D6", "of a", "T047"),
    ("D7", "non-Hodgkin's lymphoma", "T191"),
    ("D8", "Oedema", "T184"),
]


@pytest.fixture(scope="module")
def tagger(tmp_path_factory):
    return train(tmp_path_factory.mktemp("cleaned"), NAMES, ["Has asthma."], method="dictionary")


@pytest.mark.parametrize(
    "sentence",
    [
        "Has {ulcerative colitis|D1}, {asthma|D2} and {migraines|D3}.",
        "Had colitis, ulcerative lesions too.",
        "{Type 2 diabetes mellitus|D4}, or {diabetes mellitus type 2|D4}.",
        "{COPD|D5} or {copd|D5}",
        "All the 12 parts of a note.",
        "{Non Hodgkin lymphoma|D7} with {edema|D8}.",
    ],
)
def test_cleaned_names(tagger, sentence):
    assert remarked(tagger, sentence) == sentence


@pytest.mark.parametrize(
    ("terms", "sentence"),
    [
        (["GOUT", "ASTHMA", "MI"], "{Gout}, {asthma} and {MI}, 3 mi away."),
        (["AIDS", "gout"], "{AIDS} and {gout}, with hearing aids."),
        (["fever, recurrent", "gout"], "Has {fever, recurrent} and {gout}."),
    ],
)
def test_a_sites_list_as_people_write_it(tmp_path, terms, sentence):
    tagger = train(tmp_path, [(term, "disorder") for term in terms], ["Has gout."])
    assert remarked(tagger, sentence) == sentence


def test_a_terminology_of_junk_is_refused(tmp_path):
    with pytest.raises(WeaknerError, match="no usable term"):
        train(tmp_path, [("D1", "the", "T047")], ["the note"])
