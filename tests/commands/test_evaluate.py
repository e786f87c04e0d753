import json

import pytest

from weakner import WeaknerError, cli


@pytest.fixture
def gold(tmp_path):
    """The model finds the first mention, and misses the second."""
    (tmp_path / "1.txt").write_text("She has hypertension. The chair is blue.")
    (tmp_path / "1.ann").write_text("T1\tIllness 8 20\thypertension\nT2\tIllness 26 31\tchair\n")
    return str(tmp_path)


def test_scores_as_json_and_as_a_table(model, gold, capsys):
    arguments = ["evaluate", "--model", str(model), "--gold", gold, "--gold-labels", "Illness=disorder"]
    cli.run([*arguments, "--json"])
    scores = json.loads(capsys.readouterr().out)
    assert scores["strict"] == scores["labels"]["disorder"]["strict"] == {"precision": 1, "recall": 0.5, "f1": 2 / 3}
    cli.run(arguments)
    assert "disorder 2 1 strict 100.0 50.0 66.7" in " ".join(capsys.readouterr().out.split())


def test_gold_with_other_labels_says_how_to_rename_them(model, gold):
    with pytest.raises(WeaknerError, match=r"gold has illness.*--gold-labels"):
        cli.run(["evaluate", "--model", str(model), "--gold", gold])
