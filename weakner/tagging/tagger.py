"""The Tagger: the one path from text to mentions, in plain Python and on Spark's executors alike."""

import datetime
import os
import threading
from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from weakner.clinical.qualifier import Qualifier
from weakner.clinical.times import TimeFinder
from weakner.errors import WeaknerError
from weakner.mention import MAX_NOTE_LENGTH, MENTIONS, Mention
from weakner.store import Folder, open_folder, part
from weakner.tagging.detectors import load_detector
from weakner.tagging.evidence import Evidence
from weakner.tagging.given import given_spans, with_given_offsets
from weakner.tagging.linking import Linker
from weakner.tagging.output import take_in_apostrophes, to_mentions
from weakner.tagging.overrides import Overrides
from weakner.terminology.classes import TIME
from weakner.text.batch import Batch
from weakner.text.engine import Engine, Texts, as_strings, byte_offsets, slices
from weakner.text.spans import new_spans

Dates: TypeAlias = pa.Array | pa.ChunkedArray | Sequence[datetime.date | str | None]
EVIDENCE = pa.array([evidence.name.lower() for evidence in Evidence])


class Tagger:
    """Safe to share between threads. It pickles as its folder's path."""

    def __init__(self, model: str | os.PathLike[str] | Folder) -> None:
        self.folder = model if isinstance(model, Folder) else open_folder(model, "model")
        manifest = self.folder.manifest
        self.labels: list[str] = [*manifest["classes"], *([TIME] if manifest["times"] else [])]
        self.needs_spark_nlp: bool = manifest["engine"] == "sparknlp"
        self._label_names = pa.array(self.labels, pa.string())
        self._lock = threading.Lock()
        self._engine = Engine(manifest["language"], part("pos", self.folder.arrays))
        vocabulary = self._engine.vocabulary
        self._detector = load_detector(self.folder, vocabulary)
        self._overrides = Overrides(self.folder, vocabulary)
        self._linker = Linker(self.folder)
        self._qualifier = Qualifier(vocabulary, manifest["cues"]) if manifest["cues"] else None
        self._times = TimeFinder(vocabulary, manifest["times"]) if manifest["times"] else None
        self._accented_vowels = "".join(vocabulary.language.words("apostrophe_accents")).encode()

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return Tagger, (str(self.folder.path.absolute()),)

    @property
    def model_id(self) -> str:
        """Changes with anything that can change the output: the folder's content, and the engine that reads it."""
        from weakner.tagging.version import engine_version

        return f"{self.folder.id}-{engine_version()}"

    def tag(self, text: str | None, date: datetime.date | str | None = None) -> list[Mention]:
        """The mentions of one note. Relative times are resolved against `date`."""
        return self.tag_many([text], None if date is None else [date])[0]

    def tag_many(
        self, texts: Texts, dates: Dates | None = None, analyses: pa.Array | None = None
    ) -> list[list[Mention]]:
        return Mention.lists_from_arrow(self.tag_arrow(texts, dates, analyses))

    def tag_arrow(self, texts: Texts, dates: Dates | None = None, analyses: pa.Array | None = None) -> pa.Array:
        """A list of mentions for each text, empty for a null one. `analyses` are those of the sparknlp engine."""
        if self.needs_spark_nlp and analyses is None:
            raise WeaknerError(
                "This model was trained with --engine sparknlp, so it needs Spark and Spark NLP to tag. Use "
                "`weakner tag` or weakner.spark.annotate, or train with --engine builtin."
            )
        strings = _checked(texts)
        days = _as_dates(dates, len(strings)) if self._times and dates is not None else None
        with self._lock:
            parts = [
                self.tag_batch(
                    self._engine.analyse(strings[piece], None if analyses is None else analyses[piece]),
                    None if days is None else days[piece],
                )
                for piece in slices(strings)
            ]
        return parts[0] if len(parts) == 1 else pa.concat_arrays(parts or [pa.array([], MENTIONS)])

    def tag_batch(self, batch: Batch, dates: pa.Array | None) -> pa.Array:
        """`tag_arrow` for notes that have been analysed with this tagger's vocabulary."""
        spans = self._overrides.apply(batch, self._detector.detect(batch))
        reading = self._qualifier.read(batch) if self._qualifier else None
        if reading:
            spans = spans.compress(~reading.in_heading(spans["first"].copy(), spans["stop"].copy()))
        columns = self._linker.link(batch, spans)
        take_in_apostrophes(batch, spans, self._accented_vowels)
        if self._times:
            spans, columns = self._with_times(self._times, batch, dates, spans, columns)
        if reading:
            columns |= reading.qualify(spans["first"].copy(), spans["stop"].copy())
        columns["label"] = self._label_names.take(spans["label"].copy())
        columns["evidence"] = EVIDENCE.take(spans["evidence"].copy())
        columns["score"] = pa.array(spans["score"].copy())
        return to_mentions(batch, spans, columns)

    def qualify(self, text: str, spans: Iterable[tuple[int, int]]) -> list[Mention]:
        """Assertion and section for spans that were found elsewhere, in the order given."""
        offsets = [(begin, end) for begin, end in spans]
        with self._lock:
            batch = self._engine.analyse(_checked([text]))
            found, order = given_spans(batch, text, offsets)
            columns = (
                self._qualifier.read(batch).qualify(found["first"].copy(), found["stop"].copy())
                if self._qualifier
                else {}
            )
        return with_given_offsets(text, offsets, {name: column.take(order) for name, column in columns.items()})

    def _with_times(
        self, finder: TimeFinder, batch: Batch, dates: pa.Array | None, spans: np.ndarray, columns: dict[str, pa.Array]
    ) -> tuple[np.ndarray, dict[str, pa.Array]]:
        times = finder.find(batch, dates)
        found = new_spans(times.first, times.stop, label=len(self.labels) - 1, score=1, evidence=Evidence.TIME_PATTERN)
        found["term"] = np.arange(len(found))  # each one's row in `times`, which the block list leaves whole
        merged = np.concatenate([spans, self._overrides.blocked.apply(batch, found)])
        order = np.argsort(merged["first"], kind="stable")
        of_terms = pa.array(order, mask=order >= len(spans))
        of_times = pa.array(merged["term"][order], mask=order < len(spans))
        columns = {name: column.take(of_terms) for name, column in columns.items()}
        columns |= {"time_type": times.time_type.take(of_times), "time_value": times.time_value.take(of_times)}
        return merged.take(order), columns


def _checked(texts: Texts) -> pa.Array:
    strings = as_strings(texts)
    for index in np.flatnonzero(np.diff(byte_offsets(strings)) > MAX_NOTE_LENGTH):
        if (length := pc.utf8_length(strings[index]).as_py()) > MAX_NOTE_LENGTH:
            raise WeaknerError(f"Text {index} has {length:,} characters, and the limit is {MAX_NOTE_LENGTH:,}.")
    return strings


def _as_dates(dates: Dates, count: int) -> pa.Array:
    try:
        given = dates if isinstance(dates, pa.Array | pa.ChunkedArray) else pa.array(dates, from_pandas=True)
        days = given.cast(pa.date32())
    except pa.ArrowException:
        raise WeaknerError("A note's date must be a date, or written as 2024-01-31.") from None
    if len(days) != count:
        raise WeaknerError(f"Expected {count} dates, one for each text, and got {len(days)}.")
    return days.combine_chunks() if isinstance(days, pa.ChunkedArray) else days
