"""OMOP vocabulary files: CONCEPT, with the CONCEPT_SYNONYM beside it. An id is `VOCABULARY:code`."""

from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from weakner.errors import WeaknerError
from weakner.formats.files import plain_name
from weakner.terminology.readers.building import Skipped, keep
from weakner.terminology.readers.languages import LANGUAGES
from weakner.terminology.readers.tabular import TableFile, open_table
from weakner.terminology.rows import ROWS

OTHER_TABLES = (
    "concept_ancestor", "concept_class", "concept_cpt4", "concept_relationship", "concept_synonym", "domain",
    "drug_strength", "relationship", "source_to_concept_map", "vocabulary",
)  # fmt: skip
"""The files that come with CONCEPT."""

_CONCEPT_COLUMNS = ("conceptid", "conceptname", "domainid", "vocabularyid", "conceptcode")
_SYNONYM_COLUMNS = ("conceptid", "conceptsynonymname", "languageconceptid")
_ENGLISH = "4180186"
_DOMAIN_TYPES = {
    "Condition": "T047",
    "Device": "T074",
    "Drug": "T121",
    "Gender": "T032",
    "Geography": "T083",
    "Meas Value": "T080",
    "Measurement": "T059",
    "Observation": "T033",
    "Procedure": "T061",
    "Provider": "T097",
    "Race": "T098",
    "Relationship": "T099",
    "Route": "T169",
    "Spec Anatomic Site": "T023",
    "Specimen": "T031",
    "Unit": "T081",
    "Visit": "T058",
}
# The Observation domain is a catch-all; these classes within it are not findings.
_OBSERVATION_TYPES = {
    "Event": "T051",
    "Location": "T082",
    "Observable Entity": "T201",
    "Organism": "T001",
    "Physical Object": "T072",
    "Procedure": "T058",
    "Qualifier Value": "T080",
    "Social Context": "T098",
    "Substance": "T167",
}


def open_concepts(path: Path, encoding: str) -> TableFile | None:
    """The file as a CONCEPT table, if it is one."""
    return _open(path, encoding, _CONCEPT_COLUMNS)


def read_omop(file: TableFile, encoding: str, language: str, skipped: Skipped) -> pa.Table:
    """Valid concepts' names and synonyms, typed by their domain."""
    optional = [name for name in ("conceptclassid", "invalidreason") if name in file.columns]
    concepts = file.read([*_CONCEPT_COLUMNS, *optional])
    synonyms = _synonyms(file.path.parent, encoding, _language_ids(concepts, language), skipped)
    if "invalidreason" in optional:
        is_invalid = pc.is_in(concepts["invalidreason"], pa.array(["D", "U"]))
        concepts = keep(concepts, pc.invert(is_invalid), "obsolete concepts", skipped)
    concepts = concepts.append_column("type", _types(concepts))
    concepts = keep(concepts, pc.is_valid(concepts["type"]), "concepts with no semantic type", skipped)
    named = concepts.select(["conceptid", "vocabularyid", "conceptcode", "type"])
    positions = pc.index_in(synonyms["conceptid"], concepts["conceptid"].combine_chunks())
    synonyms = keep(synonyms, pc.is_valid(positions), "synonyms of absent or skipped concepts", skipped)
    rows = [
        _rows(named, concepts["conceptname"], preferred=True),
        _rows(named.take(positions.drop_null()), synonyms["conceptsynonymname"], preferred=False),
    ]
    return pa.concat_tables(keep(part, pc.is_valid(part["term"]), "rows with no term", skipped) for part in rows)


def _open(path: Path, encoding: str, needed: tuple[str, ...]) -> TableFile | None:
    return open_table(path, encoding, set(needed).issubset)


def _language_ids(concepts: pa.Table, language: str) -> list[str]:
    if language == "en":
        return [_ENGLISH, "0"]
    name = f"{LANGUAGES[language].name} language" if language in LANGUAGES else ""
    return list(concepts["conceptid"].filter(pc.equal(concepts["conceptname"], name)).to_pylist())


def _synonyms(folder: Path, encoding: str, language_ids: list[str], skipped: Skipped) -> pa.Table:
    beside = sorted(path for path in folder.iterdir() if plain_name(path).stem == "concept_synonym")
    if not beside:
        return pa.schema(dict.fromkeys(_SYNONYM_COLUMNS, pa.string())).empty_table()
    file = _open(beside[0], encoding, _SYNONYM_COLUMNS)
    if file is None:
        raise WeaknerError(f"{beside[0]} needs the columns concept_id, concept_synonym_name and language_concept_id.")
    synonyms = file.read(_SYNONYM_COLUMNS)
    is_wanted = pc.is_in(synonyms["languageconceptid"], pa.array(language_ids, pa.string()))
    return keep(synonyms, is_wanted, "synonyms in other languages", skipped)


def _types(concepts: pa.Table) -> pa.ChunkedArray:
    types = _looked_up(concepts["domainid"], _DOMAIN_TYPES)
    if "conceptclassid" not in concepts.column_names:
        return types
    by_class = pc.coalesce(_looked_up(concepts["conceptclassid"], _OBSERVATION_TYPES), types)
    return pc.if_else(pc.equal(types, _DOMAIN_TYPES["Observation"]), by_class, types)


def _looked_up(keys: pa.ChunkedArray, values: dict[str, str]) -> pa.ChunkedArray:
    positions = pc.index_in(pc.utf8_lower(keys), pa.array([key.lower() for key in values]))
    return pc.take(pa.array(values.values()), positions)


def _rows(concepts: pa.Table, terms: pa.ChunkedArray, preferred: bool) -> pa.Table:
    vocabulary = pc.utf8_upper(concepts["vocabularyid"]).fill_null("OMOP")
    ids = pc.binary_join_element_wise(vocabulary, concepts["conceptcode"], ":")
    return pa.table([ids, terms, concepts["type"], pa.repeat(preferred, len(terms)), vocabulary], schema=ROWS)
