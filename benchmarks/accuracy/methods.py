"""The methods side by side."""

from collections.abc import Iterator
from dataclasses import replace

from benchmarks.accuracy.bench import CLINICAL, I2B2, ITALIAN, LITERATURE, Bench, Recipe, percent, print_table
from weakner.evaluation.scoring import Scores

ENGLISH = (LITERATURE, CLINICAL, I2B2)


def default(bench: Bench) -> None:
    measured = {
        corpus: scores
        for recipe in (*ENGLISH, ITALIAN)
        for corpus, scores in zip(recipe.corpora, bench.scores(recipe), strict=True)
    }
    header = ["Gold", "Mentions", "Strict P / R / F1", "95% interval of F1", "Relaxed P / R / F1"]
    rows = (row for corpus, scores in measured.items() for row in _by_label(corpus, scores))
    print_table("The default method", header, rows)
    mentions, coverage, accuracy = measured["bc5cdr"].linking()
    print_table(
        "Linking",
        ["Gold", "Right spans", "Given an id", "Of those, right"],
        [["bc5cdr", f"{mentions:,}", percent(coverage), percent(accuracy)]],
    )


def baselines(bench: Bench) -> None:
    def rows() -> Iterator[list[str]]:
        for recipe in (*ENGLISH, ITALIAN):
            columns = [bench.scores(recipe.using(method=method)) for method in ("dictionary", "signature")]
            yield from _side_by_side(recipe, columns)

    print_table("Baselines: strict P / R / F1 (relaxed F1)", ["Gold", "`dictionary`", "`signature`"], rows())


def paper(bench: Bench) -> None:
    def rows() -> Iterator[list[str]]:
        for recipe in ENGLISH:
            model = bench.model(recipe.using(method="paper"))
            # This is what `--without boundaries` fits, at no further cost.
            arrays = {name: array for name, array in model.arrays.items() if not name.startswith("boundary")}
            columns = [bench.scores(recipe, each) for each in (model, replace(model, arrays=arrays))]
            yield from _side_by_side(recipe, columns)

    header = ["Gold", "`paper`", "`paper --without boundaries`"]
    print_table("The paper's method: strict P / R / F1 (relaxed F1)", header, rows())


def starter(bench: Bench) -> None:
    def row(*sources: str) -> list[str]:
        recipe = replace(CLINICAL, corpora=("e3c-en",), terminology=sources)
        cells = [_cell(bench.scores(recipe.using(method=method))[0]) for method in ("dictionary", "default")]
        return [" and ".join(f"`{source}`" for source in sources), *cells]

    title = "Built-in terminologies on e3c-en: strict P / R / F1 (relaxed F1)"
    print_table(title, ["Terminology", "`dictionary`", "`default`"], [row("starter"), row("starter", "open")])


def _by_label(corpus: str, scores: Scores) -> Iterator[list[str]]:
    for label in (None, *(scores.labels if len(scores.labels) > 1 else ())):
        yield [
            f"{corpus}, {label}" if label else corpus,
            f"{scores.total(label).gold:,.0f}",
            percent(*scores.of("strict", label)),
            " to ".join(map(percent, scores.interval("strict", label))),
            percent(*scores.of("relaxed", label)),
        ]


def _side_by_side(recipe: Recipe, columns: list[list[Scores]]) -> Iterator[list[str]]:
    for corpus, *scores in zip(recipe.corpora, *columns, strict=True):
        yield [corpus, *map(_cell, scores)]


def _cell(scores: Scores) -> str:
    return f"{percent(*scores.of('strict'))} ({percent(scores.of('relaxed').f1)})"
