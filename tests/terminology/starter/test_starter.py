import pytest

from weakner import WeaknerError
from weakner.terminology.semantic_types import TYPE_NAMES
from weakner.terminology.starter import starter_concepts


@pytest.mark.parametrize(("language", "least"), [("en", 2000), ("it", 300)])
def test_every_concept_has_its_own_id_and_names_and_a_real_type(language, least):
    concepts = list(starter_concepts(language))
    names = [name for concept in concepts for name in concept.names]
    assert len({concept.id for concept in concepts}) == len(concepts) >= least
    assert len(set(names)) == len(names)
    assert all(concept.types and set(concept.types) <= TYPE_NAMES.keys() for concept in concepts)


def test_an_id_follows_from_the_first_name():
    concepts = {concept.id: concept for concept in starter_concepts("en")}
    assert "heart attack" in concepts["STARTER:myocardial-infarction"].names


def test_a_language_without_a_starter_is_refused():
    with pytest.raises(WeaknerError, match="--terminology"):
        list(starter_concepts("fi"))
