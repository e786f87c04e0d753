"""Choosing the reader for each file of a terminology source."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path

import pyarrow as pa

from weakner.config.terminology import Layout, TerminologySettings
from weakner.errors import WeaknerError
from weakner.formats.files import find_files, is_about_the_data, plain_name
from weakner.terminology.readers import omop, umls_files
from weakner.terminology.readers.building import Skipped
from weakner.terminology.readers.mesh import read_mesh
from weakner.terminology.readers.obo import read_obo
from weakner.terminology.readers.table import read_table
from weakner.terminology.readers.umls import read_umls

_TABLES = (".csv", ".tsv", ".tab", ".txt", ".psv", ".parquet")
_SPREADSHEETS = (".xls", ".xlsx", ".ods", ".numbers")
_KNOWN = (*_TABLES, *_SPREADSHEETS, *umls_files.ARCHIVES, ".obo", ".xml")


def terminology_files(source: str, skipped: Skipped) -> list[Path]:
    """The source's files that hold terms. One file stands for a whole UMLS release or OMOP vocabulary."""
    files = find_files(source, "terminology")
    if any((folder / "_delta_log").is_dir() for folder in {file.parent for file in files}):
        # Its folder also holds the rows that were deleted.
        raise WeaknerError(f"{source} holds a Delta table's files. Name that table's folder as a source of its own.")
    if len(files) == 1 and Path(source).expanduser().is_file():
        return [_representative(files[0])]
    folders = {file.parent for file in files if _is_umls(file)}
    releases = {folder.parent if folder.name == "META" else folder for folder in folders}
    files = [file for file in _without_companions(files, releases) if not is_about_the_data(file)]
    known = [file for file in files if _is_umls(file) or plain_name(file).suffix in _KNOWN]
    skipped["files in no known format"] += len(files) - len(known)
    if not known:
        raise WeaknerError(f"{source} holds no term table (.csv, .tsv), UMLS release, OBO file or MeSH XML.")
    return [_representative(file) for file in known]


def read_file(path: Path, settings: TerminologySettings, skipped: Skipped) -> pa.Table:
    """The file's rows."""
    suffix, layout = plain_name(path).suffix, _layout(path, settings)
    if _is_umls(path) or suffix in umls_files.ARCHIVES:
        return read_umls(path, settings, skipped)
    if suffix in _SPREADSHEETS:
        raise WeaknerError(f"{path} is a spreadsheet. Save it as CSV UTF-8, and name that file.")
    if suffix == ".obo":
        return read_obo(path, layout, skipped)
    if suffix == ".xml":
        return read_mesh(path, layout, skipped)
    if concepts := omop.open_concepts(path, layout.encoding or "utf-8"):
        return omop.read_omop(concepts, layout.encoding or "utf-8", settings.language, skipped)
    return read_table(path, layout, skipped)


def _is_umls(path: Path) -> bool:
    return umls_files.is_table(path) or path.suffix == ".nlm"


def _representative(path: Path) -> Path:
    """The same path however a file is reached, so that nothing is read twice."""
    if umls_files.is_table(path):
        return min(filter(umls_files.is_table, path.parent.iterdir())).absolute()
    if path.suffix == ".nlm":
        return min(path.parent.glob("*.nlm")).absolute()
    if plain_name(path).stem == "concept_synonym":
        return next((file for file in sorted(path.parent.iterdir()) if _is_omop(file)), path).absolute()
    return path.absolute()


def _is_omop(path: Path) -> bool:
    return plain_name(path).stem == "concept"


def _without_companions(files: Sequence[Path], releases: set[Path]) -> Iterator[Path]:
    """Leave out what UMLS and OMOP downloads hold besides terms. A site's table beside them is kept."""
    vocabularies = {file.parent for file in files if _is_omop(file)}
    for file in files:
        name = plain_name(file)
        if releases.intersection(file.parents) and not (_is_umls(file) or name.suffix in (".csv", ".tsv", ".obo")):
            continue
        if file.parent not in vocabularies or name.stem not in omop.OTHER_TABLES:
            yield file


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
