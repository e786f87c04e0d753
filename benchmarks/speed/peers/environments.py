"""Installs the peers into environments of their own, builds each once, and times it."""

import shutil
import sys
from pathlib import Path

from benchmarks.speed import inputs, models
from benchmarks.speed.bench import Bench
from benchmarks.speed.processes import ROOT, NotRun, call, run

TITLES = {
    "ahocorasick": "pyahocorasick",
    "spacy": "spaCy PhraseMatcher",
    "medcat": "MedCAT",
    "quickumls": "QuickUMLS",
    "sparknlp": "Spark NLP",
}
SPACY = "spacy==3.8.*"
REQUIREMENTS = {
    "spacy": [SPACY, "pip"],
    "medcat": [SPACY, "medcat[spacy]==2.9.*"],
    "quickumls": [SPACY, "quickumls==1.4.*", "setuptools"],
    "sparknlp": ["pyspark==3.5.*", "delta-spark==3.3.3", "spark-nlp==5.5.3", "numpy", "setuptools"],
}
NEED_SPACY_MODEL = ("medcat", "quickumls")


def build(bench: Bench, peer: str) -> Path:
    terms = bench.data / "terminology" / "en"
    return bench.cached(f"peers/builds/{peer}", lambda folder: _call(bench, peer, "driver:build", peer, terms, folder))


def rate(bench: Bench, peer: str) -> dict[str, float]:
    return _call(bench, peer, "driver:rate", peer, build(bench, peer), *models.core_texts(bench), bench.core_seconds)


def spark_nlp_job(bench: Bench) -> dict[str, float]:
    notes, out = inputs.table(bench, bench.spark_nlp_notes), bench.emptied("out/sparknlp")
    return _call(bench, "sparknlp", "with_sparknlp:job", build(bench, "sparknlp"), notes, out, bench.cores)


def _call(bench: Bench, peer: str, function: str, *arguments: object) -> dict[str, float]:
    paths = [ROOT, _spacy_model(bench)] if peer in NEED_SPACY_MODEL else [ROOT]
    python = _python(bench, peer)
    environment = {"PYTHONPATH": ":".join(map(str, paths)), "PYSPARK_PYTHON": str(python)}
    name = f"{function.partition(':')[2]}-{peer}"
    return call(bench, name, f"peers.{function}", *arguments, python=python, environment=environment)


def _python(bench: Bench, peer: str) -> Path:
    """One environment for each peer, so that one which cannot be installed does not stop the others."""
    if peer not in REQUIREMENTS:
        return Path(sys.executable)

    def install(folder: Path) -> None:
        python, name = folder / "bin" / "python", f"install-{peer}"
        uv = shutil.which("uv")
        run(bench, name, [sys.executable, "-m", "venv", folder, *(["--without-pip"] if uv else [])])
        installer = [uv, "pip", "install", "--python", python] if uv else [python, "-m", "pip", "install"]
        run(bench, name, [*installer, *REQUIREMENTS[peer]])

    return bench.cached(f"peers/environments/{peer}", install) / "bin" / "python"


def _spacy_model(bench: Bench) -> Path:
    """A folder with the en_core_web_sm package: from conda-forge with micromamba, or else from spaCy's own source."""

    def install(folder: Path) -> None:
        if micromamba := shutil.which("micromamba"):
            folder.rmdir()
            source = ["--override-channels", "-c", "conda-forge", "spacy-model-en_core_web_sm=3.8.0"]
            run(bench, "install-spacy-model", [micromamba, "create", "-y", "--no-deps", "-p", folder, *source])
        else:
            download = ["-m", "spacy", "download", "en_core_web_sm", "--target", folder, "--no-deps"]
            run(bench, "install-spacy-model", [_python(bench, "spacy"), *download])
        if not (folder / "en_core_web_sm").exists():
            raise NotRun("en_core_web_sm was not installed; see logs/install-spacy-model.log")

    return bench.cached("peers/spacy-model", install)
