import pytest

from weakner import WeaknerError
from weakner.config.terminology import TerminologySettings
from weakner.spark.term_tables import fetch_term_table
from weakner.terminology.readers import read_terminology

pytestmark = pytest.mark.spark


def test_terms_from_a_catalog_and_from_a_delta_folder(spark, tmp_path):
    terms = spark.sql("SELECT 'gout' AS term, 'disorder' AS class")
    terms.write.saveAsTable("default.listed_terms")
    terms.write.format("delta").save(str(tmp_path / "ours.delta"))
    files = [fetch_term_table(spark, source, tmp_path) for source in ("default.listed_terms", f"{tmp_path}/ours.delta")]
    rows, _ = read_terminology(TerminologySettings(terminology=tuple(map(str, files))))
    assert rows.select(["term", "source"]).to_pydict() == {"term": ["gout"] * 2, "source": ["listed_terms", "ours"]}
    assert fetch_term_table(spark, "starter", tmp_path) is None
    with pytest.raises(WeaknerError, match=r"default\.absent"):
        fetch_term_table(spark, "default.absent", tmp_path)
