"""The parts that time one process without Spark."""

import statistics
import sys
from collections.abc import Iterator, Sequence

from benchmarks.speed import models
from benchmarks.speed.bench import Bench
from benchmarks.speed.models import WEAKNER
from benchmarks.speed.peers import environments
from benchmarks.speed.processes import call, run
from benchmarks.speed.results import Row, attempt, ratio

LONG_NOTES = ("ordinary text", "no punctuation", "one repeated term")
LOAD_AND_TAG = "import sys, weakner; weakner.load(sys.argv[1]).tag('No chest pain since 3 May.')"


def one_core(bench: Bench) -> Iterator[Row]:
    """`tag_arrow` for each model, beside the peers."""
    peers = []
    for peer in bench.peers:
        if peer != "sparknlp":
            peers.append(attempt(environments.TITLES[peer], environments.rate, bench, peer))
            yield peers[-1]
    for name in bench.models:
        row = attempt(f"weakner, {name}", lambda name: models.rate(bench, name, models.model(bench, name)), name)
        comparable = peers if models.language_of(name) == "en" else []
        yield row | {f"× {peer['What']}": ratio(row, peer, "MB/s") for peer in comparable}


def latency(bench: Bench) -> Iterator[Row]:
    """Start-up, the Python entry points, `show` and `evaluate`."""

    def program(name: str, command: Sequence[object], repeats: int = 3) -> Row:
        return {"ms": 1e3 * statistics.median(run(bench, name, command).seconds for _ in range(repeats))}

    yield attempt("`weakner --help`", program, "help", [*WEAKNER, "--help"], 5)
    model = models.model(bench)
    yield attempt(
        "Python, `weakner.load` and a first note", program, "first", [sys.executable, "-c", LOAD_AND_TAG, model]
    )
    yield attempt("`weakner show`", program, "show", [*WEAKNER, "show", "--model", model, "No chest pain."])
    evaluate = [*WEAKNER, "evaluate", "--model", model, "--gold"]
    for corpus in ("e3c-en", "bc5cdr"):
        gold = bench.data / "gold" / corpus / "dev.jsonl.gz"
        yield attempt(f"`weakner evaluate`, {corpus}", program, f"evaluate-{corpus}", [*evaluate, gold], 1)
    for what, seconds in call(bench, "calls", "probes:calls", model, *models.core_texts(bench)).items():
        yield {"What": what, "ms": 1e3 * seconds}


def long_notes(bench: Bench) -> Iterator[Row]:
    """Time and memory for one note, and for one ten times as long."""
    model, lengths = models.model(bench), (bench.long_note // 10, bench.long_note)

    def compare(kind: str) -> Row:
        arguments = (model, *models.core_texts(bench), kind)
        short, long = (call(bench, f"long-note-{kind.split()[-1]}", "probes:long_note", *arguments, n) for n in lengths)
        row: Row = {}
        for figure, title in (("seconds", "CPU s"), ("MB", "Added MB")):
            row |= {f"{title}, {n / 1e6:g} M": found[figure] for n, found in zip(lengths, (short, long), strict=True)}
            row[f"{title}, ratio"] = ratio(long, short, figure)
        return row | {"Mentions in the longer": long["mentions"]}

    for kind in LONG_NOTES:
        yield attempt(kind, compare, kind)
