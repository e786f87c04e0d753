"""Score a model against annotated notes."""

import json
from pathlib import Path

from pydantic import Field

import weakner
from weakner.config.gold import GoldSettings
from weakner.errors import WeaknerError


class Options(GoldSettings):
    model: Path
    """The model folder."""
    as_json: bool = Field(False, alias="json")
    """Print the scores as JSON."""


def run(options: Options) -> None:
    from weakner.any_engine import tag_texts
    from weakner.console import step
    from weakner.evaluation.printing import print_scores
    from weakner.evaluation.scoring import score
    from weakner.formats.gold import read_gold

    if not options.gold:
        raise WeaknerError("--gold: name the annotated notes to score against.")
    documents = read_gold(options.gold, options.gold_encoding, options.gold_labels)
    tagger = weakner.load(options.model)
    with step(f"Tagging {len(documents):,} notes"):
        predictions = tag_texts(tagger, [document.text for document in documents])
    scores = score(documents, predictions, tagger.labels)
    if options.as_json:
        print(json.dumps(scores.as_dict(), indent=2))
    else:
        print_scores(scores)
