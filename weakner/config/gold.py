"""Where annotated notes come from, and how to read them."""

from pydantic import field_validator

from weakner.config.base import Repeated, Settings


class GoldSettings(Settings):
    gold: Repeated = ()
    """A file, folder or glob of annotated notes: JSON Lines, brat, PubTator, CoNLL, SemEval or i2b2."""
    gold_encoding: str = "utf-8"
    """The gold files' encoding."""
    gold_labels: Repeated = ()
    """Rename a label of the gold, as in Sign_symptom=disorder."""

    @field_validator("gold_labels")
    @classmethod
    def _are_pairs(cls, renamings: tuple[str, ...]) -> tuple[str, ...]:
        for renaming in renamings:
            if not all(renaming.partition("=")):
                raise ValueError(f"expected OLD=NEW, and got '{renaming}'")
        return renamings
