"""The files of a UMLS release, as a folder, a zip or gzip parts, read as one stream for each table."""

import gzip
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from string import ascii_lowercase

from weakner.errors import WeaknerError
from weakner.formats.files import whole

Part = Path | zipfile.Path

ARCHIVES = (".zip", ".nlm")
_TABLE = re.compile(r"(?P<table>MRCONSO|MRSTY)\.RRF(?:\.(?!gz$)(?P<part>[a-z]{2}))?(?:\.gz)?", re.IGNORECASE)
_PART_NAMES = [first + second for first in ascii_lowercase for second in ascii_lowercase]
_BLOCK_BYTES = 1 << 25


def is_table(path: Path) -> bool:
    """Whether this is MRCONSO or MRSTY, or a part of one."""
    return bool(_TABLE.fullmatch(path.name))


@contextmanager
def release_files(path: Path) -> Iterator[list[Part]]:
    """The files of the release that `path` belongs to: its neighbours, or what is inside the archive."""
    if path.suffix.lower() not in ARCHIVES:
        yield list(path.parent.iterdir())
        return
    # A full release spreads its tables over several .nlm archives.
    archives = sorted(path.parent.glob("*.nlm")) if path.suffix == ".nlm" else [path]
    with ExitStack() as stack:
        with whole(path):
            opened = [stack.enter_context(zipfile.ZipFile(archive)) for archive in archives]
        yield [zipfile.Path(archive, name) for archive in opened for name in archive.namelist()]


def parts_of(table: str, files: Sequence[Part], release: Path) -> list[Part]:
    """The table's one file, or all its parts in order."""
    matches = [(_TABLE.fullmatch(file.name), file) for file in sorted(files, key=str, reverse=True)]
    parts = {(m["part"] or "").lower(): file for m, file in matches if m and m["table"].upper() == table}
    if not parts:
        advice = " Unzip it, and name its folder." if any(file.name.endswith(".nlm") for file in files) else ""
        raise WeaknerError(
            f"UMLS needs both MRCONSO.RRF and MRSTY.RRF, and {release} comes without {table}.RRF.{advice}"
        )
    if "" in parts:
        return [parts[""]]
    for name in _PART_NAMES[: len(parts)]:
        if name not in parts:
            raise WeaknerError(f"The part {table}.RRF.{name}.gz is missing beside {parts[min(parts)]}.")
    return [parts[name] for name in sorted(parts)]


def blocks_of(parts: Sequence[Part]) -> Iterator[tuple[Part, bytes]]:
    """Blocks of whole rows, each with the part in which it ends. Parts are cut by size, in the middle of a row."""
    rest = b""
    for part in parts:
        with whole(part), part.open("rb") as raw:
            stream = gzip.GzipFile(fileobj=raw) if part.name.lower().endswith(".gz") else raw
            while data := stream.read(_BLOCK_BYTES):
                rows, _, rest = (rest + data).rpartition(b"\n")
                if rows.strip():
                    yield part, rows + b"\n"
    if rest.strip():
        yield parts[-1], rest + b"\n"
