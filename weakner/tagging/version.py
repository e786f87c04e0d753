"""A fingerprint of everything outside the model folder that can change what is tagged."""

import hashlib
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from importlib.resources.abc import Traversable

TAGGING_PACKAGES = ("text", "terminology/matching.py", "tagging", "clinical", "sequence")
WORD_LIBRARIES = ("pystemmer", "simplemma")


@cache
def engine_version() -> str:
    """A hash of the source and not a number, which someone would one day forget to raise."""
    digest = hashlib.sha256(" ".join(version(library) for library in WORD_LIBRARIES).encode())
    for name in TAGGING_PACKAGES:
        for file in _sources(files("weakner").joinpath(*name.split("/"))):
            digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:8]


def _sources(place: Traversable) -> list[Traversable]:
    if place.is_dir():
        return [file for child in sorted(place.iterdir(), key=lambda child: child.name) for file in _sources(child)]
    return [place] if place.name.endswith((".py", "language.yaml")) else []
