"""`train` and its three stages: what is read, checked and written, and in which order."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pyspark.sql import SparkSession
from pyspark.sql import functions as F

from weakner import console
from weakner.config.training import TrainSettings
from weakner.errors import WeaknerError
from weakner.sequence.fitting.inputs import checked_gold
from weakner.spark import locations, places, term_tables
from weakner.spark.batches import kept
from weakner.spark.census import fingerprints, spread, take_census
from weakner.spark.labelling import LabelTables, as_tables, label_notes, sample
from weakner.spark.nlp import engine
from weakner.spark.nlp.library import packages_for
from weakner.spark.progress import spark_step
from weakner.spark.sequence_sample import sample_for_tagger
from weakner.spark.session import spark_session
from weakner.spark.sources import read_notes
from weakner.store import check_writable
from weakner.terminology.lexicon import Lexicon
from weakner.training.fitting import check_matches, check_settings
from weakner.training.labels import Labels
from weakner.training.sequence import fit_with_tagger
from weakner.training.summary import lexicon_facts, model_facts
from weakner.training.task import Task

TERM_OPTIONS = ("terminology", "site_terms")
RULE_OPTIONS = ("block_list", "cues", "gold")


def run_train(settings: TrainSettings) -> None:
    """Nothing is written until the notes are known to match the terminology."""
    work, model = _work(settings), settings.model_location
    with spark_session(settings, engine.packages(settings)) as spark, _scratch() as scratch:
        locations.check_folder_writable(spark, model, "model")
        locations.check_folder_writable(spark, places.child(work, "lexicon"), "lexicon")
        read_notes(spark, settings)  # a wrong path or column should not wait for the lexicon
        settings = _with_local_files(spark, settings)
        lexicon = _fetch_and_compile(spark, settings, scratch)
        checked_gold(settings, check_settings(lexicon, settings))  # nor should a fault in the gold wait for the labels
        labels, facts = _label(spark, settings, lexicon)
        locations.publish_folder(spark, lexicon.folder, places.child(work, "lexicon"))
        facts |= _fit(spark, settings, lexicon, labels)
    console.summarise(f"Trained {model}", {**lexicon_facts(lexicon), **facts, "work": work})


def train_without_tables(spark: SparkSession, settings: TrainSettings) -> None:
    """Only the model is written, so the session needs no Delta."""
    with _scratch() as scratch:
        settings = _with_local_files(spark, settings)
        lexicon, notes = _fetch_and_compile(spark, settings, scratch), read_notes(spark, settings)
        checked_gold(settings, check_settings(lexicon, settings))
        engine.check_tags(spark, lexicon)
        size = notes.agg(F.sum(F.octet_length("text"))).collect()[0][0] or 0
        with kept(label_notes(spread(notes, size, False), size, lexicon)) as summary:
            _fit(spark, settings, lexicon, sample(*as_tables(summary)))


def run_lexicon(settings: TrainSettings) -> None:
    location = places.child(_work(settings), "lexicon")
    sources = [*settings.terminology, *settings.site_terms]
    if all(map(places.is_local, [location, *sources])) and not any(map(term_tables.is_local_delta, sources)):
        check_writable(places.local_path(location), "lexicon")
        lexicon = _compile(settings, places.local_path(location))  # no need to start a JVM
    else:
        with spark_session(settings) as spark, _scratch() as scratch:
            locations.check_folder_writable(spark, location, "lexicon")
            lexicon = _fetch_and_compile(spark, settings, scratch)
            locations.publish_folder(spark, lexicon.folder, location)
    console.summarise(f"Compiled {location}", lexicon_facts(lexicon))


def run_label(settings: TrainSettings) -> None:
    with spark_session(settings, packages_for(places.child(_work(settings), "lexicon"), "lexicon")) as spark:
        _, facts = _label(spark, _with_local_files(spark, settings), _stored_lexicon(spark, settings))
    console.summarise(f"Labelled into {_work(settings)}", facts)


def run_fit(settings: TrainSettings) -> None:
    with spark_session(settings) as spark:
        locations.check_folder_writable(spark, settings.model_location, "model")
        lexicon = _stored_lexicon(spark, settings)
        with spark_step(spark, "Reading labels"):
            labels = LabelTables(spark, _work(settings)).read(lexicon)
        facts = _fit(spark, _with_local_files(spark, settings), lexicon, labels)
    console.summarise(f"Fitted {settings.model}", facts)


def _compile(settings: TrainSettings, path: Path) -> Lexicon:
    with console.step("Compiling the lexicon"):
        return engine.compile_for_engine(settings, path)


def _fetch_and_compile(spark: SparkSession, settings: TrainSettings, path: Path) -> Lexicon:
    with _scratch() as copies:

        def local(source: str) -> str:
            return str(term_tables.fetch_term_table(spark, source, copies) or _local_file(spark, source))

        sources = {name: tuple(map(local, getattr(settings, name))) for name in TERM_OPTIONS}
        return _compile(settings.model_copy(update=sources), path)


def _label(spark: SparkSession, settings: TrainSettings, lexicon: Lexicon) -> tuple[Labels, dict[str, object]]:
    # On its own, `label` need not be told the classes: its tables serve any.
    classes = check_settings(lexicon, settings) if settings.model or "classes" in settings.model_fields_set else []
    tables = LabelTables(spark, _work(settings))
    tables.check_writable()
    engine.check_tags(spark, lexicon)
    notes = read_notes(spark, settings)
    with spark_step(spark, "Checking notes"):
        census = take_census(fingerprints(notes), settings.max_failed_share)
    if not census.size:
        raise WeaknerError("There is no text in the notes. Check --notes and --text-column.")
    with kept(label_notes(spread(notes, census.size, census.duplicates > 0), census.size, lexicon)) as summary:
        with spark_step(spark, "Labelling"):
            labels = sample(*as_tables(summary))
        check_matches(Task(lexicon, labels, classes, settings))
        with spark_step(spark, "Writing label tables"):
            tables.write(summary, lexicon)
    facts: dict[str, object] = {"notes": f"{census.notes:,} ({census.size / 1e6:,.1f} MB)"}
    if census.undecodable:
        facts["passed over"] = f"{census.undecodable:,} (bytes that do not decode; see --encoding)"
    return labels, facts


def _fit(spark: SparkSession, settings: TrainSettings, lexicon: Lexicon, labels: Labels) -> dict[str, object]:
    notes = sample_for_tagger(spark, settings)
    with _scratch() as scratch, console.step("Fitting"):
        model = fit_with_tagger(lexicon, labels, notes, settings, scratch)
        locations.publish_folder(spark, model, settings.model_location)
        return model_facts(model)


def _stored_lexicon(spark: SparkSession, settings: TrainSettings) -> Lexicon:
    lexicon = Lexicon(locations.fetch_folder(spark, places.child(_work(settings), "lexicon"), "lexicon"))
    if "language" in settings.model_fields_set and settings.language != lexicon.language:
        raise WeaknerError(
            f"The lexicon is for language {lexicon.language}, not {settings.language}. Run `weakner lexicon`."
        )
    engine.check_choice(settings, lexicon)
    return lexicon


def _work(settings: TrainSettings) -> str:
    if settings.work:
        return settings.work
    if not settings.model:
        raise WeaknerError("Say where to work with --work, or where the model goes with --model.")
    return places.sibling(settings.model, "work")


def _with_local_files(spark: SparkSession, settings: TrainSettings) -> TrainSettings:
    files = {name: tuple(_local_file(spark, file) for file in getattr(settings, name)) for name in RULE_OPTIONS}
    return settings.model_copy(update=files)


def _local_file(spark: SparkSession, file: str) -> str:
    return str(locations.fetch_files(spark, file)) if ":/" in file else file


@contextmanager
def _scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="weakner-") as folder:
        yield Path(folder)
