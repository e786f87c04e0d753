"""Accuracy and speed of the time finder: `python -m benchmarks.times DATA`."""

import gzip
import json
import re
import sys
import time
from datetime import date, timedelta
from pathlib import Path

import pyarrow as pa

from weakner.clinical.times import TimeFinder, read_time_rules
from weakner.evaluation.scoring import score
from weakner.formats.document import Document
from weakner.formats.gold import read_gold
from weakner.mention import Mention, Span
from weakner.text.engine import Engine, as_strings, slices

SENTENCES = {"en": "Started aspirin b.i.d. 3 days ago.", "it": "Aspirina due volte al giorno, iniziata 3 giorni fa."}
WELL_FORMED_PERIOD = re.compile(r"P(X|[\d.]+)[YMWD]|PT(X|[\d.]+)[HMS]")


def tag(language: str, texts: list[str]) -> list[list[Mention]]:
    engine = Engine(language)
    finder = TimeFinder(engine.vocabulary, read_time_rules(language))
    batch = engine.analyse(texts)
    times = finder.find(batch, None)
    notes = batch.note_of(times.first)
    begins = batch.code_points(notes, batch.tokens["begin"][times.first]).tolist()
    ends = batch.code_points(notes, batch.tokens["end"][times.stop - 1]).tolist()
    mentions: list[list[Mention]] = [[] for _ in texts]
    rows = zip(notes, begins, ends, times.time_type.to_pylist(), times.time_value.to_pylist(), strict=True)
    for note, begin, end, kind, value in rows:
        text = texts[note][begin:end]
        mentions[note].append(Mention(begin, end, [Span(begin, end)], text, "time", time_type=kind, time_value=value))
    return mentions


def needs_no_note_date(text: str, value: str | None) -> bool:
    """Judged from the gold alone: a period, or a date whose year is written out."""
    if value is None:
        return False
    return bool(WELL_FORMED_PERIOD.fullmatch(value)) or (value[:4].isdigit() and value[:4] in text)


def print_accuracy(language: str, documents: list[Document]) -> None:
    predictions = tag(language, [document.text for document in documents])
    scores = score(documents, predictions, ["time"])
    for measure in ("strict", "relaxed"):
        precision, recall, f1 = scores.of(measure)
        low, high = scores.interval(measure)
        print(f"  {measure}: precision {precision:.1%}, recall {recall:.1%}, F1 {f1:.1%} ({low:.1%} to {high:.1%})")
    timed = [row for row, document in enumerate(documents) if any(gold.time_type for gold in document.mentions)]
    subset = score([documents[row] for row in timed], [predictions[row] for row in timed], ["time"])
    print(f"  strict F1 on the {len(timed)} of {len(documents)} notes that have a gold time: {subset.of().f1:.1%}")
    pairs = [
        (gold, found)
        for document, mentions in zip(documents, predictions, strict=True)
        for gold in document.mentions
        for found in mentions
        if gold.time_type in ("DATE", "TIME", "DURATION", "SET") and list(gold.spans) == found.spans
    ]
    valued = [(gold, found) for gold, found in pairs if needs_no_note_date(found.text, gold.time_value)]
    print(f"  {scores.total().gold:.0f} gold times; of the exact matches:")
    print(f"    right type: {sum(gold.time_type == found.time_type for gold, found in pairs)} of {len(pairs)}")
    print(f"    right value: {sum(gold.time_value == found.time_value for gold, found in valued)} of {len(valued)}")


def print_speed(language: str, folder: Path) -> None:
    lines = (
        line for file in sorted(folder.glob("*.jsonl.gz")) for line in gzip.decompress(file.read_bytes()).splitlines()
    )
    texts = as_strings([json.loads(line)["text"] for line in lines])
    dates = pa.array([date(2015, 1, 1) + timedelta(note % 3000) for note in range(len(texts))])
    engine, rules = Engine(language), read_time_rules(language)
    start = time.process_time()
    finder = TimeFinder(engine.vocabulary, rules)
    print(f"  construction: {(time.process_time() - start) * 1e3:.0f} ms")
    for name in ("first", "second"):
        seconds = 0.0
        for part in slices(texts):
            batch = engine.analyse(texts[part])
            start = time.process_time()
            finder.find(batch, dates[part])
            seconds += time.process_time() - start
        print(f"  {name} pass over {texts.nbytes / 1e6:.0f} MB: {texts.nbytes / 1e6 / seconds:.0f} MB/s")
    batch, start = engine.analyse([SENTENCES[language]]), time.process_time()
    for _ in range(1000):
        finder.find(batch, dates[:1])
    print(f"  one sentence: {(time.process_time() - start) * 1e3:.0f} microseconds")


def main(data: Path) -> None:
    for language in SENTENCES:
        print(language)
        print_accuracy(language, read_gold([str(data / "gold" / f"e3c-{language}" / "dev.jsonl.gz")]))
        print_speed(language, data / "raw" / f"{language}-clinical")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
