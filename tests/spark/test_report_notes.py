import json

import pytest

from weakner import WeaknerError, cli
from weakner.spark.tables import Table
from weakner.spark.work_totals import work_totals
from weakner.store import Folder

pytestmark = pytest.mark.spark


def test_notes_bring_a_highlighted_sample_and_quoted_errors(spark, model, tmp_path):
    notes, gold, out = tmp_path / "notes.jsonl", tmp_path / "gold.jsonl", tmp_path / "report.html"
    texts = [None, *["No pneumonia."] * 4]
    notes.write_text("\n".join(json.dumps({"note_id": f"note-{n}", "text": text}) for n, text in enumerate(texts)))
    missed = {"spans": [[3, 9]], "label": "disorder"}
    gold.write_text(json.dumps({"note_id": "1", "text": "Mr Quobbe called.", "mentions": [missed]}))
    cli.run(["report", f"--model={model}", f"--notes={notes}", "--sample-notes=2", f"--gold={gold}", f"--out={out}"])
    page = out.read_text(encoding="utf-8")
    assert page.count("<summary>note-") == page.count(">pneumonia</mark>") == 2
    assert "<td>Quobbe</td>" in page and "This page quotes notes" in page


def test_totals_come_from_tables_of_the_models_own_terminology(spark, tmp_path):
    rows = "VALUES (array('T047'), 3), (array('T121'), 4), (array(), 9) AS terms(types, occurrences)"
    Table(spark, f"{tmp_path}/terms", "terms").overwrite(spark.sql(f"SELECT *, 'abc-1' AS labelling FROM {rows}"))
    own, other = (Folder(tmp_path, {"terminology": {"fingerprint": name}}, {}) for name in ("abc", "xyz"))
    assert list(work_totals(spark, str(tmp_path), own).values()) == [2, 7, 1]
    with pytest.raises(WeaknerError, match="another terminology"):
        work_totals(spark, str(tmp_path), other)
