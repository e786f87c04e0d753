"""medspaCy's answers for assertion.py, run in medspaCy's own environment: JSON cases in, one line of JSON out."""

import json
import sys

import medspacy
from loguru import logger

logger.remove()  # its sentence splitter logs every token
pipeline = medspacy.load(medspacy_enable=["medspacy_tokenizer", "medspacy_pyrush", "medspacy_context"])
if "--sections" in sys.argv:
    pipeline.add_pipe("medspacy_sectionizer")

answers: dict[str, list[bool]] = {"negated": [], "historical": [], "family": []}
for text, begin, end in json.load(sys.stdin):
    document = pipeline.make_doc(text)
    document.ents = [document.char_span(begin, end, "CONDITION", alignment_mode="expand")]
    [entity] = pipeline(document).ents
    for name, values in answers.items():
        values.append(bool(getattr(entity._, f"is_{name}")))
print(json.dumps(answers))
