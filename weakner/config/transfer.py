"""What `weakner transfer` is told."""

from typing import Self

from pydantic import Field, model_validator

from weakner.config.base import Repeated, Settings
from weakner.config.gold import GoldSettings
from weakner.config.notes import NoteSettings
from weakner.config.spark import SparkSettings


class ProjectionSettings(Settings):
    language: str
    """The language to transfer into, as a two-letter code."""
    classes: Repeated = Field((), alias="class")
    """Transfer only these classes. Define one that is not built in as for training, such as device=T074."""
    min_agreement: float = Field(0.5, ge=0, le=1)
    """Drop a phrase that received its class in less than this share of its occurrences."""
    min_support: int | None = Field(None, gt=0)
    """A term enters the dictionary if this many patients, or else different sentences, have it. By default 1, and 10
    with --notes."""

    @property
    def labels(self) -> set[str]:
        return {specification.partition("=")[0].strip().lower() for specification in self.classes}


class TransferSettings(SparkSettings, NoteSettings, GoldSettings, ProjectionSettings):
    out: str = Field(min_length=1)
    """A folder or URI for silver.jsonl, dictionary.csv and the table of alignments."""
    replace: bool = False
    """Replace the silver corpus and the dictionary of an earlier run."""
    model: str | None = None
    """An English model, to tag the English side. Or give that side's mentions with --gold."""
    parallel: Repeated = ()
    """A file, folder or glob of sentence pairs: English, a tab and the translation, or files such as x.en and x.it."""
    parallel_encoding: str = "utf-8"
    """The parallel files' encoding."""
    translator: str | None = None
    """A Hugging Face translation model, by name or folder, to translate --notes or --gold in place of --parallel."""
    translator_prefix: str | None = None
    """Put before each sentence, for a translator that needs an instruction, such as '>>ita<< '."""
    samplers: int = Field(3, gt=0)
    """How many runs of the aligner are averaged. More take longer, and vary less."""

    @model_validator(mode="after")
    def _one_route(self) -> Self:
        if self.language == "en":
            raise ValueError("--language is the language to transfer into, so it cannot be en.")
        if bool(self.model) == bool(self.gold):
            raise ValueError("Give the English mentions with either --model or --gold.")
        if bool(self.parallel) == bool(self.translator):
            raise ValueError("Give the translations with either --parallel or --translator.")
        if bool(self.notes) != bool(self.model and self.translator):
            raise ValueError("--notes gives the English text for --model with --translator, and has no other use here.")
        return self
