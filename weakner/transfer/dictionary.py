"""The (text, group) → ids dictionary, as a term table."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

import pyarrow as pa

from weakner.terminology.classes import TIME, entity_classes
from weakner.terminology.rows import ROWS
from weakner.terminology.semantic_types import TYPE_NAMES
from weakner.transfer.consistency import Sighting, Trusted
from weakner.transfer.projection import Phrase

SOURCE = "transfer"
# Mentions have classes and no types. A class name in a term table would make each term a site's own, always tagged.
TYPE_OF_CLASS = {
    "disorder": "T047",
    "problem": "T033",
    "test": "T059",
    "treatment": "T061",
    "chemical": "T121",
    "anatomy": "T023",
    "procedure": "T058",
}
RIVAL_SHARE = 0.5
"""A term keeps each concept id that it received at least this often, beside its commonest."""


def types_of(classes: Sequence[str]) -> dict[str, str]:
    """The semantic type that stands for each class, given the `--class` options."""
    defined = entity_classes([specification for specification in classes if "=" in specification], ())
    return TYPE_OF_CLASS | {one.name: min(one.types & TYPE_NAMES.keys(), default=one.name) for one in defined}


def build_dictionary(seen: Iterable[Sighting], trusted: Trusted, types: dict[str, str], min_support: int) -> pa.Table:
    """A row for each term, class and concept. A concept's commonest term is its preferred one."""
    groups: dict[tuple[Phrase, str], list[Sighting]] = defaultdict(list)
    for sighting in seen:
        if (sighting.phrase, sighting.label) in trusted and sighting.label != TIME:
            groups[sighting.phrase, sighting.label].append(sighting)
    supported = (group for group in groups.values() if len({one.witness for one in group}) >= min_support)
    rows, named = [], set()
    for _, term, label, concept in sorted(entry for group in supported for entry in _entries(group)):
        rows.append((concept or None, term, types.get(label, label), concept not in named, SOURCE))
        named.add(concept or None)
    return pa.Table.from_pylist([dict(zip(ROWS.names, row, strict=True)) for row in rows], ROWS)


def _entries(group: list[Sighting]) -> Iterator[tuple[int, str, str, str]]:
    """The negated count, term, class and concept id, which is empty where there is none."""
    spellings = Counter(sighting.text for sighting in group)
    term = max(spellings, key=lambda text: (spellings[text], text))
    concepts = Counter(concept for sighting in group for concept in sighting.concept_ids) or Counter({"": len(group)})
    for concept, count in concepts.items():
        if count >= RIVAL_SHARE * max(concepts.values()):
            yield -count, term, group[0].label, concept
