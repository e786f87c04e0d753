"""Write the sentences most worth checking as small brat tasks, for several people to correct."""

import re
from pathlib import Path

from pydantic import Field, field_validator

import weakner
from weakner.config.base import Repeated
from weakner.config.notes import NoteSettings
from weakner.config.spark import SparkSettings
from weakner.console import step, summarise
from weakner.errors import WeaknerError


class Options(SparkSettings, NoteSettings):
    model: str
    """The model whose mentions are to be corrected."""
    tasks: Path
    """A new folder for the tasks. It will hold sentences of the notes."""
    people: Repeated = ("first", "second")
    """A name for each person's folder."""
    sentences: int = Field(200, gt=0)
    """How many sentences to have checked."""
    task_size: int = Field(10, gt=0)
    """Sentences in each task."""
    overlap: float = Field(0.25, ge=0, le=1)
    """The share of tasks that everybody gets, from which agreement is measured."""
    review_sample: int = Field(2000, gt=0)
    """How many notes to choose the sentences from."""

    @field_validator("people")
    @classmethod
    def _folder_names(cls, people: tuple[str, ...]) -> tuple[str, ...]:
        distinct = {person.casefold() for person in people if re.fullmatch(r"[^\W_][\w -]*", person)}
        if not people or len(distinct) < len(people):
            raise ValueError("expected different names, made of letters, digits, spaces and hyphens")
        return people


def run(options: Options) -> None:
    from weakner.any_engine import tag_texts
    from weakner.review.selection import TaggedNote, choose_sentences
    from weakner.review.tasks import check_vacant, control_words, deal, write_tasks
    from weakner.spark.locations import fetch_folder
    from weakner.spark.nlp.library import packages_for
    from weakner.spark.review_sample import sample_notes
    from weakner.spark.session import spark_session
    from weakner.text.engine import Engine

    check_vacant(options.tasks)
    with spark_session(options, packages_for(options.model, "model")) as spark, step("Tagging a sample of the notes"):
        model = fetch_folder(spark, options.model, "model")
        tagger = weakner.load(model.path)
        texts = sample_notes(spark, options, options.review_sample)
        notes = list(map(TaggedNote, texts, texts.values(), tag_texts(tagger, list(texts.values()))))
    engine = Engine(model.manifest["language"])
    sentences = choose_sentences(notes, options.sentences, engine)
    if not sentences:
        raise WeaknerError(
            f"The model finds no mention in the {len(notes):,} notes sampled: there is nothing to check."
        )
    words = control_words(engine.language, texts.values())
    tasks = deal(sentences, options.people, options.task_size, options.overlap, words)
    write_tasks(tasks, tagger.labels, options.tasks)
    loads = {f"Tasks for {person}": sum(person in task.people for task in tasks) for person in options.people}
    summarise(f"Wrote {options.tasks}", {"Notes sampled": len(notes), "Sentences": len(sentences), **loads})
