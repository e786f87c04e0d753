"""A part's rows as a Markdown table, and as JSON with the hardware."""

import importlib.metadata
import json
import os
import platform
import re
import subprocess
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import psutil

from benchmarks.speed.bench import Bench
from benchmarks.speed.processes import ROOT, NotRun, Usage

Row = dict[str, Any]
NOT_RUN = "Not run"


def attempt(what: str, measure: Callable[..., Row], *arguments: object) -> Row:
    """One row of figures, or of the reason why there are none."""
    try:
        return {"What": what, **measure(*arguments)}
    except NotRun as reason:
        return {"What": what, NOT_RUN: str(reason)}


def usage_columns(usage: Usage) -> Row:
    peaks = {"Driver's Python GB": "main", "JVM GB": "jvm", "Largest worker GB": "worker"}
    memory = {title: usage.peak_bytes[role] / 1e9 or None for title, role in peaks.items()}
    return {"Seconds": usage.seconds, "Busy cores": usage.busy_cores, **memory}


def ratio(row: Row, other: Row, column: str) -> float | None:
    return row[column] / other[column] if column in row and other.get(column) else None


def markdown(rows: Sequence[Row]) -> str:
    columns = list(dict.fromkeys(name for row in rows for name, value in row.items() if value is not None))
    rule = ["---" if name in ("What", NOT_RUN) else "--:" for name in columns]
    lines = [columns, rule, *([cell(row.get(name)) for name in columns] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def cell(value: object) -> str:
    if isinstance(value, int | float):
        return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return "" if value is None else str(value)


def machine() -> dict[str, object]:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return {
        "processor": processor[1] if processor else platform.machine(),
        "cores": os.cpu_count(),
        "memory": f"{psutil.virtual_memory().total / 2**30:.0f} GiB",
        "system": platform.system(),
        "python": platform.python_version(),
        **{name: importlib.metadata.version(name) for name in ("numba", "pyarrow", "pyspark")},
    }


def save(bench: Bench, part: str, rows: Sequence[Row]) -> None:
    """Write results/PART.json and results/PART.md, in place of that part's earlier results."""
    folder = bench.work / "results"
    folder.mkdir(parents=True, exist_ok=True)
    commit = subprocess.run("git describe --always --dirty", shell=True, cwd=ROOT, capture_output=True, text=True)
    record = {
        "finished": datetime.now(UTC).isoformat(timespec="seconds"),
        "commit": commit.stdout.strip(),
        "machine": machine(),
        "options": bench.model_dump(exclude={"data", "work"}),
        "rows": rows,
    }
    (folder / f"{part}.json").write_text(json.dumps(record, indent=1))
    (folder / f"{part}.md").write_text(markdown(rows) + "\n", encoding="utf-8")
