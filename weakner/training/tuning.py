"""With a little gold, moving each class's threshold to where that gold scores best."""

from collections.abc import Sequence
from dataclasses import replace

from weakner.evaluation.scoring import score
from weakner.formats.document import Document
from weakner.store import Folder
from weakner.tagging.tagger import Tagger

BIASES = (0.0, -0.5, 0.5, -1.0, 1.0, -2.0, 2.0)
WORTH_MOVING, MENTIONS_PER_UNIT = 0.005, 4
"""A gain in F1 is as likely to be noise unless it is this large, beyond so many mentions for each unit of bias."""


def tuned_biases(model: Folder, gold: Sequence[Document]) -> list[float]:
    """What to add to each class's log-odds."""
    texts, classes = [document.text for document in gold], model.manifest["classes"]
    f1: dict[str, dict[float, float]] = {name: {0.0: 0.0} for name in classes}
    for bias in BIASES:
        tagger = Tagger(
            replace(model, manifest=model.manifest | {"biases": [bias] * len(classes), "engine": "builtin"})
        )
        scores = score(gold, tagger.tag_many(texts), classes)
        for name in scores.labels:
            noise = WORTH_MOVING * (bias != 0) + MENTIONS_PER_UNIT * abs(bias) / max(scores.total(name).gold, 1)
            f1[name][bias] = scores.of("strict", name).f1 - noise
    return [max(f1[name], key=f1[name].__getitem__) for name in classes]
