import datetime
from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from deltalake import DeltaTable

import weakner
from weakner import WeaknerError, cli, store
from weakner.config.tagging import TagSettings
from weakner.spark.annotations import Annotations
from weakner.spark.runs import Run
from weakner.spark.tag_job import TagJob

pytestmark = [pytest.mark.spark, pytest.mark.usefixtures("spark")]

DAY = datetime.date(2024, 1, 31)


class Site:
    """A folder with notes and the table that they are tagged into, read back without Spark."""

    def __init__(self, folder, model):
        self.notes, self.out, self.model = folder / "notes.parquet", folder / "annotations", model

    def write(self, texts, **columns):
        pq.write_table(pa.table({"note_id": list(texts), "text": list(texts.values()), **columns}), self.notes)

    def tag(self, *options):
        cli.run(["tag", "--model", str(self.model), "--notes", str(self.notes), "--out", str(self.out), *options])

    def rows(self):
        return sorted(
            DeltaTable(self.out).to_pyarrow_table(engine="datafusion").to_pylist(), key=lambda row: row["note_id"]
        )

    def found(self):
        return [(row["note_id"], [mention["text"] for mention in row["mentions"]]) for row in self.rows()]

    def last_run(self, *names):
        runs = DeltaTable(f"{self.out}_runs").to_pyarrow_table(engine="datafusion").to_pylist()
        return tuple(max(runs, key=lambda run: run["started_at"])[name] for name in names)


@pytest.fixture
def site(tmp_path, model):
    return Site(tmp_path, model)


def test_every_note_gets_a_row_and_a_rerun_changes_nothing(site):
    site.write({1: None, 2: "", 3: " \n", 4: "Has gout."})
    site.tag()
    rows, version = site.rows(), DeltaTable(site.out).version()
    assert [(row["note_id"], row["status"]) for row in rows] == [(1, "empty"), (2, "empty"), (3, "empty"), (4, "ok")]
    assert rows[3]["mentions"] == weakner.load(site.model).tag_arrow(pa.array(["Has gout."]))[0].as_py()
    assert site.last_run("outcome", "notes", "tagged", "empty", "mentions") == ("ok", 4, 4, 3, 1)
    site.tag()
    assert DeltaTable(site.out).version() == version
    assert site.last_run("tagged", "unchanged") == (0, 4)


def test_only_what_changed_is_done_again_and_rows_go_only_on_request(site, tmp_path):
    site.write(dict.fromkeys(range(5), "Gout and asthma."), person_id=[1] * 5, note_date=[DAY] * 5)
    site.tag()
    texts = {0: "Gout and asthma.", 1: "Has fever.", 2: "Gout and asthma.", 3: "Gout and asthma.", 9: "Has cough."}
    site.write(texts, person_id=[1, 1, 2, 1, 1], note_date=[DAY, DAY, DAY, None, DAY])
    site.tag()
    assert site.last_run("new", "changed", "unchanged", "tagged") == (1, 3, 1, 4)
    both = ["Gout", "asthma"]
    assert site.found() == [(0, both), (1, ["fever"]), (2, both), (3, both), (4, both), (9, ["cough"])]

    folder = store.open_folder(site.model, "model")
    site.model = store.save_folder(tmp_path / "other", "model", {**folder.manifest, "remark": 1}, folder.arrays).path
    site.tag("--delete-missing")
    assert site.last_run("changed", "deleted") == (5, 1)
    assert [(row["note_id"], row["model_id"]) for row in site.rows()] == [
        (note_id, weakner.load(site.model).model_id) for note_id in texts
    ]

    pq.write_table(pq.read_table(site.notes).slice(0, 0), site.notes)
    with pytest.raises(WeaknerError, match="would delete every row"):
        site.tag("--delete-missing")
    site.write({"007": "Has gout."})
    with pytest.raises(WeaknerError, match="note_id is bigint"):
        site.tag()
    assert len(site.rows()) == 5


