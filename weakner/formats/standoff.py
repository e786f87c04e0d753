"""What formats with offsets share: finding a note's text, and checking the offsets against it."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from weakner.errors import WeaknerError
from weakner.formats.document import text_of
from weakner.formats.files import read_text

TEXT_SUFFIXES = (".txt", ".text")


class Texts:
    """Notes' own files: beside their annotations, in a `txt` folder next to those, or among the files given."""

    def __init__(self, files: Iterable[Path], encoding: str) -> None:
        self.encoding = encoding
        self._by_name = {file.name: file for file in files}

    def read(self, name: str, annotations: Path) -> str:
        """The text of the note `name`, with or without its suffix."""
        stem = note_name(name)
        names = [stem + suffix for suffix in TEXT_SUFFIXES]
        folders = (annotations.parent, annotations.absolute().parent.parent / "txt")
        nearby = [folder / name for folder in folders for name in names if name == Path(name).name]
        for file in (*nearby, *(self._by_name[name] for name in names if name in self._by_name)):
            if file.is_file() and file != annotations:
                return read_text(file, self.encoding)
        raise WeaknerError(
            f"{annotations} needs the note {stem}.txt. Put it in the same folder, or name its folder with --gold too."
        )


def note_name(file_name: str) -> str:
    """A note file's name without `.txt` or `.text`."""
    return next((file_name.removesuffix(end) for end in TEXT_SUFFIXES if file_name.endswith(end)), file_name)


def quotes(text: str, spans: Sequence[tuple[int, int]], quoted: str) -> bool:
    """Whether the spans hold the quoted words. Corpora differ from their notes in case, spaces and punctuation."""
    return _letters(text_of(text, spans)) == _letters(quoted)


def misplaced(path: Path, line: int) -> WeaknerError:
    return WeaknerError(
        f"{path}, line {line}: the note has other words at these offsets. "
        "Its text was changed after it was annotated, or has another encoding."
    )


def malformed(path: Path, line: int, example: str) -> WeaknerError:
    return WeaknerError(f"{path}, line {line}: expected a line such as {example}")


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
