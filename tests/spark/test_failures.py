import subprocess
import sys
import traceback

import pytest

from weakner import WeaknerError
from weakner.spark.batches import map_batches
from weakner.spark.failures import plain_errors


def test_pysparks_log_of_a_failed_query_is_silenced_from_its_first_use(rare_name):
    program = f"""
from pyspark.logger import PySparkLogger
from weakner.spark.failures import plain_errors
with plain_errors():
    PySparkLogger.getLogger("SQLQueryContextLogger").error("{rare_name}")
PySparkLogger.getLogger("SQLQueryContextLogger").error("afterwards")
"""
    logged = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stderr
    assert rare_name not in logged
    assert "afterwards" in logged


@pytest.mark.spark
def test_sparks_message_about_a_value_is_withheld(spark, rare_name, capfd, caplog):
    notes = spark.range(1).selectExpr(f"concat('Mr {rare_name} ', id) AS text")
    with pytest.raises(WeaknerError, match="withheld") as raised, plain_errors():
        notes.selectExpr("to_number(text, '9')").collect()
    assert rare_name not in "".join([*traceback.format_exception(raised.value), *capfd.readouterr(), caplog.text])


@pytest.mark.spark
def test_a_librarys_message_in_a_worker_never_reaches_the_jvm(spark, rare_name):
    def parse(batches):
        yield int(rare_name)

    with pytest.raises(Exception, match=r"A worker failed with ValueError at .*test_failures") as raised:
        map_batches(spark.range(1), parse, spark.range(1).schema).collect()
    assert rare_name not in str(raised.value)
