import pytest

from weakner import WeaknerError
from weakner.spark import java


@pytest.mark.parametrize(("version", "message"), [(None, "there is none"), ("1.7.0", "Java 7"), ("25.0.1", "Java 25")])
def test_an_unsuitable_java_gets_one_sentence(tmp_path, monkeypatch, version, message):
    if version:
        (tmp_path / "bin").mkdir()
        (tmp_path / "bin" / "java").write_text(f"#!/bin/sh\necho 'openjdk version \"{version}\"' >&2\n")
        (tmp_path / "bin" / "java").chmod(0o755)
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    with pytest.raises(WeaknerError, match=f"needs Java .*17.*{message}"):
        java.check_java()


def test_a_folder_of_jars_never_shadows_sparks_own(tmp_path):
    with pytest.raises(WeaknerError, match="no delta-spark jar"):
        java.find_jars(str(tmp_path))
    wanted = ["delta-spark_2.13-4.0.0.jar", "io.delta_delta-storage-4.0.0.jar"]
    for name in [*wanted, "jackson-core-2.13.5.jar", "org.apache.logging.log4j_log4j-api-2.25.3.jar"]:
        (tmp_path / name).touch()
    assert [jar.name for jar in java.find_jars(str(tmp_path))] == wanted
