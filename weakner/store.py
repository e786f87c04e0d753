"""Folders of flat arrays with a JSON manifest: how lexicons and models are kept.

Array files are named by their content and the manifest is replaced last, in one rename. So a reader, or a job that
is killed, sees the earlier folder whole or the new one whole.
"""

import hashlib
import json
import os
import uuid
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from weakner.errors import WeaknerError, check_format_version, not_ours

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
MARKER = "WEAKNER"
"""Written first, so that a half-written folder is still known to be ours."""

Arrays = Mapping[str, np.ndarray]


@dataclass(frozen=True)
class Folder:
    """An opened folder. Its arrays are mapped read-only, so all processes on a node share one copy."""

    path: Path
    manifest: dict[str, Any]
    arrays: Arrays

    @property
    def id(self) -> str:
        """A hash of the manifest and of every array."""
        return str(self.manifest["id"])

    @property
    def files(self) -> list[str]:
        """The names of the files that make up the folder, in the order in which to copy them."""
        return [MARKER, *self.manifest["files"].values(), MANIFEST]


def nested(prefix: str, arrays: Arrays) -> dict[str, np.ndarray]:
    """Name a part's arrays for storing beside other parts."""
    return {f"{prefix}.{name}": array for name, array in arrays.items()}


def part(prefix: str, arrays: Arrays) -> dict[str, np.ndarray]:
    """The inverse of `nested`."""
    return {name.removeprefix(f"{prefix}."): array for name, array in arrays.items() if name.startswith(f"{prefix}.")}


def check_writable(path: Path, kind: str) -> None:
    """Refuse a place that holds anything but a folder of this kind."""
    if not path.exists() or (path.is_dir() and not any(path.iterdir())):
        return
    if not (path / MARKER).is_file() or (path / MARKER).read_text().strip() not in (kind, ""):
        raise not_ours(path, kind)


def save_folder(path: Path, kind: str, manifest: Mapping[str, Any], arrays: Arrays) -> Folder:
    """Write a folder, replacing an earlier one of the same kind."""
    check_writable(path, kind)
    path.mkdir(parents=True, exist_ok=True)
    (path / MARKER).write_text(kind)
    files = {name: _save_array(path, name, np.ascontiguousarray(arrays[name])) for name in sorted(arrays)}
    content = {"kind": kind, "format_version": FORMAT_VERSION, **manifest, "files": files}
    content["id"] = hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:20]
    partial = path / f"{uuid.uuid4().hex}.partial"
    partial.write_text(json.dumps(content, indent=1))
    partial.replace(path / MANIFEST)
    for stale in [*path.glob(f"*.{'[0-9a-f]' * 16}.npy"), *path.glob("*.partial")]:
        if stale.name not in files.values():
            stale.unlink(missing_ok=True)
    return open_folder(path, kind)


def open_folder(location: str | os.PathLike[str], kind: str) -> Folder:
    """Map a folder's arrays."""
    path = Path(location)
    try:
        manifest = json.loads((path / MANIFEST).read_bytes())
    except (OSError, ValueError):
        raise WeaknerError(f"{path} is not a weakner {kind}: it has no readable {MANIFEST}.") from None
    if not isinstance(manifest, dict) or manifest.get("kind") != kind or "format_version" not in manifest:
        raise WeaknerError(f"{path} is not a weakner {kind}.")
    check_format_version(path, manifest["format_version"], FORMAT_VERSION)
    return Folder(path, manifest, {name: _map_array(path / file) for name, file in manifest["files"].items()})


def _save_array(folder: Path, name: str, array: np.ndarray) -> str:
    digest = hashlib.sha256(f"{array.dtype.descr}{array.shape}".encode())
    digest.update(array.reshape(-1).view(np.uint8).data)
    file = f"{name}.{digest.hexdigest()[:16]}.npy"
    partial = folder / f"{uuid.uuid4().hex}.partial"
    with partial.open("wb") as stream:
        np.save(stream, array, allow_pickle=False)
    partial.replace(folder / file)
    return file


def _map_array(file: Path) -> np.ndarray:
    try:
        # Copy-on-write and never written: Numba would compile everything again for read-only arrays.
        return np.load(file, mmap_mode="c", allow_pickle=False).view(np.ndarray)
    except (OSError, ValueError, EOFError):
        raise WeaknerError(f"{file} is missing or cut short. Copy the whole folder again.") from None
