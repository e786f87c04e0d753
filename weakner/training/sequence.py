"""`fit` with `--tagger`: the method's model, and sequence taggers on top of it."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from weakner.config.training import ModelSettings
from weakner.sequence.fitting.inputs import checked_gold
from weakner.store import Folder
from weakner.terminology.lexicon import Lexicon
from weakner.training.fitting import check_settings, fit_model
from weakner.training.labels import Labels
from weakner.training.task import Task


def fit_with_tagger(
    lexicon: Lexicon, labels: Labels, notes: Sequence[str], settings: ModelSettings, path: Path
) -> Folder:
    """`notes` is the sample of raw notes, which `--tagger subspace` does not need."""
    task = Task(lexicon, labels, check_settings(lexicon, settings), settings)
    gold = checked_gold(settings, task.classes)
    if settings.chosen_tagger == "subspace":
        return fit_model(lexicon, labels, settings, path, gold)
    from weakner.sequence.fitting.model import add_sequence_tagger  # its libraries are an extra

    with tempfile.TemporaryDirectory(prefix="weakner-") as scratch:
        base = fit_model(lexicon, labels, settings, Path(scratch))
        return add_sequence_tagger(base, task, notes, gold, settings, path)
