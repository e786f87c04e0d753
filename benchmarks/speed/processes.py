"""Runs a program, and measures the time and memory of it and all its descendants."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil

from benchmarks.speed.bench import Bench

ROOT = Path(__file__).parents[2]
SAMPLE_SECONDS = 0.25
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")


class NotRun(Exception):
    """A measurement could not be made. The others go on."""


@dataclass
class Usage:
    seconds: float = 0
    cpu_by_process: dict[int, float] = field(default_factory=dict)
    peak_bytes: dict[str, int] = field(default_factory=lambda: dict.fromkeys(("main", "jvm", "worker"), 0))
    """The largest resident size of the program itself, of a JVM, and of any one other descendant."""

    @property
    def busy_cores(self) -> float:
        return sum(self.cpu_by_process.values()) / self.seconds

    def sample(self, main: psutil.Process) -> None:
        for process in _family(main):
            with suppress(psutil.Error), process.oneshot():
                # By executable, since a JVM's fork has the JVM's size and another name for a moment.
                role = "main" if process == main else "jvm" if Path(process.exe()).name == "java" else "worker"
                self.peak_bytes[role] = max(self.peak_bytes[role], process.memory_info().rss)
                self.cpu_by_process[process.pid] = sum(process.cpu_times()[:2])


def run(bench: Bench, name: str, command: Sequence[object], environment: Mapping[str, str] | None = None) -> Usage:
    """Run to the end, with the output in logs/NAME.log."""
    log = bench.work / "logs" / f"{name}.log"
    log.parent.mkdir(parents=True, exist_ok=True)
    variables = {**os.environ, **ONE_THREAD, "PYTHONPATH": str(ROOT), **(environment or {})}
    usage, finished = Usage(), threading.Event()
    with log.open("wb") as output:
        started = time.perf_counter()
        try:
            process = psutil.Popen(
                list(map(str, command)),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env=variables,
                cwd=log.parent,
            )
        except OSError as error:
            raise NotRun(f"{command[0]}: {error.strerror}") from None
        watcher = threading.Thread(target=_watch, args=(process, usage, finished, started + bench.timeout))
        watcher.start()
        try:
            status = process.wait()
            usage.seconds = time.perf_counter() - started
        finally:
            finished.set()
            watcher.join()
    if status:
        cause = f"was stopped after {bench.timeout:.0f} s" if usage.seconds > bench.timeout else f"ended with {status}"
        raise NotRun(f"{name} {cause}; see logs/{log.name}")
    return usage


def call(
    bench: Bench,
    name: str,
    function: str,
    *arguments: object,
    python: Path | str = sys.executable,
    environment: Mapping[str, str] | None = None,
) -> Any:
    """Call `module:function` of this package in a new process. Arguments and result travel as JSON, paths as text."""
    with tempfile.TemporaryDirectory() as scratch:
        result = Path(scratch, "result.json")
        command = [python, "-m", "benchmarks.speed.child", function, json.dumps(arguments, default=str), result]
        run(bench, name, command, environment)
        return json.loads(result.read_text())


def _watch(main: psutil.Process, usage: Usage, finished: threading.Event, deadline: float) -> None:
    while not finished.wait(SAMPLE_SECONDS):
        usage.sample(main)
        if time.perf_counter() > deadline:
            for process in _family(main):
                with suppress(psutil.Error):
                    process.kill()


def _family(main: psutil.Process) -> list[psutil.Process]:
    try:
        return [main, *main.children(recursive=True)]
    except psutil.Error:
        return []
