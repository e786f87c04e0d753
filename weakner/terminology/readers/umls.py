"""UMLS names and semantic types, from MRCONSO.RRF and MRSTY.RRF."""

from collections.abc import Iterator, Sequence
from functools import reduce
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from weakner.config.terminology import TerminologySettings
from weakner.errors import WeaknerError
from weakner.terminology.readers.building import Skipped, keep, with_each
from weakner.terminology.readers.languages import LANGUAGES
from weakner.terminology.readers.umls_files import ARCHIVES, Part, blocks_of, is_table, parts_of, release_files
from weakner.terminology.rows import ROWS

_MRCONSO = "CUI|LAT|TS|LUI|STT|SUI|ISPREF|AUI|SAUI|SCUI|SDUI|SAB|TTY|CODE|STR|SRL|SUPPRESS|CVF|"
_MRSTY = "CUI|TUI|STN|STY|ATUI|CVF|"
_PREFERRED = {"TS": "P", "STT": "PF", "ISPREF": "Y"}


def read_umls(path: Path, settings: TerminologySettings, skipped: Skipped) -> pa.Table:
    """The rows of the release that `path` is, or belongs to. A row's source is its UMLS vocabulary."""
    languages = _languages(settings)
    with release_files(path) as files:
        name_parts, type_parts = parts_of("MRCONSO", files, path), parts_of("MRSTY", files, path)
        types = pa.concat_tables(_tables(type_parts, _MRSTY, ["CUI", "TUI"]))
        blocks = _tables(name_parts, _MRCONSO, ["CUI", "LAT", "SAB", "STR", "SUPPRESS", *_PREFERRED])
        names = [_wanted(block, languages, settings.umls_sources, skipped) for block in blocks]
    _check_sources(names, settings.umls_sources, languages, path)
    return pa.concat_tables(_typed(names, types, skipped))


def read_codes(files: Sequence[Path], sources: Sequence[str]) -> pa.Table:
    """The distinct CUI, SAB and CODE of these vocabularies, from the release that is among the files."""
    path = next((file for file in files if is_table(file) or file.suffix.lower() in ARCHIVES), files[0])
    columns = ["CUI", "SAB", "CODE"]
    with release_files(path) as release:
        blocks = _tables(parts_of("MRCONSO", release, path), _MRCONSO, [*columns, "SUPPRESS"])
        is_wanted = pc.field("SAB").isin(sources) & (pc.field("SUPPRESS") != "O")  # O marks an obsolete code
        return pa.concat_tables(block.filter(is_wanted).group_by(columns).aggregate([]) for block in blocks)


def _languages(settings: TerminologySettings) -> list[str]:
    if settings.umls_languages:
        return [LANGUAGES[code].lat if code in LANGUAGES else code.upper() for code in settings.umls_languages]
    if settings.language not in LANGUAGES:
        raise WeaknerError(f"Name UMLS's code for the language '{settings.language}' with --umls-languages.")
    return [LANGUAGES[settings.language].lat]


def _tables(parts: Sequence[Part], header: str, columns: list[str]) -> Iterator[pa.Table]:
    names = header.split("|")
    is_empty = True
    for part, block in blocks_of(parts):
        is_empty = False
        try:
            yield pyarrow.csv.read_csv(
                pa.BufferReader(block),
                pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=len(block) + 1),
                pyarrow.csv.ParseOptions(delimiter="|", quote_char=False),
                pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(columns, pa.string()), include_columns=columns),
            )
        except pa.ArrowInvalid as error:
            if "UTF8" in str(error):
                raise WeaknerError(f"{part} is not UTF-8, as UMLS files are. Copy it again unchanged.") from None
            raise WeaknerError(
                f"{part} has a row without the {len(names) - 1} fields of {header} Either the file is cut short, or "
                "the part that follows it is missing."
            ) from None
    if is_empty:
        raise WeaknerError(f"{parts[0]} is empty.")


def _wanted(names: pa.Table, languages: list[str], sources: Sequence[str], skipped: Skipped) -> pa.Table:
    names = keep(names, pc.is_in(names["LAT"], pa.array(languages)), "UMLS names in other languages", skipped)
    if sources:
        is_chosen = pc.is_in(names["SAB"], pa.array([source.upper() for source in sources]))
        names = keep(names, is_chosen, "UMLS names from other vocabularies", skipped)
    names = keep(names, pc.equal(names["SUPPRESS"], "N"), "suppressed UMLS names", skipped)
    preferred = reduce(pc.and_, (pc.equal(names[column], value) for column, value in _PREFERRED.items()))
    return pa.table(
        [names["CUI"], names["STR"], pa.nulls(len(names), pa.string()), preferred, names["SAB"]], schema=ROWS
    )


def _check_sources(names: list[pa.Table], sources: Sequence[str], languages: list[str], path: Path) -> None:
    found = {source for block in names for source in pc.unique(block["source"]).to_pylist()}
    if absent := [source for source in sources if source.upper() not in found]:
        raise WeaknerError(f"--umls-sources: {path} has no {'/'.join(languages)} names from {', '.join(absent)}.")


def _typed(names: list[pa.Table], types: pa.Table, skipped: Skipped) -> Iterator[pa.Table]:
    """Takes the blocks out of `names` as it goes, so that a release is never in memory twice."""
    concepts = types.group_by("CUI", use_threads=False).aggregate([("TUI", "list")]).combine_chunks()
    ids = pa.chunked_array([chunk for block in names for chunk in block["concept_id"].chunks], pa.string())
    positions = pc.index_in(ids, concepts["CUI"].combine_chunks())
    skipped["concepts with no semantic type"] += pc.count_distinct(ids.filter(pc.is_null(positions))).as_py()
    while names:
        block = names.pop(0)
        yield with_each(block, "semantic_type", concepts["TUI_list"].take(positions[: len(block)]))
        positions = positions[len(block) :]
