"""Fit a part-of-speech model to CoNLL-U treebanks, for `--pos-model`."""

from pathlib import Path

from pydantic import Field

from weakner.config.base import Repeated, Settings
from weakner.errors import WeaknerError


class Options(Settings):
    treebank: Repeated = Field(min_length=1)
    """A CoNLL-U file to learn from. Where several disagree on a common word, the first one decides."""
    held_out: Repeated = ()
    """A CoNLL-U file to measure accuracy on."""
    treebank_encoding: str = "utf-8"
    """The encoding of those files."""
    language: str = "en"
    """The treebanks' language, as a two-letter code."""
    out: Path
    """The .npz file to write."""


def run(options: Options) -> None:
    import numpy as np

    from weakner.console import step, summarise
    from weakner.text.language import get_language
    from weakner.text.pos import read_weights
    from weakner.training.treebank import accuracy, fit_weights, read_treebank

    get_language(options.language)
    if options.out.exists():
        try:
            read_weights(options.language, str(options.out))
        except WeaknerError as error:
            raise WeaknerError(f"{error} It is left alone: choose another --out.") from None
    with step("Reading treebanks"):
        treebanks = [read_treebank(path, options.treebank_encoding) for path in options.treebank]
        held_out = {path: read_treebank(path, options.treebank_encoding) for path in options.held_out}
    with step("Fitting"):
        weights = fit_weights(options.language, treebanks)
    options.out.parent.mkdir(parents=True, exist_ok=True)
    with options.out.open("wb") as stream:
        np.savez_compressed(stream, features=weights["features"], weights=weights["weights"], edge=weights["edge"])
    facts: dict[str, object] = {"sentences": sum(map(len, treebanks))}
    if scores := [
        f"{accuracy(options.language, weights, gold):.1%} right in {path}" for path, gold in held_out.items()
    ]:
        facts["held out"] = "\n".join(scores)
    summarise(f"Wrote {options.out}", facts)
