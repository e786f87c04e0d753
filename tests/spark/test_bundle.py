"""The Databricks bundle, as far as it can be checked without a workspace."""

import re
import sys
import tomllib
from pathlib import Path

import pytest
import yaml
from databricks.bundles.jobs import Job

from weakner import cli
from weakner.demo import synthetic_notes

PROJECT = Path(__file__).parents[2]
BUNDLE = yaml.safe_load((PROJECT / "databricks.yml").read_text())


def resolved(value, variables):
    if isinstance(value, dict):
        return {key: resolved(item, variables) for key, item in value.items()}
    if isinstance(value, list):
        return [resolved(item, variables) for item in value]
    if value == "${var.cluster}":
        return resolved(BUNDLE["variables"]["cluster"]["default"], variables)
    return re.sub(r"\$\{(.*?)\}", lambda name: variables[name[1]], value) if isinstance(value, str) else value


@pytest.fixture
def jobs(tmp_path):
    given = {
        "notes": "site.note",
        "schema": "site",
        "volume": str(tmp_path),
        "terminology": "starter",
        "node_type": "m",
    }
    assert given.keys() == {name for name, variable in BUNDLE["variables"].items() if "default" not in variable}
    variables = {f"var.{name}": value for name, value in given.items()} | {"workspace.file_path": str(PROJECT)}
    return {name: Job.from_dict(resolved(job, variables)) for name, job in BUNDLE["resources"]["jobs"].items()}


def test_only_tagging_is_scheduled_and_the_entry_point_exists(jobs):
    assert jobs["train"].schedule is None
    assert re.fullmatch(r"0 [0-5]?\d 1?\d \* \* \?", jobs["tag"].schedule.quartz_cron_expression)
    scripts = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["scripts"]
    for job in jobs.values():
        assert [scripts[task.python_wheel_task.entry_point] for task in job.tasks] == ["weakner.cli:job"]


@pytest.mark.spark
def test_each_tasks_arguments_run_through_the_entry_point(spark, jobs, monkeypatch):
    spark.sql("CREATE SCHEMA site")
    spark.createDataFrame(synthetic_notes(60).to_pylist()).write.saveAsTable("site.note")
    for name in ("train", "tag"):
        monkeypatch.setattr(sys, "argv", ["weakner-job", *jobs[name].tasks[0].python_wheel_task.parameters])
        assert cli.job() is None
    assert spark.table("site.annotations").count() == 60
    assert spark.table("site.annotations_mentions").where("label = 'chemical'").head(1)
    assert spark.table("site.weakner_terms").head(1)


@pytest.mark.parametrize("name", ["local", "cluster", "databricks"])
@pytest.mark.parametrize("command", ["train", "tag"])
def test_the_config_files_hold_valid_options(name, command, monkeypatch):
    received = []
    monkeypatch.setattr(cli.all_commands()[command], "run", received.append)
    out = ["--out=o"] if command == "tag" else []
    cli.run([command, f"--config={PROJECT}/conf/{name}.yaml", "--model=m", *out])
    assert [options.model for options in received] == ["m"]
