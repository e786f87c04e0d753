"""A standalone Spark cluster on loopback, whose executors cannot see the checkout."""

import os
import shutil
import socket
import subprocess
import sys
import sysconfig
import tarfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

import weakner
from weakner.spark import java

PROJECT = Path(__file__).parents[2]
QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"


def wait_for(condition, process):
    """Until something has happened, which must be before the process ends."""
    deadline = time.monotonic() + 600
    while not condition():
        assert (process.poll() is None and time.monotonic() < deadline) or condition(), process.log.read_text()[-3000:]
        time.sleep(0.02)


def kill(pid):
    """SIGKILL a process and its children."""
    with suppress(psutil.NoSuchProcess):
        for process in [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes, self.workers = folder, [], []
        self.master = f"spark://127.0.0.1:{free_port()}"
        self.connect = None
        self.environment = {key: value for key, value in os.environ.items() if "SPARK" not in key} | {
            "SPARK_HOME": str(java.spark_home()),
            "SPARK_LOCAL_IP": "127.0.0.1",
            "SPARK_MASTER_OPTS": "-Dspark.master.rest.enabled=false",
            "JAVA_TOOL_OPTIONS": QUICK_JVM,
        }

    def start(self):
        self._pack()
        address = ["--host", "127.0.0.1", "--webui-port", "0"]
        master = self._daemon("master.Master", *address, "--port", self.master.rpartition(":")[2])
        wait_for(lambda: "ALIVE" in master.log.read_text(), master)
        for node in (self.folder / "node-a", self.folder / "node-b"):
            node.mkdir()
            # The bare interpreter has the dependencies from PYTHONPATH, where no .pth file leads to the checkout.
            bare = f"{Path(sys.base_prefix, 'bin')}{os.pathsep}{os.environ['PATH']}"
            settings = {"PATH": bare, "PYTHONPATH": sysconfig.get_path("purelib"), "TMPDIR": str(node)}
            size = ["--cores", "2", "--memory", "2g", "--work-dir", node / "work"]
            self.workers.append(self._daemon("worker.Worker", *address, *size, self.master, **settings))
        wait_for(lambda: master.log.read_text().count("Registering worker") == 2, master)

    def stop(self):
        for process in reversed(self.processes):
            if process.poll() is None:
                kill(process.pid)
            process.wait()

    def submit(self, command, *options):
        """One of the launchers in jobs/, as docs/cluster.md runs it."""
        archive = ["--archives", f"{self.folder}/environment.tar.gz#environment"]
        driver = ["--conf", f"spark.pyspark.driver.python={sys.executable}"]
        return self._submit(*archive, *driver, PROJECT / "jobs" / f"{command}.py", *options)

    def start_connect_server(self):
        port = free_port()
        python = str(self.folder / "environment" / "bin" / "python")
        self.server = self._submit(
            *("--conf", "spark.connect.grpc.binding.address=127.0.0.1"),
            *("--conf", f"spark.connect.grpc.binding.port={port}"),
            *("--conf", "spark.sql.artifact.isolation.enabled=true"),
            *("--class", "org.apache.spark.sql.connect.service.SparkConnectServer", "spark-internal"),
            PYSPARK_PYTHON=python,
        )
        wait_for(lambda: "Spark Connect server started" in self.server.log.read_text(), self.server)
        self.connect = f"sc://127.0.0.1:{port}"

    def client(self, *arguments):
        """The `weakner` program, as a client of the Connect server."""
        return self._run(sys.executable, "-m", "weakner", *arguments, SPARK_REMOTE=self.connect)

    def kill_an_executor(self):
        """The newest one on the first node."""
        kill(max(psutil.Process(self.workers[0].pid).children(), key=psutil.Process.create_time).pid)

    def logs(self):
        return [*self.folder.glob("*.log"), *self.folder.glob("node-*/work/*/*/std*")]

    def _pack(self):
        """As jobs/pack_environment.sh does, less the dependencies."""
        root = self.folder / "environment"
        shutil.copytree(Path(weakner.__file__).parent, root / "lib" / "weakner")
        (root / "bin").mkdir()
        shutil.copy(PROJECT / "jobs" / "python.sh", root / "bin" / "python")
        (root / "python-version").write_text(sysconfig.get_python_version())
        with tarfile.open(self.folder / "environment.tar.gz", "w:gz", compresslevel=1) as archive:
            archive.add(root, ".")

    def _submit(self, *arguments, **environment):
        small = {
            "spark.cores.max": 2,
            "spark.executor.cores": 1,
            "spark.executor.memory": "1g",
            "spark.driver.memory": "1g",
            "spark.driver.host": "127.0.0.1",
            "spark.ui.enabled": "false",
            "spark.locality.wait": 0,
            "spark.sql.shuffle.partitions": 2,
            "spark.sql.codegen.wholeStage": "false",
            "spark.sql.warehouse.dir": self.folder / "warehouse",
            "spark.databricks.delta.snapshotPartitions": 1,
            "spark.local.dir": self.folder,
        }
        return self._run(
            java.spark_home() / "bin" / "spark-submit",
            *("--master", self.master, "--properties-file", PROJECT / "conf" / "cluster.properties"),
            *("--jars", ",".join(map(str, java.find_jars()))),
            *(part for key, value in small.items() for part in ("--conf", f"{key}={value}")),
            *arguments,
            **environment,
        )

    def _daemon(self, name, *arguments, **environment):
        launcher = java.spark_home() / "bin" / "spark-class"
        return self._run(launcher, f"org.apache.spark.deploy.{name}", *arguments, **environment)

    def _run(self, *command, **environment):
        log = self.folder / f"{len(self.processes)}.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                list(map(str, command)),
                cwd=self.folder,
                env=self.environment | environment,
                stdout=output,
                stderr=output,
            )
        process.log = log
        self.processes.append(process)
        return process
