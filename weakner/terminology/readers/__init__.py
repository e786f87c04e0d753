"""Reading terminologies, whatever their format, into one table of rows."""

from fnmatch import fnmatch
from pathlib import Path

import pyarrow as pa

from weakner.config.terminology import Layout, TerminologySettings
from weakner.errors import WeaknerError
from weakner.formats.files import find_files, plain_name, read_lines
from weakner.terminology.readers.building import ENCODING_OPTION, Skipped
from weakner.terminology.readers.table import read_table


def read_terminology(settings: TerminologySettings) -> tuple[pa.Table, dict[str, int]]:
    """All sources' rows, with terms as they were written, and counts of what was skipped, by reason."""
    skipped = Skipped()
    files = [file for source in settings.terminology for file in find_files(source, "terminology")]
    if not files:
        raise WeaknerError("Give --terminology.")
    rows = pa.concat_tables(read_table(file, _layout(file, settings), skipped) for file in files)
    return rows, dict(+skipped)


def read_term_list(path: str | Path, encoding: str = "utf-8") -> list[str]:
    """The terms of a file with one on each line. Lines that start with `#` are comments."""
    lines = (line.strip() for line in read_lines(Path(path), encoding, ENCODING_OPTION))
    return [line for line in lines if line and not line.startswith("#")]


def _layout(path: Path, settings: TerminologySettings) -> Layout:
    general = Layout(
        encoding=settings.terminology_encoding,
        term_columns=(settings.term_column,) if settings.term_column else (),
        class_column=settings.class_column,
        concept_column=settings.concept_column,
    )
    names = (path.name.lower(), str(plain_name(path)))
    for layout in settings.terminology_layouts:
        if any(fnmatch(name, pattern.lower()) for pattern in layout.files for name in names):
            return general.model_copy(update=layout.model_dump(exclude_unset=True))
    return general
