"""The starter terminology: short model-written lists for demos, tests and a first try on real notes.

Each language has a folder of text files. `[T047]` sets the semantic type of the lines below it, and each of those
is one concept, with its names between bars. A concept's id derives from its first name, so that one must not change.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from weakner.errors import WeaknerError
from weakner.terminology.concept import Concept

_FOLDER = Path(__file__).parent


def starter_concepts(language: str) -> Iterator[Concept]:
    """The language's concepts."""
    languages = sorted({file.parent.name for file in _FOLDER.glob("*/*.txt")})
    if language not in languages:
        raise WeaknerError(
            f"There is a starter terminology for {' and '.join(languages)}, and none for '{language}'. "
            "Name your own with --terminology."
        )
    for file in sorted((_FOLDER / language).glob("*.txt")):
        yield from _concepts_in(file)


def _concepts_in(file: Path) -> Iterator[Concept]:
    types: list[str] = []
    for line in file.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            types = line.strip("[]").split()
        elif line and not line.startswith("#"):
            names = line.split(" | ")
            yield Concept("STARTER:" + re.sub(r"\W+", "-", names[0].lower()), names, types)
