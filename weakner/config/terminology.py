"""Which terminology files to read, and how."""

import re
from typing import Annotated, Any, Literal

import yaml
from pydantic import AfterValidator, BeforeValidator

from weakner.config.base import Repeated, Settings


def _type_or_class(value: str) -> str:
    return value.upper() if re.fullmatch(r"[Tt]\d{3}", value) else value.lower()


class Layout(Settings):
    """How to read the terminology files whose names match `files`."""

    files: Repeated = ("*",)
    """Patterns for file names, such as `*farmaci*.csv`. Case is ignored."""
    encoding: str | None = None
    """These files' encoding."""
    term_columns: Repeated = ()
    """The columns that hold terms. The first is the concept's preferred name."""
    class_column: str | None = None
    """The column that holds a class or semantic type."""
    concept_column: str | None = None
    """The column that holds concept ids."""
    concept_prefix: str | None = None
    """Put before each id, with a colon."""
    semantic_type: Annotated[str, AfterValidator(_type_or_class)] | None = None
    """The class or semantic type of terms to which the file gives none."""
    coding: Literal["icd9cm", "icd10cm"] | None = None
    """The classification that the ids belong to. Each code then gets its prefix and its chapter's semantic type."""
    source: str | None = None
    """The source's name. By default it is the file's."""
    replace: dict[str, str] = {}  # noqa: RUF012
    """Regular expressions to replace in each term, in order, for files that were published damaged."""


def _from_flag(value: Any) -> Any:
    try:
        return yaml.safe_load(value) if isinstance(value, str) else value
    except yaml.YAMLError:
        raise ValueError("expected YAML such as '{files: drugs.csv, semantic_type: chemical}'") from None


class TermFileSettings(Settings):
    terminology_encoding: str = "utf-8"
    """The encoding of term tables and block lists."""


class TerminologySettings(TermFileSettings):
    terminology: Repeated = ()
    """A terminology file, folder or glob; `starter` for the built-in lists; `open` for HPO and ICD-10-CM. Without
    any, `starter` is used, and `open` too where it is installed."""
    language: str = "en"
    """The notes' language, as a two-letter code."""
    term_column: str | None = None
    """A term table's column of terms, if it has none of the usual names."""
    class_column: str | None = None
    """A term table's column of classes or semantic types, if it has none of the usual names."""
    concept_column: str | None = None
    """A term table's column of concept ids, if it has none of the usual names."""
    terminology_layouts: tuple[Annotated[Layout, BeforeValidator(_from_flag)], ...] = ()
    """Columns, encoding and types for particular files, in YAML; conf/italian.yaml has examples."""
    umls_sources: Repeated = ()
    """Read only these UMLS vocabularies, such as SNOMEDCT_US and RXNORM. By default all are read."""
    umls_languages: Repeated = ()
    """Read UMLS names in these languages, such as ITA and ENG. By default only the notes' language is read."""
