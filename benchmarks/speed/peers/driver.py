"""Builds or times a peer, inside its environment."""

import importlib
from pathlib import Path
from types import ModuleType

from benchmarks.speed import throughput

BATCH_NOTES = 10
"""Small, as the slowest peers take most of a second for so many. The peers work a note at a time anyway."""


def build(peer: str, terms: str, folder: str) -> None:
    _module(peer).build(Path(terms), Path(folder))


def rate(peer: str, folder: str, warm_up: str, notes: str, seconds: float) -> dict[str, float]:
    return throughput.measure(_module(peer).load(Path(folder)), list, BATCH_NOTES, warm_up, notes, seconds)


def _module(peer: str) -> ModuleType:
    return importlib.import_module(f"benchmarks.speed.peers.with_{peer}")
