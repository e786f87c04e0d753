"""The tables of docs/sequence.md: `python -m benchmarks.sequence DATA WORK [PART ...]`.

WORK keeps the lexicon and the models, and a rerun uses the lexicon and the subspace taggers that it finds there.
"""

import argparse
import random
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import psutil
import pyarrow as pa
import pyarrow.json
import pyarrow.parquet
from threadpoolctl import threadpool_limits

from weakner import cli
from weakner.config.sequence import SequenceSettings
from weakner.config.spark import SparkSettings
from weakner.config.training import LexiconSettings, ModelSettings
from weakner.evaluation.scoring import Score, score
from weakner.formats.document import Document
from weakner.formats.gold import read_gold
from weakner.sequence.fitting import model
from weakner.sequence.fitting.embeddings import cluster_words
from weakner.sequence.fitting.inputs import sample_of
from weakner.sequence.fitting.lessons import prepare_lessons
from weakner.sequence.fitting.trainers import TRAINERS
from weakner.spark.session import spark_session
from weakner.store import Folder, open_folder, save_folder
from weakner.tagging.tagger import Tagger
from weakner.terminology.compiling import compile_lexicon
from weakner.terminology.lexicon import Lexicon
from weakner.training.fitting import check_settings, fit_model
from weakner.training.local import label_locally
from weakner.training.task import Task

CLASSES = {"en-literature": ("disorder", "chemical"), "en-clinical": ("disorder",)}
RAW = {"bc5cdr": "en-literature", "ncbi-disease": "en-literature", "tac-adr": "en-clinical"}
ONLY_DEV = {"e3c-en": "en-clinical", "maccrobat": "en-clinical"}
VOTES = ("union", "majority", "agreement")
DRAWS = 3
COPIES = 2


@dataclass(frozen=True)
class Bench:
    data: Path
    work: Path
    fitted: dict = field(default_factory=dict, compare=False)

    def gold(self, corpus: str, split: str) -> list[Document]:
        return read_gold([str(self.data / "gold" / corpus / f"{split}.jsonl.gz")])

    def model(self, corpus: str, tagger: str, gold: Sequence[Document] | None = None, **options: object) -> Folder:
        """As `weakner train` would give, by default with the train split. What models share is fitted once."""
        raw = (RAW | ONLY_DEV)[corpus]
        base, notes, _ = prepared(self, raw)
        if tagger == "subspace":
            return base
        settings = SequenceSettings.model_validate({"tagger": tagger, **options})
        words, gold = clustered(self, raw, settings.clusters), self.gold(corpus, "train") if gold is None else gold
        key = raw, tuple(gold), settings.automatic_labels, settings.clusters, settings.iob
        if key not in self.fitted:
            self.fitted[key] = prepare_lessons(base, words, notes, gold, settings), {}
        lessons, taggers = self.fitted[key]
        names = model.tagger_names(settings)
        taggers |= {name: TRAINERS[name](lessons.examples) for name in names if name not in taggers}
        chosen = {name: taggers[name] for name in names}
        return Folder(self.work, *model.assemble_model(base, words, lessons, chosen, settings))

    def scores(self, corpus: str, folder: Folder, discontinuous: bool = False) -> Score:
        """Strict, on the dev split."""
        tagger, documents = Tagger(folder), self.gold(corpus, "dev")
        found = tagger.tag_many([document.text for document in documents])
        if discontinuous:
            documents = [replace(d, mentions=tuple(m for m in d.mentions if len(m.spans) > 1)) for d in documents]
            found = [[mention for mention in mentions if len(mention.spans) > 1] for mentions in found]
        return score(documents, found, tagger.labels).of("strict")


def raw_notes(bench: Bench, raw: str) -> pa.Table:
    return pa.concat_tables(map(pyarrow.json.read_json, sorted((bench.data / "raw" / raw).iterdir())))


@cache
def prepared(bench: Bench, raw: str) -> tuple[Folder, list[str], dict[str, np.ndarray]]:
    """The subspace tagger, the sample of notes, and what is known of words."""
    if not (bench.work / "lexicon").exists():
        compile_lexicon(LexiconSettings(terminology=(str(bench.data / "terminology" / "en"),)), bench.work / "lexicon")
    lexicon = Lexicon(open_folder(bench.work / "lexicon", "lexicon"))
    settings = ModelSettings.model_validate({"class": CLASSES[raw]})
    notes = raw_notes(bench, raw)
    labels, sample = label_locally(notes, lexicon), sample_of(notes["text"].to_pylist())
    if not (bench.work / raw).exists():
        fit_model(lexicon, labels, settings, bench.work / raw)
    task = Task(lexicon, labels, check_settings(lexicon, settings), settings)
    return open_folder(bench.work / raw, "model"), sample, model.learn_words(task, sample, "none")


@cache
def clustered(bench: Bench, raw: str, clusters: str) -> dict[str, np.ndarray]:
    words = prepared(bench, raw)[2]
    return words | {"clusters": cluster_words(words["vectors"], clusters)}


def percent(*fractions: float) -> str:
    return " / ".join(f"{100 * fraction:.1f}" for fraction in fractions)


