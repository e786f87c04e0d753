"""The tables of docs/sequence.md: `python -m benchmarks.sequence DATA WORK [PART ...]`.

WORK keeps the lexicon and the models, and a rerun uses the lexicon and the subspace taggers that it finds there.
"""

import argparse
import tempfile
import time
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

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
from weakner.evaluation.scoring import score
from weakner.formats.document import Document
from weakner.formats.gold import read_gold
from weakner.sequence.fitting import model
from weakner.sequence.fitting.embeddings import cluster_words
from weakner.sequence.fitting.inputs import sample_of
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
COPIES = 2


@dataclass(frozen=True)
class Bench:
    data: Path
    work: Path
    fitted: dict = field(default_factory=dict, compare=False)

    def gold(self, corpus: str, split: str) -> list[Document]:
        return read_gold([str(self.data / "gold" / corpus / f"{split}.jsonl.gz")])

    def model(self, corpus: str, tagger: str, documents: int | None = None, **options: object) -> Folder:
        """As `weakner train` would give, with that many gold documents; parts that models share are fitted once."""
        raw = (RAW | ONLY_DEV)[corpus]
        base, notes, words = prepared(self, raw)
        if tagger == "subspace":
            return base
        settings = SequenceSettings.model_validate({"tagger": tagger, **options})
        gold = self.gold(corpus, "train")[:documents] if documents != 0 else []
        key = corpus if gold else raw, documents, settings.automatic_labels, settings.clusters, settings.iob
        if key not in self.fitted:
            words = words | {"clusters": cluster_words(words["vectors"], settings.clusters)}
            self.fitted[key] = words, model.prepare_lessons(base, words, notes, gold, settings), {}
        words, lessons, taggers = self.fitted[key]
        names = model.tagger_names(settings)
        taggers |= {name: TRAINERS[name](lessons.examples) for name in names if name not in taggers}
        chosen = {name: taggers[name] for name in names}
        return Folder(self.work, *model.assemble_model(base, words, lessons, chosen, settings, len(gold)))

    def scores(self, corpus: str, folder: Folder, discontinuous: bool = False) -> str:
        """Strict precision, recall and F1 on the dev split."""
        tagger, documents = Tagger(folder), self.gold(corpus, "dev")
        found = tagger.tag_many([document.text for document in documents])
        if discontinuous:
            documents = [replace(d, mentions=tuple(m for m in d.mentions if len(m.spans) > 1)) for d in documents]
            found = [[mention for mention in mentions if len(mention.spans) > 1] for mentions in found]
        return " / ".join(f"{100 * value:.1f}" for value in score(documents, found, tagger.labels).of("strict"))

    def f1(self, corpus: str, folder: Folder) -> str:
        return self.scores(corpus, folder).rpartition(" ")[2]


def raw_notes(bench: Bench, raw: str) -> pa.Table:
    return pa.concat_tables(map(pyarrow.json.read_json, sorted((bench.data / "raw" / raw).iterdir())))


@cache
def prepared(bench: Bench, raw: str) -> tuple[Folder, list[str], dict[str, np.ndarray]]:
    """The subspace tagger, the sample of notes, and what is known of words."""
    if not (bench.work / "lexicon").exists():
        compile_lexicon(LexiconSettings(terminology=(str(bench.data / "terminology" / "en"),)), bench.work / "lexicon")
    lexicon, settings = Lexicon(open_folder(bench.work / "lexicon", "lexicon")), ModelSettings(classes=CLASSES[raw])
    notes = raw_notes(bench, raw)
    labels, sample = label_locally(notes, lexicon), sample_of(notes["text"].to_pylist())
    if not (bench.work / raw).exists():
        fit_model(lexicon, labels, settings, bench.work / raw)
    task = Task(lexicon, labels, check_settings(lexicon, settings), settings)
    return open_folder(bench.work / raw, "model"), sample, model.learn_words(task, sample, "none")


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def scored_row(bench: Bench, name: str, tagger: str, **options: object) -> None:
    """Only tac-adr has mentions on which the encodings differ."""
    corpora = ["tac-adr"] if "iob" in options else list(RAW)
    folders = {corpus: bench.model(corpus, tagger, None, **options) for corpus in corpora}
    cells = [bench.scores(corpus, folders[corpus]) if corpus in folders else "" for corpus in RAW]
    row(name, *cells, bench.scores("tac-adr", folders["tac-adr"], discontinuous=True))


