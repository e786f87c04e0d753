"""Downloads google-t5/t5-small (240 MB), which translates into German, French and Romanian."""

import json

import pytest

from weakner.errors import WeaknerError
from weakner.transfer.translation import MOST_TOKENS, Translator, check_translator

transformers = pytest.importorskip("transformers", reason="needs the translate extra")
MODEL = "google-t5/t5-small"


def test_sentences_come_back_in_order_and_an_overlong_one_empty():
    sentences = ["The patient has fever\nand a cough.", "fever " * MOST_TOKENS, "She takes aspirin."]
    first, overlong, last = Translator(MODEL, "de").translate(sentences)
    assert ("Fieber" in first, overlong, "Aspirin" in last) == (True, "", True)


def test_a_model_that_lacks_the_language_is_refused():
    with pytest.raises(WeaknerError, match="into de, fr, ro, and not it"):
        check_translator(MODEL, "it")


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(WeaknerError, match=f"Cannot load the translator {tmp_path}"):
        Translator(str(tmp_path), "it")


def test_a_model_that_cannot_translate_is_refused(tmp_path):
    transformers.GPT2Config().save_pretrained(tmp_path)
    with pytest.raises(WeaknerError, match="not a sequence-to-sequence model"):
        check_translator(str(tmp_path), "it")


@pytest.mark.filterwarnings("ignore:.*sacremoses")
def test_a_marian_folder_runs_in_its_own_direction_only(tmp_path):
    """The format of the opus-mt models, with random weights."""
    import sentencepiece

    text = iter(["the patient has fever", "il paziente ha la febbre"])
    sentencepiece.SentencePieceTrainer.train(sentence_iterator=text, model_prefix=tmp_path / "x", model_type="char")
    pieces = ["</s>", "<unk>", "<pad>", *"▁abefhilnprstvz"]
    (tmp_path / "pieces.json").write_text(json.dumps({piece: at for at, piece in enumerate(pieces)}))
    files = [str(tmp_path / name) for name in ("x.model", "x.model", "pieces.json")]
    transformers.MarianTokenizer(*files, source_lang="en", target_lang="it").save_pretrained(tmp_path)
    sizes = {"vocab_size": len(pieces), "d_model": 16, "encoder_layers": 1, "decoder_layers": 1}
    config = transformers.MarianConfig(**sizes, pad_token_id=2, decoder_start_token_id=2)
    network = transformers.MarianMTModel(config)
    network.final_logits_bias[0, pieces.index("a")] = 100
    network.save_pretrained(tmp_path)

    assert set(*Translator(str(tmp_path), "it").translate(["fever"])) == {"a"}
    with pytest.raises(WeaknerError, match="translates en to it, and --language asks for en to de"):
        check_translator(str(tmp_path), "de")
