"""Finding the files that a source names, and opening them as text."""

import codecs
import glob
import gzip
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from weakner.errors import WeaknerError

HEAD = 40
"""How many of a file's first characters show whether it is text at all."""
_WIDE = re.compile(r"\0(?:[^\0]\0{1,3}){2}")


def find_files(source: str, what: str) -> list[Path]:
    """The files of a file name, folder or glob, in a fixed order. A folder's hidden files are left out."""
    path = Path(source).expanduser()
    matches = [path] if path.exists() else map(Path, glob.glob(str(path), recursive=True))  # noqa: PTH207
    files = {file for match in matches for file in (_visible_files(match) if match.is_dir() else [match])}
    if not source or not files:
        raise WeaknerError(f"No {what} file was found at '{source}'.")
    return sorted(files)


def plain_name(path: Path) -> Path:
    """The file's name in lower case and without `.gz`, for telling its format."""
    return Path(path.name.lower().removesuffix(".gz"))


def is_about_the_data(path: Path) -> bool:
    """Whether this is the read-me or licence that comes with a download."""
    return path.name.lower().startswith(("readme", "license", "licence", "copyright"))


def codec_of(encoding: str, option: str) -> str:
    """The codec that reads this encoding, with or without a byte-order mark."""
    try:
        return "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding
    except LookupError:
        raise WeaknerError(f"{option}: there is no encoding called '{encoding}'.") from None


def has_wide_characters(text: str) -> bool:
    """Whether NULs stand between the letters, as when UTF-16 without a byte-order mark passes for valid UTF-8."""
    return "\0" in text and bool(_WIDE.search(text))


def wrong_encoding(source: object, encoding: str, option: str) -> WeaknerError:
    return WeaknerError(
        f"{source} is not valid {encoding} text. Save it as UTF-8, or name its encoding with {option} "
        "(Windows programs often write cp1252 or utf-16, which without a byte-order mark is utf-16-le)."
    )


@contextmanager
def open_text(path: Path, encoding: str, option: str) -> Iterator[TextIO]:
    """Open a plain or gzip file with its line ends untouched. `option` is the flag that sets its encoding."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with whole(path), opener(path, "rt", encoding=codec_of(encoding, option), newline="") as text:
            yield text
    except UnicodeError:
        raise wrong_encoding(path, encoding, option) from None


def read_text(path: Path, encoding: str, option: str = "--gold-encoding") -> str:
    """A file's whole text."""
    with open_text(path, encoding, option) as text:
        content = text.read()
        if has_wide_characters(content[:HEAD]):
            raise UnicodeError
        return content


def read_lines(path: Path, encoding: str, option: str = "--gold-encoding") -> list[str]:
    """A file's lines. Unlike `str.splitlines`, form feeds and Unicode separators stay inside their line."""
    return re.split(r"\r\n?|\n", read_text(path, encoding, option))


def numbered_lines(path: Path, encoding: str, strip: bool = True) -> list[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    lines = enumerate(read_lines(path, encoding), 1)
    return [(number, line.strip() if strip else line) for number, line in lines if line.strip()]


@contextmanager
def whole(path: object) -> Iterator[None]:
    """Name the file whose compressed data turns out to be damaged."""
    try:
        yield
    except (EOFError, gzip.BadGzipFile, zipfile.BadZipFile, zlib.error):
        raise WeaknerError(f"{path} is damaged or cut short. Copy or download it again.") from None


def _visible_files(folder: Path) -> list[Path]:
    return [
        file
        for file in folder.rglob("*")
        if file.is_file() and not any(part.startswith((".", "_", "~$")) for part in file.relative_to(folder).parts)
    ]
