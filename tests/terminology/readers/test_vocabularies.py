"""OBO, MeSH XML, OMOP and the open sources."""

import pytest

from weakner import WeaknerError
from weakner.config.terminology import TerminologySettings
from weakner.terminology.readers import open_sources, sources_of

OBO = r"""format-version: 1.2

[Term]
id: DOID:14566
name: growth

[Term]
id: DOID:1
name: wart ! a comment

synonym: "\"common\" wart" EXACT []
synonym: "bump" BROAD []
is_a: DOID:14566 ! growth
[Term]
id: DOID:2
name: gout

[Term]
id: DOID:3
name: dropsy
is_obsolete: true

[Typedef]
id: part_of
name: part of
"""


def test_obo_terms_take_their_ancestors_type(read, saved):
    rows, skipped = read(saved("doid.obo", "\ufeff" + OBO.replace("\n", "\r\n")))
    assert rows == [
        ("DOID:14566", "growth", "T191", True, "doid"),
        ("DOID:1", "wart", "T191", True, "doid"),
        ("DOID:1", '"common" wart', "T191", False, "doid"),
        ("DOID:2", "gout", "T047", True, "doid"),
    ]
    assert skipped == {"obsolete concepts": 1, "broader, narrower or related synonyms": 1}


def test_an_unknown_ontology_needs_a_type(read, saved):
    path = saved("ours.obo", OBO.replace("DOID", "OURS"))
    with pytest.raises(WeaknerError, match="semantic_type"):
        read(path)
    assert {row[2] for row in read(path, terminology_layouts=[{"semantic_type": "t184"}])[0]} == {"T184"}


def record(kind, number, name, inside="", attributes=""):
    terms = f"<TermList><Term><String>{name}</String></Term><Term><String>{name}s</String></Term></TermList>"
    prefix = "Descriptor" if kind == "Descriptor" else "SupplementalRecord"
    return (
        f"<{kind}Record {attributes}><{prefix}UI>{number}</{prefix}UI>"
        f"<{prefix}Name><String>{name}</String></{prefix}Name>"
        "<SeeRelatedList><DescriptorName><String>Related</String></DescriptorName></SeeRelatedList>"
        f"<TreeNumberList><TreeNumber>{'C23.888.1' if kind == 'Descriptor' else ''}</TreeNumber></TreeNumberList>"
        f"<ConceptList><Concept>{inside}{terms}</Concept></ConceptList></{kind}Record>"
    )


def test_mesh_types_come_from_the_record_or_its_place_in_the_tree(read, saved, tmp_path):
    typed = "<SemanticTypeList><SemanticType><SemanticTypeUI>T047</SemanticTypeUI></SemanticType></SemanticTypeList>"
    descriptors = record("Descriptor", "D1", "Fever") + record("Descriptor", "D2", "Cold", typed)
    saved("desc.xml", f"<DescriptorRecordSet>{descriptors}</DescriptorRecordSet>")
    supplement = record("Supplemental", "C1", "Salt", attributes='SCRClass="1"')
    saved("supp.xml", f"<SupplementalRecordSet>{supplement}</SupplementalRecordSet>")
    assert [row[:4] for row in read(tmp_path)[0]] == [
        ("MESH:D1", "Fever", "T184", True),
        ("MESH:D1", "Fevers", "T184", False),
        ("MESH:D2", "Cold", "T047", True),
        ("MESH:D2", "Colds", "T047", False),
        ("MESH:C1", "Salt", "T109", True),
        ("MESH:C1", "Salts", "T109", False),
    ]


@pytest.mark.parametrize(("content", "cause"), [("<DescriptorRecordSet><Desc", "well-formed"), ("<a/>", "not MeSH")])
def test_other_xml_is_refused(read, saved, content, cause):
    with pytest.raises(WeaknerError, match=cause):
        read(saved("desc.xml", content))


@pytest.mark.parametrize("delimiter", ["\t", ","])
def test_omop_concepts_with_their_synonyms(read, saved, tmp_path, delimiter):
    tables = {
        "CONCEPT.csv": "concept_id|concept_name|domain_id|vocabulary_id|concept_class_id|concept_code|invalid_reason\n"
        '1|Gout|Condition|SNOMED|Disorder|090|\n2|2" tape|Device|MeSH|Device|D1|\n'
        "3|Dropsy|Condition|SNOMED|Disorder|7|D\n"
        "4|Severe|Observation|SNOMED|Qualifier Value|8|\n5|Version|Metadata|None|Undefined|9|\n",
        "CONCEPT_SYNONYM.csv": "concept_id|concept_synonym_name|language_concept_id\n"
        "1|Podagra|4180186\n1|Gota|4182511\n3|Hydropsy|4180186\n",
        "CONCEPT_ANCESTOR.csv": "ancestor_concept_id|descendant_concept_id\n1|1\n",
    }
    for name, content in tables.items():
        saved(name, content.replace("|", delimiter))
    rows, skipped = read(tmp_path)
    assert rows == [
        ("SNOMED:090", "Gout", "T047", True, "SNOMED"),
        ("MESH:D1", '2" tape', "T074", True, "MESH"),
        ("SNOMED:8", "Severe", "T080", True, "SNOMED"),
        ("SNOMED:090", "Podagra", "T047", False, "SNOMED"),
    ]
    assert skipped == {
        "synonyms in other languages": 1,
        "obsolete concepts": 1,
        "concepts with no semantic type": 1,
        "synonyms of absent or skipped concepts": 1,
    }


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_the_open_sources(read):
    if not open_sources.is_installed():
        pytest.skip("needs the starter extra")
    rows = set(read("open")[0])
    assert ("HP:0001250", "Seizure", "T046", True, "hpo") in rows
    assert ("ICD10CM:R06.01", "Orthopnea", "T184", True, "icd10cm") in rows


@pytest.mark.parametrize(
    ("language", "installed", "sources"),
    [("en", True, ("starter", "open")), ("en", False, ("starter",)), ("it", True, ("starter",))],
)
def test_the_default_sources(monkeypatch, language, installed, sources):
    monkeypatch.setattr(open_sources, "is_installed", lambda: installed)
    assert sources_of(TerminologySettings(language=language)) == sources


def test_asking_for_open_sources_that_are_not_installed(read, monkeypatch):
    monkeypatch.setattr(open_sources, "is_installed", lambda: False)
    with pytest.raises(WeaknerError, match=r"weakner\[starter\]"):
        read("open")
