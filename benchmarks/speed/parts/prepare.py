"""Makes ahead of time what the other parts would make on first use."""

from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.speed import inputs, models
from benchmarks.speed.bench import Bench
from benchmarks.speed.peers import environments
from benchmarks.speed.results import Row, attempt


def prepare(bench: Bench) -> Iterator[Row]:
    """Generate the inputs, and install and build the peers."""
    for name in bench.models:
        models.core_texts(bench, name)
        inputs.table(bench, bench.small, models.language_of(name), held_out=False)
    for count in (bench.small, bench.medium):
        inputs.table(bench, count)
    yield attempt("large table to tag", _size, inputs.table, bench, bench.large)
    yield attempt("large table to train on", _size, inputs.table, bench, bench.large, "en", False)
    yield attempt("gzip file", _size, inputs.lines, bench, bench.medium)
    yield attempt("tiny files", _size, inputs.tiny_files, bench)
    yield attempt("skewed table", _size, inputs.skewed_table, bench)
    yield attempt("UMLS release", _size, inputs.umls_release, bench)
    for peer in bench.peers:
        yield attempt(environments.TITLES[peer], _size, environments.build, bench, peer)


def _size(make: Callable[..., Path], *arguments: object) -> Row:
    return {"MB on disk": inputs.disk_megabytes(make(*arguments))}
