"""Measures weakner's speed and memory, beside other concept matchers. Prints a Markdown table for each part."""

import argparse
import sys
import time
import traceback
import typing
from collections.abc import Callable, Iterator

from benchmarks.speed import results
from benchmarks.speed.bench import Bench
from benchmarks.speed.parts import jobs, single, training
from benchmarks.speed.parts.prepare import prepare
from benchmarks.speed.processes import NotRun
from benchmarks.speed.results import NOT_RUN, Row

PARTS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    "prepare": prepare,
    "train": training.train,
    "one-core": single.one_core,
    "latency": single.latency,
    "long-notes": single.long_notes,
    "tag": jobs.tag,
    "tag-large": jobs.tag_large,
    "layouts": jobs.layouts,
    "commands": jobs.commands,
    "lexicon": training.lexicon,
    "worker": training.worker,
    "train-large": training.train_large,
}
QUICK_PARTS = ["one-core", "latency", "long-notes"]
QUICK_OPTIONS = {"models": ("default", "dictionary"), "peers": ("ahocorasick",)}


def main() -> None:
    parser = _parser()
    options = vars(parser.parse_args())
    parts = options.pop("parts", list(PARTS))
    if unknown := set(parts) - {*PARTS, "quick"}:
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    if "quick" in parts:
        options = QUICK_OPTIONS | options
        parts = [name for part in parts for name in (QUICK_PARTS if part == "quick" else [part])]
    bench = Bench(**options | {name: options[name].resolve() for name in ("data", "work")})
    if not (bench.data / "raw" / "en-clinical").is_dir():
        parser.error(f"{bench.data} has no raw/en-clinical folder")
    print(", ".join(f"{name} {value}" for name, value in results.machine().items()))
    rows = [row for part in parts for row in _run(bench, part)]
    if missed := sum(NOT_RUN in row for row in rows):
        sys.exit(f"{missed} of {len(rows)} measurements were not run.")


def _run(bench: Bench, part: str) -> list[Row]:
    """Rows are saved as they come, and a part that breaks does not stop those after it."""
    rows, started = [], time.monotonic()
    try:
        for row in PARTS[part](bench):
            rows.append(row)
            results.save(bench, part, rows)
            print(f"{part}: {results.markdown([row]).splitlines()[-1]}", file=sys.stderr, flush=True)
    except Exception as error:
        if not isinstance(error, NotRun):
            traceback.print_exc()
        rows.append({"What": "the rest", NOT_RUN: str(error).partition("\n")[0] or type(error).__name__})
        results.save(bench, part, rows)
    print(f"\n## {part} (took {time.monotonic() - started:.0f} s)\n\n{results.markdown(rows)}", flush=True)
    return rows


def _parser() -> argparse.ArgumentParser:
    listing = "\n".join(f"  {name:12} {part.__doc__}" for name, part in PARTS.items())
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.speed",
        description=__doc__,
        epilog=f"parts:\n{listing}\n  {'quick':12} {', '.join(QUICK_PARTS)}, with two models and pyahocorasick.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        argument_default=argparse.SUPPRESS,
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="By default, all.")
    for name, field in Bench.model_fields.items():
        flag = f"--{name.replace('_', '-')}"
        if typing.get_origin(field.annotation) is tuple:
            choices = typing.get_args(typing.get_args(field.annotation)[0])
            parser.add_argument(flag, nargs="*", choices=choices, help=f"{field.description} Give it after the parts.")
        else:
            default = "" if field.is_required() else f" Default: {field.default}."
            kind = typing.cast(type, field.annotation)
            parser.add_argument(flag, type=kind, required=field.is_required(), help=f"{field.description}{default}")
    return parser


if __name__ == "__main__":
    main()
