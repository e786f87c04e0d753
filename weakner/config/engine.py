"""Which linguistic engine analyses the notes."""

from typing import Literal

from weakner.config.base import Settings


class EngineSettings(Settings):
    engine: Literal["builtin", "sparknlp"] = "builtin"
    """Where sentences and parts of speech come from. `sparknlp` adds a dependency parse, and needs Spark to tag."""
    sparknlp_models: str | None = None
    """For --engine sparknlp: a folder from `weakner fit-sparknlp`, or one with a saved PerceptronModel in tagger/ and,
    if there is to be a parse, a DependencyParserModel in parser/."""
