"""spaCy's PhraseMatcher on lower-cased tokens, behind the tokenizer alone."""

from collections.abc import Callable
from pathlib import Path

import spacy
import srsly
from spacy.matcher import PhraseMatcher

from benchmarks.speed.peers.terms import lower_cased_terms


def build(terms: Path, folder: Path) -> None:
    docs = spacy.blank("en").tokenizer.pipe(lower_cased_terms(terms))
    srsly.write_msgpack(folder / "patterns", [[token.lower for token in doc] for doc in docs])


def load(folder: Path) -> Callable[[list[str]], int]:
    nlp = spacy.blank("en")
    matcher = PhraseMatcher(nlp.vocab, attr="LOWER")
    matcher.add("term", srsly.read_msgpack(folder / "patterns"))
    return lambda texts: sum(len(matcher(doc)) for doc in nlp.tokenizer.pipe(texts))
