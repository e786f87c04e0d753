"""Where notes come from, and how to read them."""

from weakner.config.base import Repeated, Settings


class NoteSettings(Settings):
    notes: Repeated = ()
    """A file, folder, glob or table of notes."""
