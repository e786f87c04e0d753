"""Which terminology files to read, and how."""

from weakner.config.base import Repeated, Settings


class TerminologySettings(Settings):
    terminology: Repeated = ()
    """A terminology file, folder or glob, or `starter`. Without any, the starter terminology is used."""
    language: str = "en"
    """The notes' language, as a two-letter code."""