def taggers(bench: Bench) -> None:
    row("Tagger", *RAW, "tac-adr, discontinuous")
    for tagger in ("subspace", *TRAINERS):
        scored_row(bench, f"`{tagger}`", tagger)
    for clusters in ("none", "dbscan"):
        scored_row(bench, f"`memm --clusters {clusters}`", "memm", clusters=clusters)
    for tagger in TRAINERS:
        scored_row(bench, f"`{tagger} --iob repeat`", tagger, iob="repeat")


def votes(bench: Bench) -> None:
    row("Vote", *RAW, "tac-adr, discontinuous")
    for rule in VOTES:
        scored_row(bench, f"`{rule}`", "vote", vote=rule)
    for rule in VOTES:
        scored_row(bench, f"`{rule} --iob repeat`", "vote", vote=rule, iob="repeat")


def curve(bench: Bench) -> None:
    row("Gold documents", *(f"{corpus}, {word}" for corpus in RAW for word in ("with", "without")))
    row(0, *(cell for corpus in RAW for cell in (bench.f1(corpus, bench.model(corpus, "subspace")), "")))
    for count in (2, 10, 50, None):
        cells = [bench.f1(c, bench.model(c, "crf", count, automatic_labels=a)) for c in RAW for a in (True, False)]
        row(count or "all", *cells)


def silver(bench: Bench) -> None:
    row("Tagger", *RAW, *ONLY_DEV)
    for tagger in ("subspace", *TRAINERS, "vote"):
        row(f"`{tagger}`", *(bench.f1(corpus, bench.model(corpus, tagger, 0)) for corpus in RAW | ONLY_DEV))


def speed(bench: Bench) -> None:
    """In CPU time, on clinical notes, after a first pass. The models stay in WORK, for `spark`."""
    notes = pa.array(prepared(bench, "en-clinical")[1][:2000])
    row("Tagger", "MB/s")
    for name in ("subspace", *TRAINERS, "vote"):
        folder = bench.model("tac-adr", name)
        manifest = {key: value for key, value in folder.manifest.items() if key not in ("id", "files")}
        tagger = Tagger(save_folder(bench.work / name, "model", manifest, folder.arrays))
        tagger.tag_arrow(notes)
        start = time.process_time()
        tagger.tag_arrow(notes)
        row(f"`{name}`", f"{notes.nbytes / 1e6 / (time.process_time() - start):.1f}")


def spark(bench: Bench) -> None:
    """`weakner tag` on COPIES of raw/en-clinical, in all its processes' CPU time. `subspace` warms Spark up."""
    texts = pa.concat_tables([raw_notes(bench, "en-clinical")] * COPIES)["text"]
    notes, size = bench.work / "notes.parquet", texts.nbytes
    pyarrow.parquet.write_table(pa.table({"note_id": range(len(texts)), "text": texts}), notes)

    def spent() -> float:
        return sum(sum(process.cpu_times()[:4]) for process in [psutil.Process(), *psutil.Process().children(True)])

    with spark_session(SparkSettings(master="local[1]")), tempfile.TemporaryDirectory() as out:
        for name in ("subspace", "vote", *TRAINERS):
            start = spent()
            cli.run(["tag", "--model", str(bench.work / name), "--notes", str(notes), "--out", f"{out}/{name}"])
            row(f"`{name}`", f"{size / 1e6 / (spent() - start):.2f} MB/s")


PARTS = {part.__name__: part for part in (taggers, votes, curve, silver, speed, spark)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("parts", nargs="*", help=f"Of {', '.join(PARTS)}; all by default.")
    arguments = parser.parse_args()
    bench = Bench(arguments.data, arguments.work)
    with threadpool_limits(1):
        for part in arguments.parts or PARTS:
            print(f"\n{part}")
            PARTS[part](bench)
