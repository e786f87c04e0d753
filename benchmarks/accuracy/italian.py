"""The second paper's kinds of matching, on Italian."""

import re
from collections.abc import Iterator

from benchmarks.accuracy.ablation import scores_without
from benchmarks.accuracy.bench import ITALIAN, Bench, percent, print_table
from weakner.evaluation.scoring import Scores, score
from weakner.mention import Mention, Span
from weakner.terminology.classes import entity_classes
from weakner.terminology.compiling import MOST_WORDS
from weakner.terminology.readers import read_terminology

TOKEN = re.compile(r"\w+|[^\w\s]")
SHORTEST_TERM = 4


def italian(bench: Bench) -> None:
    measured = {
        "N-grams as listed": _as_listed(bench),
        "N-grams of cleaned terms, in any inflection (`dictionary`)": bench.scores(ITALIAN.using(method="dictionary")),
        "Learnt tagger (`--without rewordings`)": scores_without(bench, ITALIAN, "rewordings"),
        "With approximate and parse-based matching (`default`)": bench.scores(ITALIAN),
    }
    rows = ([name, *(percent(*scores.of("strict")) for scores in by_corpus)] for name, by_corpus in measured.items())
    print_table("Italian: strict P / R / F1", ["Matching", *ITALIAN.corpora], rows)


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
