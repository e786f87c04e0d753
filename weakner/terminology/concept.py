"""A concept, as the sources that list them one by one give it."""

from typing import NamedTuple


class Concept(NamedTuple):
    id: str
    names: list[str]
    """The preferred name comes first."""
    types: list[str]
