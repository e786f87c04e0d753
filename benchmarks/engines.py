"""The two engines' accuracy and speed: `python -m benchmarks.engines analyse|compare DATA WORK`.

`analyse` runs Spark NLP, with the models in WORK/en and WORK/it, over the notes and gold that it has not done yet.
`compare` then trains and scores each engine on those same notes, with no JVM.
"""

import argparse
import tempfile
import time
from collections.abc import Iterator
from itertools import islice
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
from weakner.sequence.fitting.inputs import sample_of
from weakner.spark.nlp import models
from weakner.spark.nlp.analysis import analyses_of
from weakner.spark.nlp.library import package
from weakner.spark.session import spark_session
from weakner.terminology.compiling import compile_lexicon
from weakner.terminology.lexicon import Lexicon
from weakner.text.parsed import LONGEST_ANALYSED_NOTE
from weakner.training.local import label_locally
from weakner.training.sequence import fit_with_tagger

PIECE_BYTES = 1_000_000
GOLD_BYTES = 300_000
JVM_RATE = b"jvm_megabytes_a_second"
TASKS = {
    "en": (("disorder",), ("e3c-en", "maccrobat", "ncbi-disease")),
    "it": (("disorder", "chemical"), ("e3c-it", "cardio-it")),
}
SETUPS = {"default": {}, "paper": {"method": "paper"}, "crf": {"tagger": "crf"}}


def training_pieces(data: Path, language: str) -> Iterator[list[str]]:
    """The raw notes in a fixed random order, a megabyte at a time."""
    files = sorted((data / "raw" / f"{language}-clinical").glob("*.jsonl.gz"))
    texts = [text for file in files for text in pyarrow.json.read_json(file)["text"].to_pylist()]
    texts = [texts[at] for at in np.random.default_rng(0).permutation(len(texts))]
    texts = [text for text in texts if len(text) <= LONGEST_ANALYSED_NOTE]
    while count := count_within(texts, PIECE_BYTES):
        yield texts[:count]
        texts = texts[count:]


def count_within(texts: list[str], size: int) -> int:
    return int(np.searchsorted(np.cumsum([len(text.encode()) for text in texts]), size))


def gold_of(data: Path, corpus: str) -> list[Document]:
    gold = read_gold([str(data / "gold" / corpus / "dev.jsonl.gz")])
    return gold[: count_within([document.text for document in gold], GOLD_BYTES)]


def analyse(spark: SparkSession, data: Path, work: Path, language: str, pieces: int) -> None:
    texts = {corpus: [document.text for document in gold_of(data, corpus)] for corpus in TASKS[language][1]}
    for number, piece in enumerate(islice(training_pieces(data, language), pieces)):
        texts[f"{language}-notes-{number:02}"] = piece
    loaded = models.load_saved(spark, work / language)
    [jvm] = [child for child in psutil.Process().children() if child.name() == "java"]
    for name, own in texts.items():
        if not (file := work / f"{name}.parquet").exists():
            start = sum(jvm.cpu_times()[:2])
            notes = pa.table({"text": own, "analysis": analyses_of(spark, loaded, own)})
            rate = megabytes(notes) / (sum(jvm.cpu_times()[:2]) - start)
            pq.write_table(notes.replace_schema_metadata({JVM_RATE: str(rate)}), file)
            print(f"{name}: {len(own)} notes, {megabytes(notes):.2f} MB, JVM stage {rate:.3f} MB/s", flush=True)


def compare(data: Path, work: Path, language: str, setups: list[str]) -> None:
    classes, corpora = TASKS[language]
    terminology = LexiconSettings(terminology=(str(data / "terminology" / language),), language=language)
    pieces = [pq.read_table(file) for file in sorted(work.glob(f"{language}-notes-*.parquet"))]
    # The median leaves out the pieces during which the JVM warmed up.
    jvm_rate = np.median([float(piece.schema.metadata[JVM_RATE]) for piece in pieces])
    print(f"{language}: {sum(map(megabytes, pieces)):.1f} MB of notes")
    print(f"| Setup | Engine | {' | '.join(corpora)} | JVM stage, MB/s | Python stage, MB/s |")
    with tempfile.TemporaryDirectory() as scratch:
        lexicon = compile_lexicon(terminology, Path(scratch, "lexicon"))
        for engine, columns, jvm in (("builtin", ["text"], ""), ("sparknlp", ["text", "analysis"], f"{jvm_rate:.3f}")):
            if engine == "sparknlp":
                lexicon = Lexicon(models.with_archive(lexicon.folder, models.pack(work / language)))
            notes = pa.concat_tables(pieces).select(columns)
            labels, sample = label_locally(notes, lexicon), sample_of(notes["text"].to_pylist())
            for setup in setups:
                settings = ModelSettings(classes=classes, **SETUPS[setup])
                model = fit_with_tagger(lexicon, labels, sample, settings, Path(scratch, engine, setup))
                tagger = weakner.load(model.path)
                cells = [
                    accuracy(tagger, gold_of(data, corpus), pq.read_table(work / f"{corpus}.parquet", columns=columns))
                    for corpus in corpora
                ]
                cells += [jvm, f"{speed(tagger, notes):.1f}"]
                print(f"| `{setup}` | `{engine}` | {' | '.join(cells)} |", flush=True)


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
    parser.add_argument("--megabytes", type=int, default=10, help="how much raw text to analyse")
    parser.add_argument("--setup", nargs="+", choices=SETUPS, default=["default", "paper"])
    options = parser.parse_args()
    if options.part == "analyse":
        with spark_session(SparkSettings(master="local[1]"), [package()]) as session:
            for language in options.language:
                analyse(session, options.data, options.work, language, options.megabytes)
    else:
        for language in options.language:
            compare(options.data, options.work, language, options.setup)
