"""Word alignment with eflomal, which learns from the pairs that it is given and needs no pretrained model."""

import importlib.util
import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from weakner.errors import WeaknerError
from weakner.transfer.pairs import ENGLISH, Link, Pair
from weakner.transfer.words import Word, words_of

MOST_WORDS = 200
"""Longer pairs get no links: the time grows with the square of the length, and the accuracy falls."""
_THREADS = "OMP_NUM_THREADS"


def check_aligner() -> None:
    if importlib.util.find_spec("eflomal") is None:
        raise WeaknerError('This needs eflomal, which is not installed: run pip install "weakner[transfer]".')


def align(pairs: Sequence[Pair], language: str, samplers: int = 1, cores: int = 1) -> list[Pair]:
    """The pairs with their links. eflomal samples at random and takes no seed, so a few differ from run to run."""
    check_aligner()
    from eflomal import Aligner

    sources = list(words_of([pair.source for pair in pairs], ENGLISH))
    targets = list(words_of([pair.target for pair in pairs], language))
    usable = [at for at, sides in enumerate(zip(sources, targets, strict=True)) if all(map(_is_alignable, sides))]
    aligned = list(pairs)
    if not usable:
        return aligned
    with tempfile.TemporaryDirectory(prefix="weakner-") as folder, _threads(cores):
        files = Path(folder, "forward"), Path(folder, "backward")
        lines = (_lines(side, usable) for side in (sources, targets))
        Aligner(n_samplers=samplers).align(*lines, *map(str, files))
        for at, *directions in zip(usable, *(file.read_text().splitlines() for file in files), strict=True):
            forward, backward = (_links(line, sources[at], targets[at]) for line in directions)
            aligned[at] = replace(pairs[at], forward=forward, backward=backward)
    return aligned


@contextmanager
def _threads(cores: int) -> Iterator[None]:
    """eflomal is a child process, whose outer threads take the two directions and whose inner ones the samplers."""
    cores, before = min(cores, os.cpu_count() or 1), os.environ.get(_THREADS)
    os.environ[_THREADS] = f"2,{cores // 2}" if cores > 1 else "1"
    try:
        yield
    finally:
        if before is None:
            del os.environ[_THREADS]
        else:
            os.environ[_THREADS] = before


def _is_alignable(words: list[Word]) -> bool:
    return 0 < len(words) <= MOST_WORDS


def _lines(side: list[list[Word]], chosen: list[int]) -> Iterator[str]:
    """Keys stand for the words, so that inflections share their counts and no text reaches a temporary file."""
    return (" ".join([str(word.key) for word in side[at]]) for at in chosen)


def _links(line: str, source: list[Word], target: list[Word]) -> tuple[Link, ...]:
    positions = (link.split("-") for link in line.split())
    return tuple((source[int(left)].begin, target[int(right)].begin) for left, right in positions)
