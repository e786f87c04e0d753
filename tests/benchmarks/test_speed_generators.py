import gzip
import json
import re

import pyarrow as pa
import pytest

from benchmarks.speed import notes, umls
from weakner.config.terminology import TerminologySettings
from weakner.terminology.readers import read_terminology

FILLER = "Il paziente è stable, without chest pain. " * 10
POOL = [f"{FILLER}Type 2 diabetes since 1998; dose 12500. Takes drug{a}{b}mab." for a in "abcdefgh" for b in "abcdefgh"]


def texts(batch):
    return batch["text"].to_pylist()


def test_notes_come_in_the_number_and_mean_length_asked_for():
    table = pa.Table.from_batches(notes.generate(POOL, 205))
    table.validate(full=True)
    assert table["note_id"].to_pylist() == list(range(205))
    assert sum(len(text.encode()) for text in texts(table)) / 205 == pytest.approx(notes.MEAN_BYTES, rel=0.1)


def test_the_seed_decides_the_notes():
    first, again, other = (pa.Table.from_batches(notes.generate(POOL, 30, seed)) for seed in (1, 1, 2))
    assert first == again
    assert first != other


def test_a_repeat_has_fresh_numbers_and_rare_words_and_keeps_the_rest():
    real, repeat, *_ = ("".join(texts(batch)) for batch in notes.generate(POOL, 40))
    assert sorted(real.split("\n\n")[:-1]) == sorted(POOL)
    assert len(re.findall(rf"{FILLER}Type 2 diabetes since 19\d\d; dose 1\d{{4}}\. Takes d\w{{5}}mab\.", repeat)) == 64
    assert len(set(re.findall(r"dose \d+", repeat))) > 60
    assert len(set(re.findall(r"\w+mab", real)) & set(re.findall(r"\w+mab", repeat))) <= 1


def test_no_text_is_in_both_shares(tmp_path):
    for name in ("a", "copy"):
        with gzip.open(tmp_path / f"{name}.jsonl.gz", "wt") as file:
            file.writelines(json.dumps({"text": text}) + "\n" for text in POOL)
    held_out, training = notes.read_share(tmp_path, True), notes.read_share(tmp_path, False)
    assert 0 < len(held_out) < len(training)
    assert sorted(held_out + training) == sorted(POOL)


def test_a_release_has_its_size_and_the_real_terms_and_distinct_strings(tmp_path):
    real, _ = read_terminology(TerminologySettings(terminology=("starter",)))
    umls.write_release(real, 34_000, tmp_path)
    lines = (tmp_path / "MRCONSO.RRF").read_text(encoding="utf-8").splitlines()
    assert len(lines) == 34_000
    assert len({line.split("|")[14] for line in lines}) > 0.95 * 34_000
    assert sum("|ENG|" in line for line in lines) == 20_000

    read, _ = read_terminology(TerminologySettings(terminology=(str(tmp_path),)))
    assert len(read["concept_id"].unique()) == 7_000
    assert set(zip(*real.select(["term", "semantic_type"]).to_pydict().values(), strict=True)) <= set(
        zip(*read.select(["term", "semantic_type"]).to_pydict().values(), strict=True)
    )