def test_old_failures_are_tried_again_and_neither_hide_nor_condemn_a_nights_new_notes(site, capsys):
    site.write(texts := dict.fromkeys(range(100), b"Has gout.") | {100: b"Sj\xf6gren"})
    site.tag()
    assert [row["status"] for row in site.rows()[-2:]] == ["ok", "failed"]
    assert "--encoding" in capsys.readouterr().out
    site.write(texts := texts | dict.fromkeys(range(101, 104), b"caf\xe9"))
    for _ in ("the night", "a scheduler's retry"):
        with pytest.raises(WeaknerError, match="3 of 3 new or changed notes failed"):
            site.tag()
    assert site.last_run("outcome", "tagged", "retried", "failed_again") == ("too_many_failed", 4, 4, 4)


@pytest.mark.parametrize(
    ("counts", "share", "excess"),
    [
        ({"notes": 3, "new": 3, "failed": 2}, 0.05, "2 of 3 notes"),
        ({"notes": 3, "new": 3, "failed": 2}, 0.7, None),
        ({"notes": 900, "new": 1, "failed": 1}, 0.05, None),
        ({"notes": 900, "new": 2, "retried": 30, "failed": 30, "failed_again": 30}, 0.05, None),
        ({"notes": 900, "changed": 2, "retried": 30, "failed": 2}, 0.05, "2 of 2 new or changed notes"),
    ],
)
def test_which_failures_are_too_many(counts, share, excess):
    assert Run(**counts).excess_failures(None, share) == excess


def test_one_record_that_does_not_decode_gets_a_status_and_a_wrong_encoding_writes_nothing(site):
    site.notes = site.notes.with_suffix(".csv")
    site.notes.write_bytes(b"note_id,text\n1,Sj\xf6gren\n2,caf\xe9\n")
    with pytest.raises(WeaknerError, match="2 of 2 notes do not decode"):
        site.tag()
    assert list(site.notes.parent.iterdir()) == [site.notes]
    site.notes.write_bytes(b"note_id,text\n1,Sj\xf6gren\n2,Has gout.\n")
    site.tag()
    assert [row["status"] for row in site.rows()] == ["failed", "ok"]


def test_a_bad_set_up_writes_nothing(site):
    pq.write_table(pa.table({"note_id": [1, 1], "text": ["Has gout.", "Has asthma."]}), site.notes)
    with pytest.raises(WeaknerError, match="Duplicate note_id 1"):
        site.tag()
    assert list(site.notes.parent.iterdir()) == [site.notes]


def test_a_run_that_breaks_keeps_its_chunks_and_the_next_does_the_rest(site, monkeypatch):
    ids = ["a'; --", "b\\", "c${x}", "é😀"]
    site.write(dict.fromkeys(ids, "Has gout."))
    merge = Annotations.merge

    def merge_once(*arguments, **options):
        merge(*arguments, **options)
        raise WeaknerError("power cut")

    with monkeypatch.context() as patch, pytest.raises(WeaknerError, match="power cut"):
        patch.setattr(Annotations, "merge", merge_once)
        site.tag("--chunk-size", "2")
    assert site.last_run("outcome", "tagged") == ("error", 2)
    site.tag()
    assert site.last_run("tagged", "unchanged") == (2, 2)
    assert site.found() == [(note_id, ["gout"]) for note_id in ids]


def test_two_jobs_at_once_give_each_note_one_row(site, spark):
    site.write(dict.fromkeys(range(6), "Has gout."))
    settings = TagSettings(model=str(site.model), notes=str(site.notes), out=str(site.out), chunk_size=3)
    jobs = [TagJob.of(spark.newSession(), settings) for _ in range(2)]
    with ThreadPoolExecutor() as pool:
        list(pool.map(TagJob.perform, jobs))
    assert site.found() == [(note_id, ["gout"]) for note_id in range(6)]
    assert [job.run.new for job in jobs] == [6, 6]
    assert sum(job.run.tagged for job in jobs) == 6


def test_a_catalog_table_comes_with_a_flat_view(spark, model):
    spark.sql("CREATE VIEW default.note AS SELECT 7 note_id, 'No gout.' note_text FROM range(2)")
    cli.run(["tag", "--model", str(model), "--notes", "default.note", "--out", "default.tagged"])
    assert [tuple(row) for row in spark.sql("SELECT note_id, text, negated FROM tagged_mentions").collect()] == [
        (7, "gout", True)
    ]
    assert spark.table("default.tagged_runs").first()["duplicates"] == 1
