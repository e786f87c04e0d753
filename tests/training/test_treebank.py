from itertools import product

import pyarrow as pa
import pytest

import weakner
from weakner import WeaknerError, cli
from weakner.config.training import LexiconSettings, ModelSettings
from weakner.text.batch import Tag
from weakner.training.local import train_locally
from weakner.training.summary import model_facts
from weakner.training.treebank import read_treebank

WORDS = {
    "VERB": ["tiene", "presenta", "refiere"],
    "NOUN": ["fiebre", "neumonía", "tos"],
    "ADJ": ["grave", "leve", "crónica"],
    "ADV": ["hoy", "ahora"],
}
SENTENCES = list(product(*WORDS.values()))


def line(number, form, tag, misc="_"):
    return f"{number}\t{form}\t_\t{tag}\t_\t_\t_\t_\t_\t{misc}\n"


TREEBANK = "\n".join("".join(map(line, range(1, 5), forms, WORDS)) for forms in SENTENCES)


def fit(folder, content, *options):
    (folder / "es.conllu").write_text(content, "utf-8")
    cli.run(["fit-pos", "--language=es", f"--treebank={folder}/es.conllu", f"--out={folder}/new/es.npz", *options])
    return str(folder / "new/es.npz")


def test_fitted_weights_give_a_language_its_noun_phrases(tmp_path, capsys):
    weights = fit(tmp_path, TREEBANK, f"--held-out={tmp_path}/es.conllu")
    assert "100.0% right" in " ".join(capsys.readouterr().out.split())
    (tmp_path / "terms.csv").write_text("term,semantic_type\nfiebre,T047\ntos,T047\n")
    lexicon = LexiconSettings(language="es", terminology=str(tmp_path / "terms.csv"), pos_model=weights)
    notes = pa.table({"text": [" ".join(forms) for forms in SENTENCES]})
    model = train_locally(notes, tmp_path / "model", lexicon, ModelSettings(span="phrase"))
    assert "parts of speech" not in model_facts(model)["language es lacks"]
    [mention] = weakner.load(model.path).tag("presenta fiebre hoy")
    assert (mention.text, mention.negated) == ("fiebre", None)


@pytest.mark.parametrize(("newline", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r", "utf-8")])
def test_a_contraction_is_one_word_with_its_first_parts_tag(tmp_path, newline, encoding):
    words = [("1-2", "del", "_"), (1, "de", "ADP"), (2, "el", "DET"), (3, "riñón", "NOUN", "SpaceAfter=No")]
    content = "# text = del riñón.\n" + "".join(line(*word) for word in [*words, (4, ".", "PUNCT")])
    (tmp_path / "es.conllu").write_text(content, encoding, newline=newline)
    [sentence] = read_treebank(str(tmp_path / "es.conllu"))
    assert (sentence.text, sentence.tags) == ("del riñón. ", [Tag.ADP, Tag.NOUN, Tag.PUNCT])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (line(1, "la", "DET") + line(2, "tos", "NOUN"), "fewer than 3 parts of speech"),
        (line(1, "tos", "NN"), "universal part-of-speech tags"),
        (line(1, "tos", "NOUN") + "\ntos NOUN\n", "sentence 2, is not CoNLL-U"),
        (line("1-2", "del", "_"), "sentence 1, is not CoNLL-U"),
    ],
)
def test_a_treebank_that_cannot_teach_is_refused(tmp_path, content, cause):
    with pytest.raises(WeaknerError, match=cause):
        fit(tmp_path, content)


def test_another_file_is_not_written_over(tmp_path):
    (tmp_path / "new").mkdir()
    (tmp_path / "new/es.npz").write_text("mine")
    with pytest.raises(WeaknerError, match="left alone"):
        fit(tmp_path, TREEBANK)
