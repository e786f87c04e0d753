"""Reading annotated notes, whatever their format."""

from collections.abc import Iterable

from weakner.formats import jsonl
from weakner.formats.document import Document
from weakner.formats.files import find_files


def read_gold(sources: Iterable[str], encoding: str = "utf-8", renamings: Iterable[str] = ()) -> list[Document]:
    """The documents of these files, folders and globs."""
    files = [file for source in sources for file in find_files(str(source), "gold")]
    return [document for file in files for document in jsonl.read(file, encoding)]
