"""QuickUMLS with its default thresholds, on a lower-cased database."""

from collections.abc import Callable
from pathlib import Path

import nltk
from quickumls import QuickUMLS
from quickumls.install import parse_and_encode_ngrams
from spacy.lang.en.stop_words import STOP_WORDS

from benchmarks.speed.peers.terms import read_rows


def build(terms: Path, folder: Path) -> None:
    entries = {(row["term"].lower(), row["concept_id"]): row for row in read_rows(terms)}
    parse_and_encode_ngrams(
        ((term, concept, [row["semantic_type"]], int(row["preferred"])) for (term, concept), row in entries.items()),
        str(folder / "umls-simstring.db"),
        str(folder / "cui-semtypes.db"),
        database_backend="leveldb",
    )
    (folder / "lowercase.flag").touch()
    (folder / "database_backend.flag").write_text("leveldb")
    # QuickUMLS would download NLTK's stop words; spaCy's are at hand.
    stop_words = folder / "corpora" / "stopwords"
    stop_words.mkdir(parents=True)
    (stop_words / "english").write_text("\n".join(sorted(STOP_WORDS)), encoding="utf-8")


def load(folder: Path) -> Callable[[list[str]], int]:
    nltk.data.path.insert(0, str(folder))
    matcher = QuickUMLS(str(folder))
    return lambda texts: sum(len(matcher.match(text)) for text in texts)
