"""Reading a parallel corpus: tab-separated pairs, or two files of lines such as corpus.en and corpus.it."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import Stemmer

from weakner.errors import WeaknerError
from weakner.formats.delimited import column_key
from weakner.formats.files import find_files, is_about_the_data, plain_name, read_lines
from weakner.terminology.readers.languages import LANGUAGES
from weakner.text.language import get_language
from weakner.transfer.pairs import ENGLISH, Pair

ENCODING_OPTION = "--parallel-encoding"
_ENGLISH_HEADINGS = (ENGLISH, "eng", "english", "source", "src")
_LONGEST_HEADING = 30
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_PAIRS_CHECKED = 1000

Row = tuple[int, str, str]


def read_parallel(sources: Iterable[str], language: str, encoding: str = "utf-8") -> tuple[list[Pair], int]:
    """The distinct pairs, each named by its file and line, and the number of lines that have one side only."""
    found = (file.absolute() for source in sources for file in find_files(source, "parallel"))
    files = sorted({file for file in found if not is_about_the_data(file)})
    pairs: dict[tuple[str, str], Pair] = {}
    one_sided = 0
    for file, rows in _rows_by_file(files, language, encoding):
        whole = [row for row in rows if all(row)]
        _check(file, whole)
        one_sided += sum(bool(source) != bool(target) for _, source, target in rows)
        name = file.relative_to(os.path.commonpath([other.parent for other in files]))
        for number, source, target in whole:
            pairs.setdefault((source, target), Pair(f"{name}:{number}", source, target))
    if not pairs:
        raise WeaknerError("--parallel names no file of sentence pairs.")
    return list(pairs.values()), one_sided


def _rows_by_file(files: Sequence[Path], language: str, encoding: str) -> Iterator[tuple[Path, list[Row]]]:
    by_side = {(file.parent / plain_name(file).stem, plain_name(file).suffix[1:]): file for file in files}
    for file in files:
        stem, side = file.parent / plain_name(file).stem, plain_name(file).suffix[1:]
        if side not in (ENGLISH, language):
            yield file, list(_columns(file, language, encoding))
        elif (stem, ENGLISH) not in by_side or (stem, language) not in by_side:
            raise WeaknerError(f"{file} is one side of a corpus. Name both its .{ENGLISH} and .{language} files.")
        elif side == ENGLISH:
            yield file, _side_by_side(file, by_side[stem, language], encoding)


def _columns(file: Path, language: str, encoding: str) -> Iterator[Row]:
    headed, width = None, 2
    for number, line in enumerate(read_lines(file, encoding, ENCODING_OPTION), 1):
        cells = [_unquoted(cell) for cell in line.split("\t")]
        if header := _header(cells, language, file):
            headed, width = header, len(cells)
            continue
        filled = [cell for cell in cells if cell]
        if len(filled) == 1 and filled[0].count('"') % 2 and '"' in (filled[0][0], filled[0][-1]):
            raise WeaknerError(f"{file}, line {number}, has a line break inside a cell. Remove it.")
        if any(cells[width:] if headed else filled[2:]):
            raise WeaknerError(
                f"{file}, line {number}, has more than {width} cells. Expected English, a tab and "
                f"a translation, or a header that names every column, such as id, en, {language}."
            )
        source, target = ((cells + [""] * width)[at] for at in headed) if headed else [*filled, "", ""][:2]
        yield number, source, target


def _unquoted(cell: str) -> str:
    """Spreadsheets quote cells in tab-separated files too."""
    cell = cell.strip().strip("\ufeff\0\x1a")
    quoted = _QUOTED.fullmatch(cell)
    return quoted[1].replace('""', '"').strip() if quoted else cell


def _header(cells: list[str], language: str, file: Path) -> tuple[int, int] | None:
    """The columns of the English and of the translation, if this line names them."""
    if max(map(len, cells)) > _LONGEST_HEADING:
        return None
    names = {column_key(cell): at for at, cell in enumerate(cells) if cell}
    english = next((names.pop(name) for name in _ENGLISH_HEADINGS if name in names), None)
    if english is None:
        return None
    known = LANGUAGES.get(language)
    for name in (language, *map(str.lower, known or ()), "target", "translation"):
        if name in names:
            return english, names[name]
    if any(name in LANGUAGES or name in Stemmer.algorithms() for name in names) and known:
        raise WeaknerError(f"{file} has a header with no column for --language {language}.")
    # A language's three-letter code, or the name of one that LANGUAGES lacks.
    others = [at for name, at in names.items() if len(name) == 3 or name in Stemmer.algorithms()]
    return (english, others[0]) if len(others) == len(names) == 1 else None


def _side_by_side(english: Path, other: Path, encoding: str) -> list[Row]:
    sides = [[line.strip() for line in read_lines(file, encoding, ENCODING_OPTION)] for file in (english, other)]
    for lines in sides:
        while lines and not lines[-1]:
            lines.pop()
    if len(sides[0]) != len(sides[1]):
        raise WeaknerError(f"{english} has {len(sides[0]):,} lines and {other} has {len(sides[1]):,}. They must match.")
    return [(number, source, target) for number, (source, target) in enumerate(zip(*sides, strict=True), 1)]


def _check(file: Path, rows: Sequence[Row]) -> None:
    if not rows:
        raise WeaknerError(f"{file} has no line of English, a tab and a translation. Save it as tab-separated text.")
    english = get_language(ENGLISH)
    common = {word for name in ("function_words", "determiners") for word in english.words(name) if len(word) > 2}
    _, *sides = zip(*rows[:_PAIRS_CHECKED], strict=True)
    first, second = (sum(word in common for text in side for word in text.lower().split()) for side in sides)
    if second > 2 * first + 2:
        raise WeaknerError(
            f"{file} has its English on the second side. Swap the sides, or add a header such as it, en."
        )
