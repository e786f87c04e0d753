"""This machine's copies of folders that live elsewhere: one each, named by content."""

import fcntl
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from weakner.errors import WeaknerError

UNUSED_SECONDS = 7 * 24 * 3600


def cached(content_id: str, fill: Callable[[Path], None]) -> Path:
    """The copy with this id. The first process to ask fills it while the others wait, and a rename makes it appear."""
    root = _root()
    folder, partial = root / content_id, root / f"{content_id}.partial"
    with (root / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            _remove_unused(root)
            partial.mkdir()
            fill(partial)
            partial.rename(folder)
        os.utime(folder)
    return folder


def _root() -> Path:
    root = Path(tempfile.gettempdir(), f"weakner-{os.getuid()}")
    root.mkdir(mode=0o700, exist_ok=True)
    if root.lstat().st_uid != os.getuid():
        raise WeaknerError(f"{root} belongs to another user. Remove it, or set TMPDIR.")
    return root


def _remove_unused(root: Path) -> None:
    for folder in root.glob("*/"):
        if folder.is_dir() and (folder.suffix == ".partial" or time.time() - folder.stat().st_mtime > UNUSED_SECONDS):
            shutil.rmtree(folder)
