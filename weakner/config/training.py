"""What to train, and how."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, field_validator

from weakner.config.base import Repeated, listed
from weakner.config.engine import EngineSettings
from weakner.config.notes import NoteSettings
from weakner.config.parts import Part
from weakner.config.sequence import SequenceSettings
from weakner.config.spark import SparkSettings
from weakner.config.terminology import TermFileSettings, TerminologySettings
from weakner.errors import WeaknerError


class LexiconSettings(TerminologySettings):
    site_terms: Repeated = ()
    """A table of your own terms, which are always tagged. A table with class names for types counts as one anyway."""
    pos_model: str | None = None
    """Weights from `weakner fit-pos`, in place of the language's built-in ones."""


class ModelSettings(SequenceSettings, TermFileSettings):
    classes: Repeated = Field(("disorder",), alias="class", min_length=1)
    """What to tag: disorder, problem, test, treatment, chemical, anatomy, procedure, time, a class of your own term
    table, or a definition from semantic types and groups, such as device=T074,T075."""
    method: Literal["default", "paper", "dictionary", "signature"] = "default"
    """`paper` is Ghiasvand & Kate's method, `signature` their baseline, `dictionary` the longest match alone."""
    span: Literal["term", "phrase"] = "term"
    """Tag the name ("ulcerative colitis") or its whole noun phrase ("her moderate ulcerative colitis")."""
    link_to: str | None = None
    """Keep concept ids to one vocabulary: an id prefix such as MESH, or a UMLS source."""
    block_list: Repeated = ()
    """A file of phrases, one on a line, that are never tagged."""
    cues: Repeated = ()
    """A YAML file of your own assertion cues and section headings."""
    without: Annotated[tuple[Part, ...], BeforeValidator(listed)] = ()
    """Leave out a part of the method, to see what it adds; docs/accuracy.md lists the parts."""

    @field_validator("classes")
    @classmethod
    def _in_lower_case(cls, classes: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(specification.strip().lower() for specification in classes)


class TrainSettings(ModelSettings, LexiconSettings, EngineSettings, NoteSettings, SparkSettings):
    """The options of `train`. Its stages take the same ones, so that one list or file serves all three."""

    work: str | None = None
    """Where the lexicon and the label tables are kept. By default it is beside the model, as MODEL_work."""
    model: str | None = None
    """The model's folder."""

    @property
    def model_location(self) -> str:
        if not self.model:
            raise WeaknerError("Say where the model goes with --model.")
        return self.model
