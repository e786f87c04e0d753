"""One local Spark session for all the tests that need one."""

import pyarrow as pa
import pytest

from weakner.config.spark import SparkSettings
from weakner.demo import synthetic_notes

# Tests run many tiny jobs, for which the optimising compiler and generated code cost more than they save.
QUICK = (
    "spark.driver.extraJavaOptions=-XX:TieredStopAtLevel=1",
    "spark.sql.codegen.wholeStage=false",
    "spark.sql.shuffle.partitions=2",
)


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    """Also serves `viewfs://remote/data`, a file system that only Spark can reach."""
    from weakner.spark.session import spark_session

    root = tmp_path_factory.mktemp("spark")
    (root / "remote").mkdir()
    conf = (
        *QUICK,
        f"spark.sql.warehouse.dir={root / 'warehouse'}",
        f"spark.hadoop.fs.viewfs.mounttable.remote.link./data={(root / 'remote').as_uri()}",
    )
    with spark_session(SparkSettings(master="local[2]", spark_conf=conf)) as session:
        yield session


@pytest.fixture(scope="session")
def rare_name():
    return "Quillfeather"


@pytest.fixture(scope="session")
def planted_notes(rare_name):
    """Synthetic notes, and 50 of one patient that copy a rare name forward in the contexts of a disorder."""
    copied = (
        f"Mr {rare_name} has gout. History of {rare_name} syndrome. Denies {rare_name} pain. Treated for {rare_name}."
    )
    notes = synthetic_notes(120).to_pydict()
    texts = notes["text"] + [f"Day {day}.\n\n{copied}" for day in range(50)]
    return pa.table({"note_id": range(len(texts)), "person_id": notes["person_id"] + [0] * 50, "text": texts})
