"""Accuracy and speed of assertion and sections: `python benchmarks/assertion.py DATA_FOLDER [PEER_PYTHON]`.

PEER_PYTHON is the interpreter of an environment that has medspacy; its ConText is then scored too.
"""

import gzip
import json
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from weakner.clinical.cues import read_cues
from weakner.clinical.qualifier import Qualifier
from weakner.text.batch import Batch
from weakner.text.engine import Engine, as_strings, slices

SCORED = ("negated", "historical", "family")
SENTENCES = {"en": "Denies cough or fever but has nausea.", "it": "Nega tosse e febbre ma riferisce nausea."}
REPEATED = ("fever ", "no ", "no (", "no fever, ", "absent ", "mother ", "years ago ", "Plan: ", "Denies:\n")
TOKENS_PER_MENTION = 20

Case = tuple[str, int, int]
Answers = dict[str, list[bool]]


def read_jsonl(path: Path) -> list[dict]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def ours(cases: list[Case]) -> Answers:
    engine = Engine("en")
    qualifier = Qualifier(engine.vocabulary, read_cues("en"))
    batch = engine.analyse([text for text, _, _ in cases])
    offsets = np.array([(len(text[:begin].encode()), len(text[:end].encode())) for text, begin, end in cases])
    begins, ends = offsets.T + batch.byte_starts[:-1]
    first, stop = np.searchsorted(batch.tokens["end"], begins, "right"), np.searchsorted(batch.tokens["begin"], ends)
    return {name: column.to_pylist() for name, column in qualifier.read(batch).qualify(first, stop).items()}


def peer(python: str, cases: list[Case], *options: str) -> Answers:
    command = [python, str(Path(__file__).with_name("assertion_peer.py")), *options]
    output = subprocess.run(command, input=json.dumps(cases), stdout=subprocess.PIPE, text=True, check=True).stdout
    return json.loads(output.splitlines()[-1])


def print_scores(title: str, answers: Answers, gold: list[dict]) -> None:
    cells = []
    for name in SCORED:
        found, right = np.array(answers[name]), np.array([mention[name] for mention in gold])
        hits = 100 * (found & right).sum()
        precision, recall, f1 = hits / max(found.sum(), 1), hits / right.sum(), 2 * hits / (found.sum() + right.sum())
        cells.append(f"{name} {precision:5.1f} {recall:5.1f} {f1:5.1f}")
    print(f"{title:40}", *cells, sep="   ")


def accuracy(data: Path, python: str | None) -> None:
    notes = read_jsonl(data / "gold/negex/dev.jsonl.gz")
    gold = [note["mentions"][0] for note in notes]
    print(len(gold), "spans:", {name: sum(mention[name] for mention in gold) for name in SCORED}, "(P, R, F1)")
    for casing, recase in (("as given", str), ("lower case", str.lower)):
        cases = [(recase(note["text"]), *note["mentions"][0]["spans"][0]) for note in notes]
        print_scores(f"weakner, {casing}", ours(cases), gold)
        if python:
            print_scores(f"medspaCy ConText, {casing}", peer(python, cases), gold)
            print_scores(f"medspaCy with sections, {casing}", peer(python, cases, "--sections"), gold)


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    started = time.process_time()
    for _ in range(repeats):
        work()
    return (time.process_time() - started) / repeats


def qualifying_seconds(qualifier: Qualifier, batch: Batch, repeats: int = 1) -> float:
    first = np.arange(1, len(batch.tokens) - 1, TOKENS_PER_MENTION, dtype=np.int32)

    def work() -> object:
        reading = qualifier.read(batch)
        return reading.in_heading(first, first + 1), reading.qualify(first, first + 1)

    return seconds(work, repeats)


def speed(data: Path, language: str) -> None:
    engine, cues = Engine(language), read_cues(language)
    qualifier = Qualifier(engine.vocabulary, cues)
    sentence = engine.analyse([SENTENCES[language]])
    qualifying_seconds(qualifier, sentence)  # loads the compiled code
    building, latency = (
        seconds(lambda: Qualifier(engine.vocabulary, cues)),
        qualifying_seconds(qualifier, sentence, 5000),
    )
    files = sorted((data / f"raw/{language}-clinical").glob("*.jsonl.gz"))
    texts = as_strings([note["text"] for file in files for note in read_jsonl(file)])
    batches = (engine.analyse(texts[part]) for part in slices(texts))
    size, spent = np.sum([(len(batch.data), qualifying_seconds(qualifier, batch)) for batch in batches], axis=0)
    print(
        f"{language}: {size / spent / 1e6:.0f} MB/s, a sentence {latency * 1e6:.0f} µs, set-up {building * 1e3:.0f} ms"
    )


def long_notes() -> None:
    engine = Engine("en")
    qualifier = Qualifier(engine.vocabulary, read_cues("en"))
    for phrase in REPEATED:
        notes = (phrase * (size // len(phrase)) for size in (1_000_000, 10_000_000))
        short, long = (qualifying_seconds(qualifier, engine.analyse([note])) for note in notes)
        print(f"{phrase!r} repeated: 1 MB in {short:.3f} s, 10 MB in {long:.3f} s")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    accuracy(folder, sys.argv[2] if len(sys.argv) == 3 else None)
    for code in SENTENCES:
        speed(folder, code)
    long_notes()
