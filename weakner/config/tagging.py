"""What `weakner tag` is told."""

from pydantic import Field

from weakner.config.notes import NoteSettings
from weakner.config.spark import SparkSettings


class TagSettings(SparkSettings, NoteSettings):
    model: str
    """The model that `weakner train` made."""
    out: str = Field(min_length=1)
    """The annotations table: a path, a URI or a name in a catalog."""
    delete_missing: bool = False
    """Delete the rows of notes that are not in the input. Only for an input that holds all the notes."""
    chunk_size: int | None = Field(None, gt=0)
    """About how many notes are committed at a time. By default 250,000, or a tenth of the work if that is more."""
