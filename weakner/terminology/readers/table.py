"""Term tables: from a full export with ids and semantic types down to a spreadsheet of terms and classes."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from weakner.config.terminology import Layout
from weakner.errors import WeaknerError
from weakner.formats.delimited import column_key
from weakner.formats.files import plain_name
from weakner.terminology.readers import icd
from weakner.terminology.readers.building import Skipped, keep, with_each
from weakner.terminology.readers.tabular import TableFile, open_table
from weakner.terminology.rows import ROWS
from weakner.terminology.semantic_types import TYPE_NAMES

# The usual names of each column, best first.
TERM_COLUMNS = ("term", "terms", "str", "string", "name", "conceptname", "phrase", "text", "description")
SYNONYM_COLUMNS = ("synonym", "abbreviation")
TYPE_COLUMNS = ("semantictype", "semantictypes", "tui", "tuis", "sty", "typeids")
CLASS_COLUMNS = (*TYPE_COLUMNS, "class", "label", "category", "type", "entitytype")
CONCEPT_COLUMNS = ("conceptid", "cui", "code", "conceptcode", "id")
_TRUE = pa.array(["1", "1.0", "true", "t", "yes", "y", "p", "x", "vero", "wahr", "vrai"])
_TYPE_BY_NAME = {name.lower(): tui for tui, name in TYPE_NAMES.items() if name != "Chemical"}  # that is a class too


def read_table(path: Path, layout: Layout, skipped: Skipped) -> pa.Table:
    """A table's rows. A column that the layout names comes before the usual names."""
    file = _open(path, layout)
    terms = _term_columns(file.columns, layout)
    class_column = _first(file.columns, layout.class_column, () if _is_typed(layout) else CLASS_COLUMNS)
    concept_column = _first(file.columns, layout.concept_column, CONCEPT_COLUMNS)
    others = [name for name in ("preferred", "source") if name in file.columns]
    table = file.read(name for name in [*terms, class_column, concept_column, *others] if name)

    def column(name: str | None) -> pa.ChunkedArray:
        return table[name] if name in table.column_names else pa.chunked_array([pa.nulls(len(table), pa.string())])

    _check_ids(column(concept_column), layout, path)
    ids, types = _ids_and_types(column(concept_column), column(class_column), layout)
    source = column("source").fill_null(layout.source or _source_name(path))
    preferred = pc.is_in(pc.utf8_lower(column("preferred")), _TRUE) if "preferred" in others else _firsts(ids)
    parts = [pa.table([ids, table[terms[0]], types, preferred, source], schema=ROWS)]
    for name in terms[1:]:
        synonyms = pa.table([ids, table[name], types, pa.repeat(False, len(table)), source], schema=ROWS)
        parts.append(synonyms.filter(pc.is_valid(table[name])))
    rows = _usable(pa.concat_tables(parts), layout, skipped)
    return _one_type_a_row(rows, names_are_types=class_column in TYPE_COLUMNS)


def _open(path: Path, layout: Layout) -> TableFile:
    def is_header(columns: Collection[str]) -> bool:
        typed = _is_typed(layout) or _first(columns, layout.class_column, CLASS_COLUMNS)
        return bool(typed and _term_columns(columns, layout))

    file = open_table(path, layout.encoding or "utf-8", is_header)
    if file is None:
        raise WeaknerError(
            f"{path} has no header row with a column of terms ('{(layout.term_columns or TERM_COLUMNS)[0]}') and a "
            f"column of classes ('{layout.class_column or 'class'}' or 'semantic_type'). Add one, name the columns "
            "with --term-column and --class-column, or describe the file under terminology_layouts in --config."
        )
    return file


def _source_name(path: Path) -> str:
    """The parts that Spark writes are one source, named by their folder."""
    return plain_name(path.parent if path.name.startswith("part-") else path).stem


def _is_typed(layout: Layout) -> bool:
    return bool(layout.semantic_type or layout.coding)


def _first(columns: Collection[str], named: str | None, usual: Sequence[str]) -> str | None:
    return next((name for name in (column_key(named or ""), *usual) if name and name in columns), None)


def _term_columns(columns: Collection[str], layout: Layout) -> list[str]:
    named = [column_key(name) for name in layout.term_columns]
    if named and named[0] in columns:
        return named
    return [name for name in TERM_COLUMNS if name in columns][:1] + [
        name for name in SYNONYM_COLUMNS if name in columns
    ]


def _check_ids(ids: pa.ChunkedArray, layout: Layout, path: Path) -> None:
    if (layout.coding or layout.concept_prefix) and 0 < len(ids) == ids.null_count:
        raise WeaknerError(f"{path} has no ids in a column '{layout.concept_column or 'code'}', as its layout expects.")
    for code in ids.drop_null().to_pylist() if layout.coding else ():
        if icd.is_damaged(str(layout.coding), code):
            raise WeaknerError(
                f"{path} has the code {code}, which lacks its leading zeros or its dot, as in 003.0. Spreadsheets "
                "do this: use the file as published, or import the column as text."
            )


def _ids_and_types(
    ids: pa.ChunkedArray, types: pa.ChunkedArray, layout: Layout
) -> tuple[pa.ChunkedArray, pa.ChunkedArray]:
    if layout.coding:
        coded = [icd.classify(layout.coding, code) if code else (None, None) for code in ids.to_pylist()]
        ids, chapters = (pa.chunked_array([[pair[side] for pair in coded]], pa.string()) for side in (0, 1))
        types = pc.coalesce(types, chapters)
    elif layout.concept_prefix:
        ids = pc.binary_join_element_wise(layout.concept_prefix.rstrip(":"), ids, ":")
    return ids, types.fill_null(layout.semantic_type) if layout.semantic_type else types


def _firsts(ids: pa.ChunkedArray) -> pa.ChunkedArray:
    """Without a `preferred` column, a concept's first term is its name."""
    return pc.or_(pc.is_null(ids), pc.equal(pc.index_in(ids, ids.combine_chunks()), pa.array(range(len(ids)), "int32")))


def _usable(rows: pa.Table, layout: Layout, skipped: Skipped) -> pa.Table:
    for pattern, replacement in layout.replace.items():
        try:
            rows = rows.set_column(1, "term", pc.replace_substring_regex(rows["term"], pattern, replacement))
        except pa.ArrowInvalid as error:
            raise WeaknerError(f"terminology_layouts: cannot replace '{pattern}'. {error}") from None
    rows = keep(rows, pc.not_equal(rows["term"].fill_null(""), ""), "rows with no term", skipped)
    return keep(rows, pc.is_valid(rows["semantic_type"]), "terms with no class or semantic type", skipped)


def _one_type_a_row(rows: pa.Table, names_are_types: bool) -> pa.Table:
    cells = pc.unique(rows["semantic_type"])
    parsed = pa.array([_types_in(cell, names_are_types) for cell in cells.to_pylist()], pa.list_(pa.string()))
    return with_each(rows, "semantic_type", parsed.take(pc.index_in(rows["semantic_type"], cells)))


def _types_in(cell: str, names_are_types: bool) -> list[str]:
    """`T047`, `t047|T191`, `Disease or Syndrome`, or a class such as `Disorder`."""
    cell = unicodedata.normalize("NFKC", cell).rstrip(".")
    if re.fullmatch(r"(\W*T\d{3})+\W*", cell, re.IGNORECASE):
        return re.findall(r"T\d{3}", cell.upper())
    names = [" ".join(name.split()) for name in re.split("[|;]", cell.lower()) if name.strip()]
    return [_TYPE_BY_NAME.get(name, name) if names_are_types else name for name in names]
