"""What each part of the default method adds, and what more raw text does."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from statistics import fmean
from typing import get_args

from benchmarks.accuracy.bench import CLINICAL, LITERATURE, Bench, Recipe, percent, print_table
from weakner.config.parts import Part
from weakner.evaluation.scoring import Scores

RECIPES = (LITERATURE, CLINICAL)
CORPORA = [corpus for recipe in RECIPES for corpus in recipe.corpora]
ONLY_IN_TAGGING = ("rewordings", "compounds", "coordination", "abbreviations", "group-headings")
IN_ENGLISH = [part for part in get_args(Part) if part != "gaps"]
"""Gaps need a parse there."""
SHARES = (0.01, 0.1, 0.3, 1.0)


def _scores_without(bench: Bench, recipe: Recipe, part: str) -> list[Scores]:
    if part not in ONLY_IN_TAGGING:
        return bench.scores(recipe.using(without=(part,)))
    model = bench.model(recipe)
    return bench.scores(recipe, replace(model, manifest=model.manifest | {"without": [part]}))


def ablation(bench: Bench) -> None:
    def rows() -> Iterator[list[str]]:
        whole = _f1s(bench.scores(recipe) for recipe in RECIPES)
        yield ["nothing", *map(percent, whole)]
        for part in IN_ENGLISH:
            less = _f1s(_scores_without(bench, recipe, part) for recipe in RECIPES)
            yield [f"`{part}`", *(f"{100 * (after - before):+.1f}" for before, after in zip(whole, less, strict=True))]

    print_table("Change in strict F1", ["Left out", *CORPORA, "Mean"], rows())


def curve(bench: Bench) -> None:
    def row(share: float) -> list[str]:
        notes = (bench.notes(recipe.raw, share)["text"] for recipe in RECIPES)
        sizes = " / ".join(f"{len(texts):,} ({sum(map(len, texts.to_pylist())) / 1e6:.1f})" for texts in notes)
        f1s = _f1s(bench.scores(replace(recipe, share=share)) for recipe in RECIPES)
        return [f"{share:.0%}", sizes, *map(percent, f1s)]

    header = ["Raw text", "Abstracts / notes (million characters)", *CORPORA, "Mean"]
    print_table("Strict F1 by amount of raw text", header, map(row, SHARES))


def _f1s(by_recipe: Iterable[list[Scores]]) -> list[float]:
    """For each corpus, and then their mean."""
    f1s = [scores.of("strict").f1 for by_corpus in by_recipe for scores in by_corpus]
    return [*f1s, fmean(f1s)]
