"""The parts that build lexicons and models."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed import inputs, models
from benchmarks.speed.bench import Bench
from benchmarks.speed.processes import NotRun
from benchmarks.speed.results import Row, attempt, ratio, usage_columns


def train(bench: Bench) -> Iterator[Row]:
    """Train each model anew on --small notes. The later parts use these models."""
    for name in bench.models:
        yield attempt(f"{name}, {bench.small:,} notes", _train, bench, name, bench.small)


def train_large(bench: Bench) -> Iterator[Row]:
    """Train the default model on --large notes."""
    yield attempt(f"default, {bench.large:,} notes", _train, bench, "large", bench.large)


def lexicon(bench: Bench) -> Iterator[Row]:
    """`weakner lexicon` on the generated UMLS release, then `label` and `fit` with that lexicon."""
    options = models.fresh_options(bench, "umls", bench.small) | {"terminology": inputs.umls_release(bench)}
    notes = f"{bench.small:,} notes"
    for stage, size in (("lexicon", f"{bench.umls_rows:,} rows"), ("label", notes), ("fit", notes)):
        yield {"What": f"`{stage}`, {size}", **usage_columns(models.command(bench, f"umls-{stage}", stage, options))}


def worker(bench: Bench) -> Iterator[Row]:
    """One process's speed and memory with the model from `lexicon`, beside smaller lexicons."""

    def measure(name: str, folder: Path | None = None) -> Row:
        folder = folder or models.model(bench, name)
        return models.rate(bench, name, folder) | {"Model MB": inputs.disk_megabytes(folder)}

    if not (folder := models.usable(bench, "umls")):
        raise NotRun("there is no model of the UMLS release: run the part `lexicon` first")
    large = attempt("generated UMLS release", measure, "umls", folder)
    yield large
    for what, name in (("the data folder's terminology", "default"), ("starter terminology", "starter")):
        small = attempt(what, measure, name)
        yield small | {"Share of this speed with UMLS": ratio(large, small, "MB/s")}


def _train(bench: Bench, name: str, notes: int) -> Row:
    return usage_columns(models.train(bench, name, notes))
