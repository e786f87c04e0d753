"""The two engines' accuracy and speed: `python -m benchmarks.engines analyse|compare DATA WORK`.

`analyse` runs Spark NLP, with the models in WORK/en and WORK/it, over the notes and gold that it has not done yet.
`compare` then trains and scores each engine on those same notes, with no JVM.
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.json
import pyarrow.parquet as pq
from pyspark.sql import SparkSession

import weakner
from weakner.config.spark import SparkSettings
from weakner.config.training import LexiconSettings, ModelSettings
from weakner.evaluation.scoring import score
from weakner.formats.document import Document
from weakner.formats.gold import read_gold
from weakner.spark.nlp import models
from weakner.spark.nlp.analysis import analyses_of
from weakner.spark.nlp.library import package
from weakner.spark.session import spark_session
from weakner.terminology.compiling import compile_lexicon
from weakner.terminology.lexicon import Lexicon
from weakner.text.parsed import LONGEST_ANALYSED_NOTE
from weakner.training.fitting import fit_model
from weakner.training.local import label_locally

TRAINING_BYTES = 500_000
GOLD_BYTES = 300_000
TASKS = {
    "en": (("disorder",), ("e3c-en", "maccrobat")),
    "it": (("disorder", "chemical"), ("e3c-it", "cardio-it")),
}


def training_notes(data: Path, language: str) -> list[str]:
    files = sorted((data / "raw" / f"{language}-clinical").glob("*.jsonl.gz"))
    texts = [text for file in files for text in pyarrow.json.read_json(file)["text"].to_pylist()]
    texts = [texts[at] for at in np.random.default_rng(0).permutation(len(texts))]
    texts = [text for text in texts if len(text) <= LONGEST_ANALYSED_NOTE]
    return texts[: count_within(texts, TRAINING_BYTES)]


def count_within(texts: list[str], size: int) -> int:
    return int(np.searchsorted(np.cumsum([len(text.encode()) for text in texts]), size))


def gold_of(data: Path, corpus: str) -> list[Document]:
    gold = read_gold([str(data / "gold" / corpus / "dev.jsonl.gz")])
    return gold[: count_within([document.text for document in gold], GOLD_BYTES)]


def analyse(spark: SparkSession, data: Path, work: Path, language: str) -> None:
    """The training notes come last, when the JVM is warm."""
    texts = {corpus: [document.text for document in gold_of(data, corpus)] for corpus in TASKS[language][1]}
    texts[f"{language}-notes"] = training_notes(data, language)
    loaded = models.load_saved(spark, work / language)
    [jvm] = [child for child in psutil.Process().children() if child.name() == "java"]
    for name, own in texts.items():
        if not (file := work / f"{name}.parquet").exists():
            start = sum(jvm.cpu_times()[:2])
            notes = pa.table({"text": own, "analysis": analyses_of(spark, loaded, own)})
            rate = megabytes(notes) / (sum(jvm.cpu_times()[:2]) - start)
            pq.write_table(notes, file)
            print(f"{name}: {len(own)} notes, {megabytes(notes):.2f} MB, JVM stage {rate:.3f} MB/s", flush=True)


def compare(data: Path, work: Path, language: str, methods: list[str]) -> None:
    classes, corpora = TASKS[language]
    terminology = LexiconSettings(terminology=(str(data / "terminology" / language),), language=language)
    print(f"| Method | Engine | {' | '.join(corpora)} | Python stage, MB/s |")
    with tempfile.TemporaryDirectory() as scratch:
        lexicon = compile_lexicon(terminology, Path(scratch, "lexicon"))
        for engine, columns in (("builtin", ["text"]), ("sparknlp", ["text", "analysis"])):
            if engine == "sparknlp":
                lexicon = Lexicon(models.with_archive(lexicon.folder, models.pack(work / language)))
            notes = pq.read_table(work / f"{language}-notes.parquet", columns=columns)
            labels = label_locally(notes, lexicon)
            for method in methods:
                settings = ModelSettings(classes=classes, method=method)
                tagger = weakner.load(fit_model(lexicon, labels, settings, Path(scratch, engine, method)).path)
                cells = [
                    accuracy(tagger, gold_of(data, corpus), pq.read_table(work / f"{corpus}.parquet", columns=columns))
                    for corpus in corpora
                ]
                print(f"| `{method}` | `{engine}` | {' | '.join(cells)} | {speed(tagger, notes):.1f} |", flush=True)


def analyses_in(notes: pa.Table) -> pa.Array | None:
    return notes["analysis"].combine_chunks() if "analysis" in notes.column_names else None


def accuracy(tagger, gold: list[Document], notes: pa.Table) -> str:
    scores = score(gold, tagger.tag_many(notes["text"], analyses=analyses_in(notes)), tagger.labels)
    return " / ".join(f"{100 * figure:.1f}" for figure in scores.of("strict"))


def speed(tagger, notes: pa.Table) -> float:
    """Of the second pass, when the words are cached."""
    tagger.tag_arrow(notes["text"], analyses=analyses_in(notes))
    start = time.process_time()
    tagger.tag_arrow(notes["text"], analyses=analyses_in(notes))
    return megabytes(notes) / (time.process_time() - start)


def megabytes(notes: pa.Table) -> float:
    return pc.sum(pc.binary_length(notes["text"])).as_py() / 1e6


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["analyse", "compare"])
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--language", nargs="+", choices=TASKS, default=list(TASKS))
    parser.add_argument("--method", nargs="+", default=["default", "paper"])
    options = parser.parse_args()
    if options.part == "analyse":
        with spark_session(SparkSettings(master="local[1]"), [package()]) as session:
            for language in options.language:
                analyse(session, options.data, options.work, language)
    else:
        for language in options.language:
            compare(options.data, options.work, language, options.method)
