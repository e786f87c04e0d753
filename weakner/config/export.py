"""What to export, and where."""

from typing import Literal

from weakner.config.base import Repeated
from weakner.config.notes import NoteSettings


class ExportSettings(NoteSettings):
    annotations: str
    """The table that `weakner tag` wrote."""
    format: Literal["mentions", "omop", "brat", "conll", "semeval"]
    """One row per mention, OMOP's NOTE_NLP, or a corpus format. brat and conll need --notes."""
    out: str
    """A folder, or a file ending in .csv, .jsonl, .conll or .pipe. Rows are CSV, unless this is a catalog name or
    ends in .delta, .parquet or .jsonl."""
    replace: bool = False
    """Replace the file, or the earlier export's folder, at --out."""
    label: Repeated = ()
    """Export only the mentions of this class."""
    language: str = "en"
    """The notes' language, as a two-letter code."""
    omop_vocabulary: str | None = None
    """A folder or schema with CONCEPT and CONCEPT_RELATIONSHIP. Without it, OMOP's concept columns are 0."""
    umls: str | None = None
    """The UMLS release that the model's CUIs come from, through which they are mapped to OMOP's vocabularies."""
