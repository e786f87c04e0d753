import pytest

from weakner import WeaknerError
from weakner.spark.nlp.treebank import read_trees


def treebank(tmp_path, *lines):
    """Each line is `id form tag head`."""
    rows = ("{}\t{}\t_\t{}\t_\t_\t{}\t_\t_\t_\n".format(*line.split()) for line in lines)
    (tmp_path / "t.conllu").write_text("# a comment\n" + "".join(rows), encoding="utf-8")
    return str(tmp_path / "t.conllu")


def test_a_contraction_is_one_word_and_heads_are_renumbered(tmp_path):
    path = treebank(
        tmp_path, "1 Frattura NOUN 0", "2-3 del _ _", "2 di ADP 4", "3 il DET 4", "4 femore NOUN 1", "4.1 è AUX _"
    )
    assert read_trees(path) == [[("Frattura", "NOUN", 0), ("del", "ADP", 3), ("femore", "NOUN", 1)]]


def test_a_possessive_stays_apart(tmp_path):
    path = treebank(tmp_path, "1-2 Bell's _ _", "1 Bell PROPN 3", "2 's PART 1", "3 palsy NOUN 0")
    assert read_trees(path) == [[("Bell", "PROPN", 3), ("'s", "PART", 1), ("palsy", "NOUN", 0)]]


@pytest.mark.parametrize("line", ["1 gout NOUN _", "1 gout NOUN 7", "1 gout _ 0", "x gout NOUN 0", "1-2 del _ _"])
def test_a_treebank_without_tags_or_heads_is_refused_by_name(tmp_path, line):
    with pytest.raises(WeaknerError, match=r"t\.conllu"):
        read_trees(treebank(tmp_path, line))


def test_a_fault_is_placed_by_its_sentence_and_no_word_is_quoted(tmp_path):
    (tmp_path / "t.conllu").write_text("1\tgout\t_\tNOUN\t_\t_\t0\n\nRossi\thas gout\n")
    with pytest.raises(WeaknerError, match="sentence 2") as caught:
        read_trees(str(tmp_path / "t.conllu"))
    assert "Rossi" not in str(caught.value)
