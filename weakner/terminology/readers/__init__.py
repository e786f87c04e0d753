"""Reading terminologies, whatever their format, into one table of rows."""

from pathlib import Path

import pyarrow as pa

from weakner.config.terminology import TerminologySettings
from weakner.errors import WeaknerError
from weakner.formats.files import read_lines
from weakner.terminology.readers import open_sources
from weakner.terminology.readers.building import ENCODING_OPTION, Skipped, rows_of
from weakner.terminology.readers.files import read_file, terminology_files
from weakner.terminology.starter import starter_concepts

STARTER, OPEN = "starter", "open"


def sources_of(settings: TerminologySettings) -> tuple[str, ...]:
    """The sources that are read: those named, or else the built-in ones."""
    if settings.terminology:
        return settings.terminology
    return (STARTER, OPEN) if settings.language == "en" and open_sources.is_installed() else (STARTER,)


def read_terminology(settings: TerminologySettings) -> tuple[pa.Table, dict[str, int]]:
    """All sources' rows, with terms as they were written, and counts of what was skipped, by reason."""
    skipped = Skipped()
    parts: list[str | Path] = []
    for source in sources_of(settings):
        parts += [source] if source in (STARTER, OPEN) else terminology_files(source, skipped)
    tables = []
    for part in dict.fromkeys(parts):
        before = skipped.copy()
        tables.append(_read(part, settings, skipped))
        if not len(tables[-1]):
            reasons = ", ".join(f"{count:,} {reason}" for reason, count in (skipped - before).items())
            raise WeaknerError(f"{part} gave no terms." + (f" Skipped: {reasons}." if reasons else ""))
    return pa.concat_tables(tables), dict(+skipped)


def read_term_list(path: str | Path, encoding: str = "utf-8") -> list[str]:
    """The terms of a file with one on each line. Lines that start with `#` are comments."""
    if not Path(path).is_file():
        raise WeaknerError(f"There is no file of terms at {path}.")
    # A spreadsheet pads its one column with separators, and quotes a cell that has a comma.
    lines = (line.strip().rstrip(",;\t ") for line in read_lines(Path(path), encoding, ENCODING_OPTION))
    terms = (line[1:-1].replace('""', '"') if line[:1] == line[-1:] == '"' else line for line in lines)
    return [term for term in terms if term and not term.startswith("#")]


def _read(part: str | Path, settings: TerminologySettings, skipped: Skipped) -> pa.Table:
    if isinstance(part, Path):
        return read_file(part, settings, skipped)
    if part == OPEN:
        return open_sources.read_open_sources(skipped)
    return rows_of(starter_concepts(settings.language), STARTER, skipped)
