"""Write one HTML page by which to judge a model, with or without gold."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import Field

import weakner
from weakner.config.gold import GoldSettings
from weakner.config.notes import NoteSettings
from weakner.config.spark import SparkSettings
from weakner.console import step, summarise
from weakner.errors import WeaknerError

if TYPE_CHECKING:
    from weakner.store import Folder


class Options(SparkSettings, GoldSettings, NoteSettings):
    model: Path
    """The model folder."""
    out: Path = Path("report.html")
    """The page to write. It quotes notes and gold only if --notes is given."""
    work: str | None = None
    """The work location of the model's training, from which totals are added."""
    sample_notes: int = Field(10, gt=0, le=1000)
    """How many of --notes to show."""


def run(options: Options) -> None:
    from weakner.any_engine import tag_texts
    from weakner.evaluation.report import page
    from weakner.evaluation.scoring import score
    from weakner.formats.gold import read_gold

    page.check_writable(options.out)
    tagger = weakner.load(options.model)
    model = tagger.folder
    gold = read_gold(options.gold, options.gold_encoding, options.gold_labels) if options.gold else []
    with ExitStack() as session:
        totals, texts = _from_spark(session, options, model) if options.work or options.notes else ({}, {})
        with step("Tagging"):
            notes = list(map(page.SampleNote, texts, texts.values(), tag_texts(tagger, list(texts.values()))))
            predictions = tag_texts(tagger, [document.text for document in gold], spark=options)
    scores = score(gold, predictions, tagger.labels) if gold else None
    name = options.model.resolve().name
    page.save(page.Report(name, model.manifest, totals, scores, notes if options.notes else None), options.out)
    quoted = f"{len(notes):,} notes" + (", and errors against the gold" if gold else "")
    summarise(f"Wrote {options.out}", {"Patient text quoted": quoted if notes else "none"})


def _from_spark(session: ExitStack, options: Options, model: "Folder") -> tuple[dict[str, int], dict[str, str]]:
    """The label tables' totals, and the sample notes by id. The session stays open, as Spark NLP may need it."""
    from weakner.spark.nlp.library import packages_for
    from weakner.spark.review_sample import LONGEST_NOTE, sample_notes
    from weakner.spark.session import spark_session
    from weakner.spark.work_totals import work_totals

    spark = session.enter_context(spark_session(options, packages_for(str(model.path.absolute()), "model")))
    with step("Reading"):
        totals = work_totals(spark, options.work, model) if options.work else {}
        texts = sample_notes(spark, options, options.sample_notes) if options.notes else {}
    if options.notes and not texts:
        raise WeaknerError(f"No note has text of up to {LONGEST_NOTE:,} characters. Check --notes and --text-column.")
    return totals, texts
