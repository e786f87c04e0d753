import pytest

from weakner.config.terminology import TerminologySettings
from weakner.terminology.readers import read_terminology


@pytest.fixture
def read():
    """Read sources into rows as tuples, and the counts of what was skipped."""

    def rows_and_skipped(*sources, **settings):
        rows, skipped = read_terminology(TerminologySettings(terminology=tuple(map(str, sources)), **settings))
        return [tuple(row.values()) for row in rows.to_pylist()], skipped

    return rows_and_skipped


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save
