"""Downloads google-t5/t5-small (240 MB), which translates into German, French and Romanian."""

import pytest

from weakner.errors import WeaknerError
from weakner.transfer.translation import MOST_TOKENS, Translator

pytest.importorskip("transformers", reason="needs the translate extra")
MODEL = "google-t5/t5-small"


def test_sentences_come_back_in_order_and_an_overlong_one_empty():
    sentences = ["The patient has fever\nand a cough.", "fever " * MOST_TOKENS, "She takes aspirin."]
    first, overlong, last = Translator(MODEL, "de").translate(sentences)
    assert ("Fieber" in first, overlong, "Aspirin" in last) == (True, "", True)


def test_a_model_that_lacks_the_language_is_refused():
    with pytest.raises(WeaknerError, match="into de, fr, ro, and not it"):
        Translator(MODEL, "it")


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(WeaknerError, match=f"Cannot load the translator {tmp_path}"):
        Translator(str(tmp_path), "it")
