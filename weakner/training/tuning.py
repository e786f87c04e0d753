"""With a little gold, moving each class's threshold to where that gold scores best."""

from collections.abc import Sequence
from dataclasses import replace

from weakner.evaluation.scoring import score
from weakner.formats.document import Document
from weakner.store import Folder
from weakner.tagging.tagger import Tagger

BIASES = (0.0, -0.5, 0.5, -1.0, 1.0, -2.0, 2.0)
MOST_DOCUMENTS = 200
WORTH_MOVING = 0.005
"""A smaller gain in F1 is as likely to be noise."""


def tuned_biases(model: Folder, gold: Sequence[Document]) -> list[float]:
    """What to add to each class's log-odds."""
    documents, classes = gold[:MOST_DOCUMENTS], model.manifest["classes"]
    f1: dict[str, dict[float, float]] = {name: {0.0: 0.0} for name in classes}
    for bias in BIASES:
        tagger = Tagger(
            replace(model, manifest=model.manifest | {"biases": [bias] * len(classes), "engine": "builtin"})
        )
        scores = score(documents, tagger.tag_many([document.text for document in documents]), classes)
        for name in scores.labels:
            f1[name][bias] = scores.of("strict", name)[2] - WORTH_MOVING * (bias != 0)
    return [max(f1[name], key=f1[name].__getitem__) for name in classes]
