"""What all readers share: making rows, and counting what is left out."""

from collections import Counter
from collections.abc import Iterable

import pyarrow as pa
import pyarrow.compute as pc

from weakner.terminology.concept import Concept
from weakner.terminology.rows import ROWS

ENCODING_OPTION = "--terminology-encoding"

Skipped = Counter[str]
"""Counts by reason. A reason reads well after its count: "3 terms with no class or semantic type"."""


def rows_of(concepts: Iterable[Concept], source: str, skipped: Skipped) -> pa.Table:
    """One row for each name and type of each concept."""
    rows = []
    for concept in concepts:
        if not concept.types:
            skipped["concepts with no semantic type"] += 1
        for position, name in enumerate(dict.fromkeys(concept.names)):
            rows += [(concept.id, name, kind, position == 0, source) for kind in concept.types]
    return pa.table(list(zip(*rows, strict=True)), schema=ROWS) if rows else ROWS.empty_table()


def keep(table: pa.Table, wanted: pa.ChunkedArray, reason: str, skipped: Skipped) -> pa.Table:
    """The wanted rows. The others are counted under `reason`."""
    dropped = len(table) - (pc.sum(wanted).as_py() or 0)
    skipped[reason] += dropped
    return table.filter(wanted) if dropped else table


def with_each(table: pa.Table, name: str, lists: pa.ChunkedArray) -> pa.Table:
    """Repeat each row once for every element of its list, which goes into the column `name`."""
    values = pc.list_flatten(lists)
    if len(values) != len(table) or pc.min(pc.list_value_length(lists).fill_null(0)).as_py() != 1:
        table = table.take(pc.list_parent_indices(lists))
    return table.set_column(table.schema.get_field_index(name), name, values)
