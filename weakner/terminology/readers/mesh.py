"""MeSH XML: descriptors and supplementary concept records."""

import gzip
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, iterparse

import pyarrow as pa

from weakner.config.terminology import Layout
from weakner.errors import WeaknerError
from weakner.formats.files import whole
from weakner.terminology.concept import Concept
from weakner.terminology.readers.building import Skipped, rows_of

_RECORD_SETS = {"DescriptorRecordSet": "DescriptorRecord", "SupplementalRecordSet": "SupplementalRecord"}
_SUPPLEMENTARY_TYPES = {"1": "T109", "2": "T061", "3": "T047", "4": "T001", "5": "T098", "6": "T017"}
# Recent releases have no semantic types. The longest of these that starts a tree number stands in.
_TREE_TYPES = {
    "A": "T023", "A10": "T024", "A11": "T025", "A12": "T031",
    "B": "T001", "B03": "T007", "B04": "T005",
    "C": "T047", "C04": "T191", "C23.300": "T190", "C23.550": "T046", "C23.888": "T184", "C25": "T037", "C26": "T037",
    "D": "T109", "D01": "T197", "D06": "T125", "D08": "T126", "D12": "T116", "D13": "T114", "D26": "T121",
    "D27": "T120", "D27.505": "T121",
    "E": "T061", "E01": "T060", "E01.370.225": "T059", "E05": "T062", "E07": "T074",
    "F": "T041", "F03": "T048", "G": "T038", "H": "T090", "I": "T054", "J": "T073", "J02": "T168", "K": "T078",
    "L": "T170", "M": "T098", "N": "T058", "V": "T170", "Z": "T083",
}  # fmt: skip


def read_mesh(path: Path, layout: Layout, skipped: Skipped) -> pa.Table:
    """Each record's heading and entry terms."""
    return rows_of(map(_concept, _records(path)), layout.source or "mesh", skipped)


def _records(path: Path) -> Iterator[Element]:
    try:
        with whole(path), gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
            events = iterparse(stream, ("start", "end"))
            _, root = next(events)
            if root.tag not in _RECORD_SETS:
                raise WeaknerError(f"{path} holds <{root.tag}>, not MeSH descriptors or supplementary records.")
            for event, element in events:
                if event == "end" and element.tag == _RECORD_SETS[root.tag]:
                    yield element
                    root.clear()
    except (ParseError, ValueError) as error:
        raise WeaknerError(f"{path} is not well-formed XML: {error}.") from None


def _concept(record: Element) -> Concept:
    def texts(*paths: str) -> list[str]:
        return [" ".join(element.text.split()) for path in paths for element in record.iterfind(path) if element.text]

    types = (
        texts("ConceptList/Concept/SemanticTypeList/SemanticType/SemanticTypeUI")
        or [_tree_type(number) for number in texts("TreeNumberList/TreeNumber")]
        or [_SUPPLEMENTARY_TYPES.get(record.get("SCRClass", ""), "")]
    )
    return Concept(
        "MESH:" + "".join(texts("DescriptorUI", "SupplementalRecordUI")),
        texts("DescriptorName/String", "SupplementalRecordName/String", "ConceptList/Concept/TermList/Term/String"),
        sorted(set(types) - {""}),
    )


def _tree_type(number: str) -> str:
    return _TREE_TYPES.get(max(filter(number.startswith, _TREE_TYPES), key=len, default=""), "")
