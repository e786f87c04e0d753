import json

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


def test_gold_gives_the_mentions_of_a_parallel_corpus(spark, tmp_path, capsys):
    (tmp_path / "pairs.tsv").write_text(
        "".join(f"{source}\t{target}\n" for source, target in [*CORPUS, ("Hi", "Ciao")])
    )
    with (tmp_path / "gold.jsonl").open("w") as gold:
        for number, (text, _) in enumerate(CORPUS):
            spans = [[text.index(term), text.index(term) + len(term)] for term in TERMS if term in text]
            mentions = [{"spans": spans, "label": "disorder"}]
            print(json.dumps({"note_id": number, "text": text, "mentions": mentions}), file=gold)
    sources = [f"--gold={tmp_path}/gold.jsonl", f"--parallel={tmp_path}/pairs.tsv"]
    cli.run(["transfer", "--language=it", *sources, f"--out={tmp_path}/out", "--samplers=1"])
    assert "pairs not in the gold 1 " in " ".join(capsys.readouterr().out.split())
    found = {text for document in read_gold([tmp_path / "out/silver.jsonl"]) for text in texts(document)}
    assert len(found & set(TERMS.values())) >= 3


def test_notes_are_translated_and_their_rare_terms_stay_out_of_the_dictionary(spark, model, tmp_path):
    pytest.importorskip("transformers", reason="needs the translate extra")
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/one.txt").write_text("\n\n".join(source for source, _ in CORPUS))
    sources = [f"--model={model}", f"--notes={tmp_path}/notes", "--translator=google-t5/t5-small"]
    cli.run(["transfer", "--language=de", *sources, f"--out={tmp_path}/out"])
    found = {text for document in read_gold([tmp_path / "out/silver.jsonl"]) for text in texts(document)}
    assert found & {"Fieber", "Husten", "Asthma"}
    assert "Fieber" not in (tmp_path / "out/dictionary.csv").read_text()
