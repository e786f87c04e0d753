"""`weakner demo`: the whole job, on synthetic notes and the starter terminology."""

from pathlib import Path

import pyarrow.parquet as pq
from pyspark.sql import functions as F

from weakner import console
from weakner.config.spark import SparkSettings
from weakner.config.tagging import TagSettings
from weakner.config.training import TrainSettings
from weakner.demo import synthetic_notes
from weakner.display import to_terminal
from weakner.mention import Mention
from weakner.spark.session import spark_session
from weakner.spark.tables import Table
from weakner.spark.tag_job import run_tag
from weakner.spark.train import run_train
from weakner.store import MARKER, check_writable

CLASSES = ("disorder", "chemical", "time")
NOTES_SHOWN = 2
MENTIONS_SHOWN = (8, 14)


def run_demo(folder: Path, settings: SparkSettings) -> None:
    check_writable(folder, "demo")
    notes_file, model, table = (str(folder / name) for name in ("notes.parquet", "model", "annotations"))
    with spark_session(settings) as spark:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / MARKER).write_text("demo")
        notes = synthetic_notes()
        pq.write_table(notes, notes_file)
        both = {"notes": notes_file, "model": model}
        run_train(TrainSettings.model_validate(both | {"terminology": "starter", "class": CLASSES}))
        run_tag(TagSettings.model_validate(both | {"out": table}))
        short = Table(spark, table, "annotations").read().where(F.size("mentions").between(*MENTIONS_SHOWN))
        rows = short.orderBy("note_id").limit(NOTES_SHOWN).collect()
    texts = dict(zip(notes["note_id"].to_pylist(), notes["text"].to_pylist(), strict=True))
    for row in rows:
        console.out.print(f"\nSynthetic note {row['note_id']}, as the Delta table has it", style="bold")
        mentions = [Mention.from_row(mention.asDict()) for mention in row["mentions"]]
        console.out.print(to_terminal(texts[row["note_id"]], mentions, console.out.width))
    console.out.print(f'\nTry your own text: weakner show --model {model} "No chest pain."')
