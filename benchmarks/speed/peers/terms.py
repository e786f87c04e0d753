"""The terminology's rows, read with the standard library alone."""

import csv
import gzip
from collections.abc import Iterator
from pathlib import Path

Row = dict[str, str]


def read_rows(folder: Path) -> Iterator[Row]:
    for path in sorted(folder.glob("*.tsv.gz")):
        with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
            yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)


def lower_cased_terms(folder: Path) -> list[str]:
    """The distinct terms of three characters or more."""
    return sorted({row["term"].lower() for row in read_rows(folder) if len(row["term"]) >= 3})
