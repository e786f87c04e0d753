"""The second paper's kinds of matching, on Italian; and Italian as a stand-in for languages with less data."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib.resources.abc import Traversable
from typing import get_args
from unittest.mock import patch

from benchmarks.accuracy.bench import ITALIAN, Bench, percent, print_table
from weakner.config.parts import Part
from weakner.evaluation.scoring import Scores, score
from weakner.mention import Mention, Span
from weakner.terminology.classes import entity_classes
from weakner.terminology.compiling import MOST_WORDS
from weakner.terminology.readers import read_terminology
from weakner.text.language import get_language, language_file

TOKEN = re.compile(r"\w+|[^\w\s]")
SHORTEST_TERM = 4
WEEDING = ("agreement", "class-names")


def italian(bench: Bench) -> None:
    def with_only(*parts: str) -> list[Scores]:
        return bench.scores(ITALIAN.using(without=tuple(part for part in get_args(Part) if part not in parts)))

    measured = {
        "N-grams as listed": _as_listed(bench),
        "By lemma (`--method dictionary`)": bench.scores(ITALIAN.using(method="dictionary")),
        "By lemma, less weak and generic terms": with_only(*WEEDING),
        "The same, and approximate": with_only(*WEEDING, "rewordings"),
        "The same, and parse-based": with_only(*WEEDING, "rewordings", "gaps"),
        "The learnt tagger (the default)": bench.scores(ITALIAN),
    }
    _print("Kinds of matching in Italian", "Matching", measured)


def language(bench: Bench) -> None:
    measured = {"All of it": bench.scores(ITALIAN)}
    for name, files in {"`language.yaml` alone": ("language.yaml",), "None: matching by stem": ()}.items():
        with _only_files(files):
            measured[name] = replace(bench, work=bench.work / f"language-{len(files)}").scores(ITALIAN)
    _print("What a language's data adds", "Italian's data", measured)


@contextmanager
def _only_files(names: tuple[str, ...]) -> Iterator[None]:
    def hiding(code: str, name: str) -> Traversable:
        return language_file(code, name if name in names else "absent")

    with patch("weakner.text.language.language_file", hiding), patch("weakner.text.pos.language_file", hiding):
        get_language.cache_clear()
        yield
    get_language.cache_clear()


def _print(title: str, first_column: str, measured: dict[str, list[Scores]]) -> None:
    rows = ([name, *(percent(*scores.of("strict")) for scores in by_corpus)] for name, by_corpus in measured.items())
    print_table(f"{title}: strict P / R / F1", [first_column, *ITALIAN.corpora], rows)


def _as_listed(bench: Bench) -> list[Scores]:
    rows = read_terminology(bench.terminology(ITALIAN))[0].to_pylist()
    labels = {
        tuple(TOKEN.findall(row["term"].lower())): entity_class.name
        for entity_class in reversed(entity_classes(ITALIAN.settings.classes, ()))
        for row in rows
        if row["semantic_type"] in entity_class.types and len(row["term"]) >= SHORTEST_TERM
    }
    return [
        score(gold, [list(_longest_matches(document.text, labels)) for document in gold], ITALIAN.settings.classes)
        for gold in map(bench.gold, ITALIAN.corpora)
    ]


def _longest_matches(text: str, labels: dict[tuple[str, ...], str]) -> Iterator[Mention]:
    tokens = list(TOKEN.finditer(text))
    words, first = tuple(token[0].lower() for token in tokens), 0
    while first < len(words):
        stops = range(min(first + MOST_WORDS, len(words)), first, -1)
        stop = next((stop for stop in stops if words[first:stop] in labels), first + 1)
        if label := labels.get(words[first:stop]):
            begin, end = tokens[first].start(), tokens[stop - 1].end()
            yield Mention(begin=begin, end=end, text=text[begin:end], spans=[Span(begin, end)], label=label)
        first = stop
