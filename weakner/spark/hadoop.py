"""Copies files through Hadoop's file systems, with the credentials of a classic Spark session."""

import re
import uuid
from pathlib import Path
from typing import Any

from weakner import store
from weakner.errors import WeaknerError


def download(spark: Any, names: dict[str, str], target: Path) -> None:
    """Copy each URI to its name under a local folder."""
    hadoop = spark._jvm.org.apache.hadoop.fs
    for uri, name in names.items():
        source = hadoop.Path(spark._jvm.java.net.URI(uri))
        file_system = source.getFileSystem(spark._jsparkSession.sessionState().newHadoopConf())
        file_system.copyToLocalFile(False, source, hadoop.Path(f"file://{target / name}"), True)


def upload(spark: Any, folder: store.Folder, location: str) -> None:
    """Write a folder's files with the manifest last, then remove the arrays that it no longer names."""
    hadoop, conf = spark._jvm.org.apache.hadoop.fs, spark._jsparkSession.sessionState().newHadoopConf()
    root = hadoop.Path(location)
    file_system = root.getFileSystem(conf)
    for name in folder.files:
        partial, target = hadoop.Path(root, f".{uuid.uuid4().hex}.partial"), hadoop.Path(root, name)
        if name != store.MANIFEST and file_system.exists(target):
            continue
        file_system.copyFromLocalFile(False, True, hadoop.Path(f"file://{folder.path.absolute() / name}"), partial)
        _replace(spark, file_system, partial, target, conf)
    for status in file_system.listStatus(root):
        name = status.getPath().getName()
        if re.search(r"[0-9a-f]{16}\.(npy|partial)$", name) and name not in folder.files:
            file_system.delete(status.getPath(), False)


def _replace(spark: Any, file_system: Any, source: Any, target: Any, conf: Any) -> None:
    if not file_system.exists(target):
        if not file_system.rename(source, target):
            raise WeaknerError(f"Cannot write {target.toString()}.")
        return
    hadoop = spark._jvm.org.apache.hadoop.fs
    if file_system.getScheme() in ("hdfs", "viewfs"):
        overwrite = spark.sparkContext._gateway.new_array(getattr(hadoop, "Options$Rename"), 1)
        overwrite[0] = getattr(hadoop, "Options$Rename").OVERWRITE
        hadoop.FileContext.getFileContext(target.toUri(), conf).rename(source, target, overwrite)
    else:  # an object store has no atomic rename, but shows a written object only when it is whole
        hadoop.FileUtil.copy(file_system, source, file_system, target, True, True, conf)
