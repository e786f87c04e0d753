import pytest

from tests.transfer.marked import CORPUS, TERMS, texts
from weakner import cli
from weakner.config.terminology import TerminologySettings
from weakner.errors import WeaknerError
from weakner.formats.gold import read_gold
from weakner.terminology.readers import read_terminology

pytestmark = pytest.mark.spark


def test_transfer_writes_what_training_reads_and_a_rerun_keeps_its_alignments(spark, model, tmp_path, capsys):
    (tmp_path / "pairs.tsv").write_text("".join(f"{source}\t{target}\n" for source, target in CORPUS))
    silver, dictionary = tmp_path / "out/silver.jsonl", tmp_path / "out/dictionary.csv"
    command = ["transfer", "--language=it", f"--model={model}", f"--parallel={tmp_path}/pairs.tsv"]
    command += ["--class=disorder", f"--out={tmp_path}/out"]
    cli.run(command)

    documents = read_gold([silver])
    assert len({text for document in documents for text in texts(document)} & set(TERMS.values())) >= 4
    assert any(mention.negated for document in documents for mention in document.mentions)
    rows, _ = read_terminology(TerminologySettings(terminology=str(dictionary), language="it"))
    assert {(row["semantic_type"], row["source"]) for row in rows.to_pylist()} == {("T047", "transfer")}
    assert rows["concept_id"].null_count == 0

    first = silver.read_bytes(), dictionary.read_bytes()
    with pytest.raises(WeaknerError, match="--replace"):
        cli.run(command)
    cli.run([*command, "--replace"])
    assert "Using the alignments" in capsys.readouterr().err
    assert (silver.read_bytes(), dictionary.read_bytes()) == first
