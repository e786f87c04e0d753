import pytest
from deltalake import DeltaTable

from weakner import WeaknerError
from weakner.spark.tables import Table

pytestmark = pytest.mark.spark


@pytest.mark.parametrize("location", ["{tmp}/it's a `table` 100%", "default.some_terms", "viewfs://remote/data/terms"])
def test_overwriting_keeps_the_table_ours(spark, tmp_path, location):
    table = Table(spark, location.format(tmp=tmp_path), "terms")
    assert not table.exists()
    table.overwrite(spark.range(3))
    table.overwrite(spark.sql("SELECT 'gout' AS term"))
    assert [row.asDict() for row in table.read().collect()] == [{"term": "gout"}]
    with pytest.raises(WeaknerError, match="left alone"):
        Table(spark, table.location, "annotations").exists()


def test_a_table_is_made_where_a_killed_job_began_one_and_other_clients_read_it(spark, tmp_path):
    (tmp_path / "_delta_log").mkdir()
    table = Table(spark, str(tmp_path), "terms")
    table.append(spark.range(2))
    assert sorted(DeltaTable(tmp_path).to_pyarrow_table(engine="datafusion")["id"].to_pylist()) == [0, 1]
    table.append(spark.sql("SELECT 2L AS id, 1 AS added_by_a_later_release"))
    assert table.read().count() == 3
    spark.sql(f"ALTER TABLE {table.sql} SET TBLPROPERTIES ('weakner.format_version' = '99')")
    with pytest.raises(WeaknerError, match="format version 99"):
        table.read()


def test_what_others_made_is_left_alone(spark, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    spark.sql("CREATE TABLE default.theirs (id INT) USING delta")
    their_path = spark.sql("DESCRIBE DETAIL default.theirs").first()["location"]
    for location in (tmp_path, tmp_path / "thesis.txt", "default.theirs", their_path):
        with pytest.raises(WeaknerError, match="left alone"):
            Table(spark, str(location), "terms").overwrite(spark.range(1))
    assert [file.name for file in tmp_path.iterdir()] == ["thesis.txt"]
