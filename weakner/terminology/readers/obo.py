"""OBO ontologies. They carry no semantic types, so a term gets that of its nearest known ancestor or its ontology."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa

from weakner.config.terminology import Layout
from weakner.errors import WeaknerError
from weakner.formats.files import plain_name, read_lines
from weakner.terminology.concept import Concept
from weakner.terminology.readers.building import ENCODING_OPTION, Skipped, rows_of

_BRANCH_TYPES = {
    "DOID:150": "T048",  # disease of mental health
    "DOID:14566": "T191",  # disease of cellular proliferation
    "GO:0003674": "T044",  # molecular function
    "GO:0005575": "T026",  # cellular component
    "HP:0000118": "T046",  # phenotypic abnormality
    "HP:0000708": "T048",  # atypical behaviour
    "HP:0002664": "T191",  # neoplasm
    "HP:0025142": "T184",  # constitutional symptom
    "MAXO:0000003": "T060",  # diagnostic procedure
    "MONDO:0002025": "T048",  # psychiatric disorder
    "MONDO:0021178": "T037",  # injury
    "MONDO:0045024": "T191",  # cancer or benign tumour
}
_ONTOLOGY_TYPES = {
    "CHEBI": "T103",
    "CL": "T025",
    "CMO": "T201",
    "DOID": "T047",
    "FMA": "T017",
    "GO": "T038",
    "HP": "T080",  # outside its abnormalities, HPO lists modifiers such as "severe"
    "MAXO": "T061",
    "MONDO": "T047",
    "NCBITaxon": "T001",
    "PATO": "T080",
    "PR": "T116",
    "SYMP": "T184",
    "UBERON": "T023",
}
_SYNONYM = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(\w*)')

Terms = Mapping[str, Mapping[str, Any]]


def read_obo(path: Path, layout: Layout, skipped: Skipped) -> pa.Table:
    """The names and exact synonyms of the ontology's current terms."""
    terms = _terms(path, layout.encoding or "utf-8")
    current = {key: term for key, term in terms.items() if term.get("is_obsolete") != "true" and "name" in term}
    skipped["obsolete concepts"] += len(terms) - len(current)
    concepts = [
        Concept(key, _names(term, skipped), [layout.semantic_type] if layout.semantic_type else _types(key, terms))
        for key, term in current.items()
    ]
    if concepts and not any(concept.types for concept in concepts):
        raise WeaknerError(
            f"{path} is not an ontology whose semantic types are known. Give them with --terminology-layouts "
            f"'{{files: {path.name}, semantic_type: disorder}}'."
        )
    return rows_of(concepts, layout.source or plain_name(path).stem, skipped)


def _terms(path: Path, encoding: str) -> Terms:
    import obonet  # brings networkx, which is slow to import

    lines = [line.strip() + "\n" for line in read_lines(path, encoding, ENCODING_OPTION)]
    if "[Term]\n" not in lines:
        raise WeaknerError(f"{path} is not an OBO file: it has no [Term].")
    # The parser starts a stanza only after an empty line, and ends it at any other; OBO gives them no meaning.
    stanzas = (part for line in lines if line != "\n" for part in (("\n", line) if line[0] == "[" else (line,)))
    try:
        _, terms, _, _ = obonet.read.get_sections(stanzas)
        return {term["id"]: term for term in terms}
    except (ValueError, KeyError) as error:
        raise WeaknerError(f"{path} is not valid OBO: {error}") from None


def _names(term: Mapping[str, Any], skipped: Skipped) -> list[str]:
    synonyms = [match for synonym in term.get("synonym", ()) if (match := _SYNONYM.match(synonym))]
    exact = [match[1] for match in synonyms if match[2] == "EXACT"]
    skipped["broader, narrower or related synonyms"] += len(synonyms) - len(exact)
    return [re.sub(r"\\(.)", r"\1", name) for name in (term["name"], *exact)]


def _types(key: str, terms: Terms) -> list[str]:
    generation, seen = {key}, {key}
    while generation:
        if found := sorted({_BRANCH_TYPES[ancestor] for ancestor in generation if ancestor in _BRANCH_TYPES}):
            return found
        generation = {parent for child in generation for parent in terms.get(child, {}).get("is_a", ())} - seen
        seen |= generation
    ontology = key.partition(":")[0]
    return [_ONTOLOGY_TYPES[ontology]] if ontology in _ONTOLOGY_TYPES else []
