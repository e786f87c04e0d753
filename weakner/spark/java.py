"""What a session that weakner starts needs from the machine: a suitable Java, and Delta's jars."""

import hashlib
import importlib.metadata
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import platformdirs
import pyspark

from weakner import console
from weakner.errors import WeaknerError

SPARK_VERSION = tuple(int(number) for number in pyspark.__version__.split(".")[:2])
SCALA_VERSION = "2.13" if SPARK_VERSION >= (4, 0) else "2.12"
JAVA_VERSIONS = (17, 21) if SPARK_VERSION >= (4, 0) else (8, 11, 17)
NOT_NEEDED = (
    # Large, and either shipped with Spark or for neural models that weakner does not load.
    "org.apache.hadoop:hadoop-client-api",
    "org.apache.hadoop:hadoop-client-runtime",
    *(f"com.johnsnowlabs.nlp:{name}-cpu_{SCALA_VERSION}" for name in ("tensorflow", "jsl-llamacpp", "jsl-openvino")),
)


def spark_home() -> Path:
    return Path(os.environ.get("SPARK_HOME") or Path(pyspark.__file__).parent)


def check_java() -> None:
    """Fail with one sentence where Spark would fail with a page."""
    home = os.environ.get("JAVA_HOME")
    java = str(Path(home, "bin", "java")) if home else "java"
    wanted = f"Spark {pyspark.__version__} needs Java {' or '.join(map(str, JAVA_VERSIONS))}"
    try:
        banner = subprocess.run([java, "-version"], capture_output=True, text=True, check=False).stderr
    except OSError:
        banner = ""
    version = re.search(r'version "(?:1\.)?(\d+)', banner)
    if not version:
        place = f"in JAVA_HOME ({home})" if home else "on the PATH"
        raise WeaknerError(f"{wanted}, and there is none {place}: install one and point JAVA_HOME at it.")
    if not JAVA_VERSIONS[0] <= int(version[1]) <= JAVA_VERSIONS[-1]:
        raise WeaknerError(f"{wanted}, but found Java {version[1]}: install one and point JAVA_HOME at it.")


def delta_package() -> str:
    """The Maven coordinates that match the installed pyspark and delta-spark."""
    try:
        version = importlib.metadata.version("delta-spark")
    except importlib.metadata.PackageNotFoundError:
        raise WeaknerError('delta-spark is not installed: run pip install "weakner[spark]".') from None
    built_per_spark = tuple(int(number) for number in version.split(".")[:2]) >= (4, 1)
    spark_suffix = "_{}.{}".format(*SPARK_VERSION) if built_per_spark else ""
    return f"io.delta:delta-spark{spark_suffix}_{SCALA_VERSION}:{version}"


def find_jars(folder: str | None = None, packages: Sequence[str] = ()) -> list[Path]:
    """The jars of Delta and further packages that Spark lacks: from the user's folder, or fetched once."""
    if folder := folder or os.environ.get("WEAKNER_JARS"):
        jars = sorted(Path(folder).expanduser().resolve().glob("*.jar"))
        if not any("delta-spark" in jar.name for jar in jars):
            raise WeaknerError(f"{folder} has no delta-spark jar. Fill it with {delta_package()} and its dependencies.")
    else:
        jars = [jar for package in (delta_package(), *packages) for jar in sorted(_fetched(package).glob("*.jar"))]
    # A second version of a library that Spark ships would shadow Spark's own.
    shipped = {_library(jar) for jar in (spark_home() / "jars").glob("*.jar")}
    return [jar for jar in jars if _library(jar) not in shipped]


def _library(jar: Path) -> str:
    """`parquet-column` for both Maven's `parquet-column-1.16.0.jar` and Ivy's `org.apache.parquet_parquet-...`."""
    return re.sub(r"^(?:[a-z][\w-]*(?:\.[a-z][a-z0-9-]*)+|[a-z-]+)_(?=[A-Za-z])|-\d.*$", "", jar.name)


def _fetched(package: str) -> Path:
    cache = platformdirs.user_cache_path("weakner", ensure_exists=True)
    folder = cache / f"jars-{hashlib.sha256(package.encode()).hexdigest()[:12]}"
    if not folder.exists():
        # Ivy gets a home of its own, as jobs that share a cold one trip over each other.
        with console.step(f"Fetching {package}"), tempfile.TemporaryDirectory(dir=cache) as ivy_home:
            _resolve(package, Path(ivy_home))
            try:
                Path(ivy_home, "jars").rename(folder)
            except OSError:
                if not folder.exists():
                    raise
    return folder


def _resolve(package: str, ivy_home: Path) -> None:
    """Have spark-submit download a package for a program that does nothing."""
    program = ivy_home / "nothing.py"
    program.touch()
    command = [str(spark_home() / "bin" / "spark-submit"), "--master", "local", "--packages", package]
    command += ["--exclude-packages", ",".join(NOT_NEEDED)]
    command += ["--conf", f"spark.jars.ivy={ivy_home}", "--driver-java-options", f'"-Duser.home={ivy_home}"']
    environment = os.environ | {"SPARK_HOME": str(spark_home()), "PYSPARK_PYTHON": sys.executable}
    if subprocess.run([*command, str(program)], env=environment, capture_output=True, check=False).returncode:
        raise WeaknerError(
            f"Cannot fetch {package} from Maven Central. Without a network, put it and its dependencies in a folder "
            "and pass --jars FOLDER."
        )
