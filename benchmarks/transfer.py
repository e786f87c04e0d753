"""Italian accuracy with and without transfer by translation: `python -m benchmarks.transfer DATA`."""

import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

import pyarrow as pa
import pyarrow.json
import pyarrow.parquet

import weakner
from weakner.config.training import LexiconSettings, ModelSettings
from weakner.config.transfer import ProjectionSettings
from weakner.console import step
from weakner.evaluation.scoring import score
from weakner.formats.document import Document
from weakner.formats.gold import read_gold
from weakner.terminology.compiling import compile_lexicon
from weakner.training.fitting import fit_model
from weakner.training.local import label_locally
from weakner.transfer.alignment import align
from weakner.transfer.local import tagged, transfer_locally
from weakner.transfer.pairs import Pair
from weakner.transfer.parallel import read_parallel

CLASSES = ("disorder", "chemical")
TRANSFERRED = {"disorders": ("disorder",), "disorders and chemicals": CLASSES}
"""The English model's classes. `chemical` also covers what laboratories measure, such as urea."""
CORPORA = ("e3c-it", "cardio-it")
SHARED_WORDS = 12
"""A pair that has this many words in a row in common with a scored note is left out."""

Gold = dict[str, list[Document]]


def read_notes(folder: Path) -> pa.Table:
    return pa.concat_tables(pyarrow.json.read_json(file).select(["text"]) for file in sorted(folder.iterdir()))


def runs_of_words(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", text.lower())
    return {tuple(words[start : start + SHARED_WORDS]) for start in range(len(words) - SHARED_WORDS + 1)}


def unseen_pairs(data: Path, gold: Gold) -> list[Pair]:
    pairs, _ = read_parallel([str(data / "parallel/en-it")], "it")
    scored = {run for documents in gold.values() for document in documents for run in runs_of_words(document.text)}
    unseen = [pair for pair in pairs if scored.isdisjoint(runs_of_words(pair.target))]
    print(
        f"{len(unseen):,} pairs, without {len(pairs) - len(unseen)} that share {SHARED_WORDS} words with a scored note"
    )
    return unseen


def english_models(data: Path, work: Path) -> dict[str, Path]:
    lexicon = compile_lexicon(LexiconSettings(terminology=str(data / "terminology/en")), work / "lexicon")
    labels = label_locally(read_notes(data / "raw/en-clinical"), lexicon)
    return {
        name: fit_model(lexicon, labels, ModelSettings(classes=classes), work / name).path
        for name, classes in TRANSFERRED.items()
    }


def transfer(aligned: list[Pair], english: Path, dictionary: Path) -> pa.Table:
    """Write the dictionary, and return the silver corpus's text."""
    pairs = tagged(aligned, weakner.load(english))
    translations, terms = transfer_locally(pairs, ProjectionSettings(language="it"))
    pyarrow.parquet.write_table(terms, dictionary)
    silver = [one.document.text for one in translations if one.is_sound]
    doubts = dict(Counter(str(doubt) for one in translations for doubt in one.doubts).most_common())
    mentions = sum(len(pair.mentions) for pair in pairs)
    print(f"{english.name}: {mentions:,} mentions, less {doubts}; {len(silver):,} sentences, {len(terms):,} rows")
    return pa.table({"text": silver})


def measure(name: str, terminology: tuple[str, ...], notes: pa.Table, gold: Gold, work: Path) -> None:
    lexicon = compile_lexicon(LexiconSettings(terminology=terminology, language="it"), work / name / "lexicon")
    labels = label_locally(notes, lexicon)
    for method in ("dictionary", "default"):
        model = fit_model(lexicon, labels, ModelSettings(classes=CLASSES, method=method), work / name / method)
        tagger, cells = weakner.load(model.path), []
        for documents in gold.values():
            scores = score(documents, tagger.tag_many([document.text for document in documents]), tagger.labels)
            cells += [f"{100 * figure:.1f}" for figure in scores.of("strict")]
        print(f"| `{method}` | {name} | {' | '.join(cells)} |", flush=True)


def main(data: Path) -> None:
    gold = {corpus: read_gold([str(data / "gold" / corpus / "dev.jsonl.gz")]) for corpus in CORPORA}
    notes, lists = read_notes(data / "raw/it-clinical"), str(data / "terminology/it")
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        with step("Aligning"):
            aligned = align(unseen_pairs(data, gold), "it", samplers=1, cores=2)
        with step("Training the English models"):
            models = english_models(data, work / "en")
        silver = {name: transfer(aligned, model, work / f"{name}.parquet") for name, model in models.items()}
        print(f"| Method | Transfer | {' | '.join(f'{corpus} P | R | F1' for corpus in CORPORA)} |")
        measure("none", (lists,), notes, gold, work)
        for name, sentences in silver.items():
            measure(name, (lists, str(work / f"{name}.parquet")), pa.concat_tables([notes, sentences]), gold, work)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
