"""The parts that time Spark jobs from start to exit."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow.compute as pc
from deltalake import DeltaTable

from benchmarks.speed import inputs, models
from benchmarks.speed.bench import Bench
from benchmarks.speed.peers import environments
from benchmarks.speed.processes import NotRun
from benchmarks.speed.results import Row, attempt, ratio, usage_columns

IDLE = {"spark-conf": ["spark.python.daemon.module=benchmarks.speed.idle_daemon"]}


def tag(bench: Bench) -> Iterator[Row]:
    """`weakner tag` on --medium notes: with a do-nothing tagger, for real, and again; and Spark NLP."""
    yield from _compared(bench, bench.medium, with_peer="sparknlp" in bench.peers)


def tag_large(bench: Bench) -> Iterator[Row]:
    """The same on --large notes, without Spark NLP."""
    yield from _compared(bench, bench.large, with_peer=False)


def layouts(bench: Bench) -> Iterator[Row]:
    """`weakner tag` on one gzip file, on tiny files and on a skewed table."""
    model = models.model(bench)
    for what, name, source, count in (
        ("one gzip file", "gzip", inputs.lines(bench, bench.medium), bench.medium),
        ("a file for each note", "files", inputs.tiny_files(bench), bench.files),
        ("skewed table", "skewed", inputs.skewed_table(bench), bench.medium),
    ):
        yield attempt(f"{what}, {count:,} notes", _tag, bench, name, model, source, count)


def commands(bench: Bench) -> Iterator[Row]:
    """`export`, `report` and `demo`."""
    model = models.model(bench)

    def export(form: str, count: int) -> Row:
        name, notes, annotations = f"export-{form}-{count}", inputs.table(bench, count), bench.work / "out" / str(count)
        if not annotations.exists():
            _tag(bench, str(count), model, notes, count)
        options = {"annotations": annotations, "format": form, "notes": notes, "out": bench.emptied(f"out/{name}")}
        return usage_columns(models.command(bench, name, "export", options))

    def report(name: str, options: Row) -> Row:
        common = {"model": model, "work": model.parent / "work", "out": bench.emptied(f"out/{name}") / "report.html"}
        common["out"].parent.mkdir()
        return usage_columns(models.command(bench, name, "report", common | options))

    for form in ("mentions", "omop", "brat", "conll", "semeval"):
        yield attempt(f"`export --format {form}`, {bench.small:,} notes", export, form, bench.small)
    yield attempt(f"`export --format omop`, {bench.medium:,} notes", export, "omop", bench.medium)
    yield attempt("`report`", report, "report", {})
    sources = {"notes": inputs.table(bench, bench.medium), "gold": bench.data / "gold" / "e3c-en" / "dev.jsonl.gz"}
    yield attempt(f"`report`, with gold and {bench.medium:,} notes", report, "report-notes", sources)
    demo = {"folder": bench.emptied("out/demo")}
    yield attempt("`demo`", lambda: usage_columns(models.command(bench, "demo", "demo", demo)))


def _compared(bench: Bench, count: int, with_peer: bool) -> Iterator[Row]:
    model, notes, name = models.model(bench), inputs.table(bench, count), str(count)
    idle = attempt(f"do-nothing tagger, {count:,} notes", _tag, bench, f"idle-{name}", model, notes, count, True)
    yield idle
    real = {"What": f"default tagger, {count:,} notes", **_tag(bench, name, model, notes, count)}
    yield real | {"Share of do-nothing rate": ratio(real, idle, "MB/s")}
    options = {"model": model, "notes": notes, "out": bench.work / "out" / name}
    yield attempt("unchanged rerun", lambda: usage_columns(models.command(bench, f"rerun-{name}", "tag", options)))
    if with_peer:
        peer = attempt(f"Spark NLP, {bench.spark_nlp_notes:,} notes, without start-up", _spark_nlp, bench)
        yield peer | {"Default's rate ÷ this": ratio(real, peer, "MB/s")}


def _tag(bench: Bench, name: str, model: Path, notes: Path, count: int, idle: bool = False) -> Row:
    out = bench.emptied(f"out/{name}")
    usage = models.command(
        bench, f"tag-{name}", "tag", {"model": model, "notes": notes, "out": out} | (IDLE if idle else {})
    )
    tagged, mentions = _tagged(out)
    if tagged != count or (mentions == 0) != idle:
        raise NotRun(f"tag-{name} wrote {tagged:,} good notes of {count:,}, with {mentions:,} mentions")
    return {
        "MB/s": inputs.megabytes(count) / usage.seconds,
        **usage_columns(usage),
        "Mentions a note": mentions / count,
    }


def _tagged(annotations: Path) -> tuple[int, int]:
    """How many notes a job tagged, and how many mentions it found: a rate counts only if the work was done."""
    notes = mentions = 0
    for batch in DeltaTable(annotations).to_pyarrow_dataset().to_batches(["status", "mentions"], batch_size=10_000):
        notes += pc.sum(pc.equal(batch["status"], "ok"), min_count=0).as_py()
        mentions += len(batch["mentions"].flatten())
    return notes, mentions


def _spark_nlp(bench: Bench) -> Row:
    job = environments.spark_nlp_job(bench)
    rate = inputs.megabytes(bench.spark_nlp_notes) / job["seconds"]
    return {"MB/s": rate, "Seconds": job["seconds"], "Mentions a note": job["mentions"] / bench.spark_nlp_notes}