def header(first: str, *others: str) -> None:
    row(first, *others)
    print("|---|" + "--:|" * len(others))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def scored_row(bench: Bench, name: str, tagger: str, **options: Any) -> None:
    """Only tac-adr has mentions on which the encodings differ."""
    corpora = ["tac-adr"] if "iob" in options else list(RAW)
    folders = {corpus: bench.model(corpus, tagger, **options) for corpus in corpora}
    cells = [percent(*bench.scores(corpus, folders[corpus])) if corpus in folders else "" for corpus in RAW]
    row(name, *cells, percent(*bench.scores("tac-adr", folders["tac-adr"], discontinuous=True)))


def taggers(bench: Bench) -> None:
    header("Tagger", *RAW, "tac-adr, discontinuous")
    for tagger in ("subspace", *TRAINERS):
        scored_row(bench, f"`{tagger}`", tagger)
    for clusters in ("none", "dbscan"):
        scored_row(bench, f"`memm --clusters {clusters}`", "memm", clusters=clusters)
    for tagger in TRAINERS:
        scored_row(bench, f"`{tagger} --iob repeat`", tagger, iob="repeat")


def votes(bench: Bench) -> None:
    header("Vote", *RAW, "tac-adr, discontinuous")
    for rule in VOTES:
        scored_row(bench, f"`{rule}`", "vote", vote=rule)
    for rule in VOTES:
        scored_row(bench, f"`{rule} --iob repeat`", "vote", vote=rule, iob="repeat")


def curve(bench: Bench) -> None:
    def cell(corpus: str, count: int | None, automatic_labels: bool) -> str:
        train = bench.gold(corpus, "train")
        draws = [random.Random(seed).sample(train, count) for seed in range(DRAWS)] if count else [train]
        f1 = [bench.scores(corpus, bench.model(corpus, "crf", d, automatic_labels=automatic_labels)).f1 for d in draws]
        return percent(fmean(f1)) + (f" ({percent(min(f1))})" if count else "")

    header("Gold documents", *(f"{corpus}, {word}" for corpus in RAW for word in ("with", "without")))
    row(0, *(text for c in RAW for text in (percent(bench.scores(c, bench.model(c, "subspace")).f1), "")))
    for count in (2, 10, 50, None):
        row(count or "all", *(cell(corpus, count, automatic) for corpus in RAW for automatic in (True, False)))


def silver(bench: Bench) -> None:
    header("Tagger", *RAW, *ONLY_DEV)
    for tagger in ("subspace", *TRAINERS, "vote"):
        row(f"`{tagger}`", *(percent(bench.scores(c, bench.model(c, tagger, [])).f1) for c in RAW | ONLY_DEV))


def speed(bench: Bench) -> None:
    """The tac-adr models on clinical notes, in CPU time."""
    sample = pa.array(prepared(bench, "en-clinical")[1][:2000])
    texts = pa.concat_tables([raw_notes(bench, "en-clinical")] * COPIES)["text"]
    notes = bench.work / "notes.parquet"
    pyarrow.parquet.write_table(pa.table({"note_id": range(len(texts)), "text": texts}), notes)
    folders = {name: saved(bench.model("tac-adr", name), bench.work / name) for name in (*TRAINERS, "vote")}
    in_python = {name: seconds_in_python(folder, sample) for name, folder in folders.items()}
    header("Tagger", "MB/s in Python", "MB/s through Spark")
    with spark_session(SparkSettings(master="local[1]")):
        seconds_in_spark(folders["vote"], notes)  # to warm up
        for name, folder in folders.items():
            speeds = sample.nbytes / in_python[name], texts.nbytes / seconds_in_spark(folder, notes)
            row(f"`{name}`", *(f"{speed / 1e6:.1f}" for speed in speeds))


def saved(folder: Folder, path: Path) -> Folder:
    return save_folder(path, "model", folder.manifest, folder.arrays)


def seconds_in_python(folder: Folder, texts: pa.Array) -> float:
    """Of the second pass."""
    tagger = Tagger(folder)
    tagger.tag_arrow(texts)
    start = time.process_time()
    tagger.tag_arrow(texts)
    return time.process_time() - start


def seconds_in_spark(folder: Folder, notes: Path) -> float:
    """Of `weakner tag`, over all its processes."""

    def spent() -> float:
        return sum(sum(process.cpu_times()[:4]) for process in [psutil.Process(), *psutil.Process().children(True)])

    with tempfile.TemporaryDirectory() as out, redirect_stdout(sys.stderr):
        start = spent()
        cli.run(["tag", "--model", str(folder.path), "--notes", str(notes), "--out", f"{out}/mentions"])
        return spent() - start


PARTS = {part.__name__: part for part in (taggers, votes, curve, silver, speed)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("parts", nargs="*", help=f"Of {', '.join(PARTS)}; all by default.")
    arguments = parser.parse_args()
    bench = Bench(arguments.data, arguments.work)
    with threadpool_limits(1):
        for part in arguments.parts or PARTS:
            start = time.monotonic()
            PARTS[part](bench)
            print(f"\n{part}: {time.monotonic() - start:.0f} s\n", file=sys.stderr)
