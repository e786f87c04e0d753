"""Times the terminology readers, on the given sources and on a generated release of UMLS's size.

Usage: python benchmarks/terminology_readers.py [SOURCE ...]. The release takes 2.5 GB of temporary disk.
"""

import resource
import sys
import tempfile
import time
from pathlib import Path

from weakner.config.terminology import TerminologySettings
from weakner.terminology.readers import read_terminology

CONCEPTS = 3_480_000
LANGUAGES = ("ENG", "ENG", "ENG", "SPA", "FRE")


def write_release(folder: Path) -> None:
    """17.4 million names, 10.4 million of them English. Every tenth concept has two types."""
    names = "".join(
        f"C#|{language}|{'S' if number else 'P'}|L#|PF|S#|Y|A#||M#|D#|MSH|ET|D#|"
        f"generated name {number} of concept #|0|N|256|\n"
        for number, language in enumerate(LANGUAGES)
    )
    with (folder / "MRCONSO.RRF").open("w") as conso, (folder / "MRSTY.RRF").open("w") as sty:
        for concept in range(CONCEPTS):
            conso.write(names.replace("#", f"{concept:07}"))
            for tui in ("T047",) if concept % 10 else ("T109", "T121"):
                sty.write(f"C{concept:07}|{tui}|B2.2.1.2.1|Name of the semantic type|AT{concept:08}|256|\n")


def measure(title: str, source: str) -> None:
    started = time.process_time()
    rows, _ = read_terminology(TerminologySettings(terminology=(source,)))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"{title}: {len(rows):,} rows, {time.process_time() - started:.1f} CPU s, peak so far {peak:.1f} GB")


if __name__ == "__main__":
    for source in sys.argv[1:]:
        measure(source, source)
    with tempfile.TemporaryDirectory() as scratch:
        write_release(Path(scratch))
        measure(f"Generated UMLS ({Path(scratch, 'MRCONSO.RRF').stat().st_size / 1e9:.1f} GB of names)", scratch)
