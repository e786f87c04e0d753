"""A rare name that is copied forward through one patient's notes stays out of models, reports and messages."""

import pyarrow.parquet as pq
import pytest

from weakner import WeaknerError, cli

pytestmark = [pytest.mark.spark, pytest.mark.usefixtures("spark")]


@pytest.mark.parametrize("dropped", [[], ["person_id"]], ids=["with person_id", "without"])
def test_a_copied_forward_name_stays_in_the_notes(planted_notes, rare_name, dropped, tmp_path, capfd):
    notes, model, report = tmp_path / "notes.parquet", tmp_path / "model", tmp_path / "report.html"
    pq.write_table(planted_notes.drop_columns(dropped), notes)
    cli.run(["train", f"--notes={notes}", "--terminology=starter", f"--model={model}"])
    cli.run(["report", f"--model={model}", f"--work={model}_work", f"--out={report}"])

    pq.write_table(planted_notes.drop_columns(dropped).slice(120), notes)
    tag = ["tag", f"--notes={notes}", f"--model={model}", f"--out={tmp_path}/out"]
    with pytest.raises(WeaknerError, match="The date of note") as raised:
        cli.run([*tag, "--date-column=text"])

    written = [file.read_bytes() for file in (*model.iterdir(), report)]
    written += [text.encode() for text in (*capfd.readouterr(), str(raised.value))]
    assert not any(rare_name.lower().encode() in content.lower() for content in written)
