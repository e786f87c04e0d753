"""Entity classes, as sets of semantic types."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from weakner.errors import WeaknerError
from weakner.terminology.semantic_types import GROUPS, TYPE_NAMES

TIME = "time"
"""The one class that comes from rules, and not from the terminology."""

_DISORDER = "T019 T020 T037 T046 T047 T048 T049 T050 T184 T190 T191"
BUILT_IN = {
    "disorder": _DISORDER,
    "problem": f"{_DISORDER} T033",
    "test": "T034 T059 T060",
    "treatment": "T061 T074 T121 T195 T200",
    "chemical": "T103 T104 T109 T114 T120 T121 T122 T123 T125 T127 T130 T131 T195 T196 T197 T200",
    "anatomy": " ".join(GROUPS["ANAT"]),
    "procedure": "T058 T059 T060 T061",
}
PROTEINS = frozenset({"T116", "T126"})
DRUGS = frozenset({"T121", "T195", "T200"})


@dataclass(frozen=True)
class EntityClass:
    name: str
    types: frozenset[str]
    """Semantic types, and the class names that a site's table may give in their place."""
    excluded: frozenset[str] = frozenset()
    """A concept with one of these types is outside the class, unless it is also a drug."""

    @property
    def has_disorders(self) -> bool:
        return "T047" in self.types

    @property
    def has_compounds(self) -> bool:
        """Names of chemicals are built from pieces, and not as noun phrases."""
        return "T109" in self.types

    @property
    def has_lab_tests(self) -> bool:
        return "T059" in self.types


def entity_classes(specifications: Sequence[str], site_classes: Sequence[str]) -> list[EntityClass]:
    """The classes that `--class` names, less `time`."""
    classes = [_entity_class(text, site_classes) for text in dict.fromkeys(specifications) if text != TIME]
    names = [entity_class.name for entity_class in classes]
    if len(set(names)) < len(names):
        raise WeaknerError(f"Two classes have the same name among {', '.join(names)}.")
    return classes


def _entity_class(specification: str, site_classes: Sequence[str]) -> EntityClass:
    name, _, definition = specification.partition("=")
    name = name.strip().lower()
    if not name or name == TIME:
        raise WeaknerError(f"--class {specification!r} needs a name of its own, as in device=T074,T075.")
    if not definition and name not in BUILT_IN and name not in site_classes:
        known = ", ".join([*BUILT_IN, TIME, *(other for other in site_classes if other not in BUILT_IN)])
        raise WeaknerError(f"Unknown class {name!r}. Use one of {known}, or define it, as in {name}=T074,T075.")
    types: set[str] = set()
    for member in re.findall(r"[^\s,+]+", (definition or BUILT_IN.get(name, "")).upper()):
        if member not in TYPE_NAMES and member not in GROUPS:
            raise WeaknerError(f"Class {name!r}: {member} is neither a UMLS semantic type nor a group.")
        types.update(GROUPS.get(member, [member]))
    narrower = {other for other, members in BUILT_IN.items() if types.issuperset(members.split())}
    excluded = PROTEINS if name == "chemical" and not definition else frozenset()
    return EntityClass(name, frozenset({name, *types, *narrower}), excluded)
