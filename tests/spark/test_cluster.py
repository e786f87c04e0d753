"""The jobs through spark-submit and Spark Connect, with drivers and executors killed on the way."""

import shutil

import pyarrow.parquet as pq
import pytest
from deltalake import DeltaTable

import weakner
from tests.spark.cluster import Cluster, kill, wait_for
from weakner import cli

pytestmark = pytest.mark.spark


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, local):
    cluster = Cluster(tmp_path_factory.mktemp("cluster"))
    try:
        cluster.start()
        yield cluster
    finally:
        cluster.stop()


@pytest.fixture(scope="module")
def client(cluster):
    cluster.start_connect_server()
    return cluster.client


@pytest.fixture(scope="module")
def local(spark, tmp_path_factory, planted_notes):
    """A folder with the notes, and the model and annotations of a clean run on one machine."""
    folder = tmp_path_factory.mktemp("local")
    pq.write_table(planted_notes, folder / "notes.parquet")
    cli.run(train(folder, folder / "model"))
    cli.run(tag(folder, folder / "model", folder / "annotations"))
    return folder


def train(local, model):
    return ["train", f"--notes={local}/notes.parquet", "--terminology=starter", f"--model={model}"]


def tag(local, model, out, *options):
    return ["tag", f"--notes={local}/notes.parquet", f"--model={model}", f"--out={out}", *options]


def rows(table):
    found = DeltaTable(table).to_pyarrow_table(engine="datafusion").drop_columns(["run_id", "tagged_at"])
    return sorted(found.to_pylist(), key=lambda row: row["note_id"])


def model_id(folder):
    return weakner.load(folder).model_id


def once_it_says(words, process):
    wait_for(lambda: words in process.log.read_text(), process)
    return process


def succeeds(process):
    assert process.wait(600) == 0, process.log.read_text()[-3000:]


def test_spark_submit_trains_the_same_model_although_an_executor_dies(cluster, local, tmp_path):
    job = once_it_says("Labelling:", cluster.submit(*train(local, tmp_path / "model")))
    cluster.kill_an_executor()
    succeeds(job)
    assert "Lost executor" in job.log.read_text()
    assert model_id(tmp_path / "model") == model_id(local / "model")


def test_a_killed_spark_submit_keeps_whole_chunks_and_connect_finishes_them(cluster, client, local, tmp_path):
    arguments, clean = tag(local, local / "model", tmp_path / "out", "--chunk-size=45"), rows(local / "annotations")
    kill(once_it_says("chunk 1 of 4", cluster.submit(*arguments)).pid)
    done = rows(tmp_path / "out")
    assert 0 < len(done) < len(clean)
    assert done == clean[: len(done)]

    files = set(tmp_path.glob("out/*.parquet"))
    job = client(*arguments)
    wait_for(lambda: set(tmp_path.glob("out/*.parquet")) - files, job)  # a chunk is being written
    kill(job.pid)
    done = rows(tmp_path / "out")
    assert done == clean[: len(done)]

    job = once_it_says("Checking notes:", client(*arguments))
    cluster.kill_an_executor()
    succeeds(job)
    assert rows(tmp_path / "out") == clean
    assert any(cluster.folder.glob(f"node-*/weakner-*/{weakner.load(local / 'model').folder.id}/manifest.json"))


def test_killed_training_leaves_the_earlier_model_and_connect_trains_the_same(client, local, model, tmp_path):
    target = shutil.copytree(model, tmp_path / "model")
    job = client(*train(local, target))
    wait_for(lambda: any(tmp_path.glob("model_work/contexts/_delta_log")), job)  # between two of the label tables
    kill(job.pid)
    assert model_id(target) == model_id(model)

    kill(once_it_says("Writing label tables:", client(*train(local, target))).pid)
    assert model_id(target) in (model_id(model), model_id(local / "model"))

    succeeds(client(*train(local, target)))
    assert model_id(target) == model_id(local / "model")


def test_errors_leave_the_rare_name_in_no_log(cluster, client, local, tmp_path, rare_name):
    (tmp_path / "notes.csv").write_text(f'note_id,text\n1,"Mr {rare_name} has gout.\n')
    (tmp_path / "notes.parquet").write_text(f"Mr {rare_name} has gout.")
    for name in ("notes.csv", "notes.parquet"):
        job = client("tag", f"--notes={tmp_path / name}", f"--model={local}/model", f"--out={tmp_path}/out")
        assert job.wait(600) == 1
        assert name in job.log.read_text().splitlines()[-1]
    logs = {log: log.read_text().lower() for log in cluster.logs()}
    assert any("weaknererror" in text for log, text in logs.items() if log.name == "stderr")
    assert [log for log, text in logs.items() if rare_name.lower() in text] == []
