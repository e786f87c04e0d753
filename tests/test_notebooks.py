"""Executes every notebook, all in one kernel so that they share one Spark session."""

from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from tests.spark.conftest import QUICK

NOTEBOOKS = {path.stem: path for path in (Path(__file__).parents[1] / "notebooks").glob("*.ipynb")}
# What a reader should get to see. A new notebook needs a line here.
SHOWN = {
    "quick_start": ["negated", "family", "2024-03-14", "first_noted", "<td>atrial fibrillation"],
    "databricks": ["patients", "<td>disorder</td>"],
    "error_analysis": ["Strict F1", "gold: ", "'after'"],
    "italian": ["<td>transfer</td>", "ATC:C09CA07", "2024-03-14", "UNCHECKED"],
}
START = f"""
from contextlib import ExitStack
from weakner.config.spark import SparkSettings
from weakner.spark.session import spark_session
get_ipython().shared = ExitStack()
get_ipython().shared.enter_context(spark_session(SparkSettings(master="local[2]", spark_conf={QUICK!r})))
"""


@pytest.fixture(scope="module")
def execute(tmp_path_factory):
    """Runs a notebook's cells with no names left over from the one before, and returns all that they show."""
    folder = tmp_path_factory.mktemp("notebooks")
    client = NotebookClient(nbformat.v4.new_notebook(), timeout=600, resources={"metadata": {"path": folder}})

    def run(*sources):
        client.nb.cells = [nbformat.v4.new_code_cell(source) for source in sources]
        cells = [client.execute_cell(cell, index) for index, cell in enumerate(client.nb.cells)]
        outputs = [output for cell in cells for output in cell.outputs]
        return "".join(output.get("text") or "".join(map(str, output["data"].values())) for output in outputs)

    client.reset_execution_trackers()
    with client.setup_kernel():
        run(START)
        yield lambda cells: run("%reset -f", *(cell.source for cell in cells if cell.cell_type == "code"))
        run("get_ipython().shared.close()")


@pytest.mark.parametrize("name", sorted(NOTEBOOKS))
def test_no_output_is_stored(name):
    notebook = nbformat.read(NOTEBOOKS[name], as_version=4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)


@pytest.mark.spark
@pytest.mark.parametrize("name", sorted(NOTEBOOKS))
def test_notebook_runs(execute, name):
    shown = execute(nbformat.read(NOTEBOOKS[name], as_version=4).cells)
    assert [text for text in SHOWN[name] if text not in shown] == []
