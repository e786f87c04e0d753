"""One local Spark session for all the tests that need one."""

import pytest

from weakner.config.spark import SparkSettings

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
