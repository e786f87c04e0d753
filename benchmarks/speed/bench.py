"""The benchmark's options, and its folder of things that are made once."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from weakner import console
from weakner.config.base import Settings

ModelName = Literal["default", "dictionary", "paper", "time", "italian"]
PeerName = Literal["ahocorasick", "spacy", "medcat", "quickumls", "sparknlp"]


class Bench(Settings):
    data: Path
    """The data folder, with raw/, terminology/ and gold/."""
    work: Path
    """Where inputs, models and peers are kept, and results and logs are written."""
    models: tuple[ModelName, ...] = ("default", "dictionary", "paper", "time", "italian")
    """The models to train and to time on one core."""
    peers: tuple[PeerName, ...] = ("ahocorasick", "spacy", "medcat", "quickumls", "sparknlp")
    """The peers to time."""
    core_notes: int = 20_000
    """Notes to tag on one core."""
    core_seconds: float = 10
    """CPU seconds after which a tagger on one core gets no further notes."""
    small: int = 5_000
    """Notes to train the models on, and to export in every format."""
    spark_nlp_notes: int = 1_000
    """Notes to give Spark NLP."""
    medium: int = 100_000
    """Notes in the smaller tagging job, the gzip file and the skewed table."""
    large: int = 1_000_000
    """Notes in the large tagging and training jobs."""
    files: int = 50_000
    """Tiny files."""
    long_note: int = 10_000_000
    """Characters in the longest note."""
    umls_rows: int = 17_000_000
    """Rows of MRCONSO."""
    cores: int = 2
    """Cores for Spark."""
    timeout: float = 3600
    """Seconds after which one measured program is stopped."""

    def cached(self, name: str, make: Callable[[Path], object]) -> Path:
        """A folder in `work`, filled by `make` if it is not there. An interrupted one does not count."""
        folder = self.work / name
        if not folder.exists():
            partial = self.emptied(f"{name}.partial")
            partial.mkdir()
            with console.step(f"Making {name}"):
                make(partial)
            partial.rename(folder)
        return folder

    def emptied(self, name: str) -> Path:
        """A path in `work` with nothing at it."""
        path = self.work / name
        shutil.rmtree(path, ignore_errors=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        return path
