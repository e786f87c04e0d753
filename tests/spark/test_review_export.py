import pyarrow.parquet as pq
import pytest

from weakner import WeaknerError, cli
from weakner.demo import synthetic_notes
from weakner.formats.gold import read_gold


@pytest.mark.spark
def test_exported_tasks_come_back_as_gold_that_points_into_the_notes(spark, model, tmp_path):
    notes, tasks = synthetic_notes(20), tmp_path / "review"
    pq.write_table(notes, tmp_path / "notes.parquet")
    sizes = ["--sentences", "12", "--task-size", "3"]
    cli.run(["review-export", "--model", str(model), "--notes", str(tmp_path), "--tasks", str(tasks), *sizes])
    assert [len(list((tasks / person).glob("*.ann"))) for person in ("first", "second")] == [3, 2]

    cli.run(["review-import", "--tasks", str(tasks), "--accept-unchecked"])
    sentences = read_gold([tasks / "gold.jsonl"])
    texts = dict(zip(notes["note_id"].to_pylist(), notes["text"].to_pylist(), strict=True))
    assert len(sentences) == 12
    for sentence in sentences:
        note_id, offset = sentence.note_id.split("@")
        assert sentence.mentions and texts[note_id].replace("\n", " ").startswith(sentence.text, int(offset))


@pytest.mark.parametrize("people", [["../up"], ["same", "Same"]])
def test_peoples_names_must_make_different_folders(tmp_path, people):
    with pytest.raises(WeaknerError, match="--people"):
        cli.run(["review-export", "--model", "model", "--tasks", str(tmp_path), "--people", *people])
