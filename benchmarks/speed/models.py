"""Runs weakner's commands, and trains the models that the parts share."""

import json
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from benchmarks.speed import inputs
from benchmarks.speed.bench import Bench
from benchmarks.speed.processes import NotRun, Usage, call, run

WEAKNER = (sys.executable, "-m", "weakner")
MODELS: dict[str, dict[str, object]] = {
    "default": {},
    "dictionary": {"method": "dictionary"},
    "paper": {"method": "paper"},
    "time": {"class": ["disorder", "time"]},
    "italian": {"language": "it"},
    "starter": {"terminology": "starter"},
}


def command(bench: Bench, name: str, verb: str, options: Mapping[str, object], *arguments: object) -> Usage:
    """Options go through a config file, from which each command takes those that it has."""
    config = bench.work / "logs" / f"{name}.yaml"
    config.parent.mkdir(parents=True, exist_ok=True)
    config.write_text(json.dumps({"master": f"local[{bench.cores}]", **options}, default=str))
    return run(bench, name, [*WEAKNER, verb, "--config", config, *arguments])


def language_of(name: str) -> str:
    return str(MODELS.get(name, {}).get("language", "en"))


def fresh_options(bench: Bench, name: str, notes: int) -> dict[str, object]:
    """The options to train a model from nothing. Its earlier files are removed."""
    folder, language = bench.emptied(f"models/{name}"), language_of(name)
    return {
        "notes": inputs.table(bench, notes, language, held_out=False),
        "terminology": bench.data / "terminology" / language,
        "class": "disorder",
        "work": folder / "work",
        "model": folder / "model",
    } | MODELS.get(name, {})


def train(bench: Bench, name: str, notes: int) -> Usage:
    return command(bench, f"train-{name}", "train", fresh_options(bench, name, notes))


def usable(bench: Bench, name: str) -> Path | None:
    """A model that this version can tag with. Trying it also fills Numba's cache."""
    folder = bench.work / "models" / name / "model"
    with suppress(NotRun):
        if folder.exists():
            call(bench, f"load-{name}", "probes:first_note", folder)
            return folder
    return None


def model(bench: Bench, name: str = "default") -> Path:
    """The model from an earlier run, or else a new one."""
    if folder := usable(bench, name):
        return folder
    train(bench, name, bench.small)
    if folder := usable(bench, name):
        return folder
    raise NotRun(f"the {name} model does not load; see logs/load-{name}.log")


def core_texts(bench: Bench, name: str = "default") -> tuple[Path, Path]:
    """Notes to warm up on, from the training share, and held-out notes to time."""
    language = language_of(name)
    return inputs.lines(bench, 1000, language, held_out=False), inputs.lines(bench, bench.core_notes, language)


def rate(bench: Bench, name: str, folder: Path) -> dict[str, float]:
    return call(bench, f"rate-{name}", "probes:rate", folder, *core_texts(bench, name), bench.core_seconds)
