"""Train the benchmark's models and print the tables of docs/accuracy.md. No Java is needed."""

import argparse
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.accuracy.ablation import ablation, curve
from benchmarks.accuracy.bench import Bench
from benchmarks.accuracy.italian import italian, language
from benchmarks.accuracy.methods import baselines, default, paper, starter
from benchmarks.accuracy.unlisted import unlisted

PARTS = {
    part.__name__: part for part in (default, baselines, paper, ablation, curve, unlisted, starter, italian, language)
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.accuracy", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds raw/, gold/ and terminology/")
    parser.add_argument("parts", nargs="*", metavar="part", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--work", type=Path, help="keep lexicons and models here, for a later run to use")
    options = parser.parse_intermixed_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part called {', '.join(sorted(unknown))}")
    if not all((options.data / name).is_dir() for name in ("raw", "gold", "terminology")):
        parser.error(f"{options.data} does not hold raw/, gold/ and terminology/; docs/accuracy.md describes them")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.data.resolve(), (options.work or Path(scratch)).resolve())
        bench.work.mkdir(parents=True, exist_ok=True)
        for name in options.parts or PARTS:
            began = time.process_time()
            PARTS[name](bench)
            print(f"{name} took {time.process_time() - began:.0f} CPU seconds", file=sys.stderr)


if __name__ == "__main__":
    main()
