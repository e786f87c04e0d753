"""Translating English sentences with a Hugging Face sequence-to-sequence model."""

import importlib.util
from collections.abc import Sequence
from typing import Any

from weakner.errors import WeaknerError

SENTENCES_AT_ONCE = 16
MOST_TOKENS = 256


def check_translator(model: str, language: str, prefix: str | None = None) -> None:
    """Refuse a model that is missing or of the wrong kind or language, without loading its weights."""
    _tokenizer_and_prefix(model, language, prefix)


class Translator:
    def __init__(self, model: str, language: str, prefix: str | None = None) -> None:
        """`model` is a name on the Hugging Face hub, or a folder. None of its own code is run."""
        self._tokenizer, self._prefix = _tokenizer_and_prefix(model, language, prefix)
        import torch

        self._network = _load("AutoModelForSeq2SeqLM", model).to("cuda" if torch.cuda.is_available() else "cpu").eval()

    def translate(self, sentences: Sequence[str]) -> list[str]:
        """A sentence that is too long gets an empty translation, rather than part of one."""
        prompts = [self._prefix + " ".join(sentence.split()) for sentence in sentences]
        lengths = [len(self._tokenizer(prompt, verbose=False)["input_ids"]) for prompt in prompts]
        order = sorted((at for at, length in enumerate(lengths) if length <= MOST_TOKENS), key=lengths.__getitem__)
        translations = [""] * len(sentences)
        for start in range(0, len(order), SENTENCES_AT_ONCE):
            chosen = order[start : start + SENTENCES_AT_ONCE]
            for at, translation in zip(chosen, self._generate([prompts[at] for at in chosen]), strict=True):
                translations[at] = translation.strip()
        return translations

    def _generate(self, prompts: list[str]) -> list[str]:
        inputs = self._tokenizer(prompts, return_tensors="pt", padding=True).to(self._network.device)
        outputs = self._network.generate(**inputs, do_sample=False, max_length=2 * MOST_TOKENS)
        return list(self._tokenizer.batch_decode(outputs, skip_special_tokens=True))


def _load(part: str, model: str) -> Any:
    """`part` names one of the Auto classes of transformers."""
    if not all(map(importlib.util.find_spec, ("transformers", "torch"))):
        raise WeaknerError('--translator needs transformers and torch: run pip install "weakner[translate]".')
    import transformers

    try:
        return getattr(transformers, part).from_pretrained(model, trust_remote_code=False)
    except (OSError, ValueError, ImportError) as error:
        raise WeaknerError(f"Cannot load the translator {model}: {str(error).strip().splitlines()[0]}") from None


def _tokenizer_and_prefix(model: str, language: str, prefix: str | None) -> tuple[Any, str]:
    config = _load("AutoConfig", model)
    if not config.is_encoder_decoder:
        raise WeaknerError(f"{model} is not a sequence-to-sequence model, which --translator needs.")
    tokenizer = _load("AutoTokenizer", model)
    _check_direction(tokenizer, model, language)
    return tokenizer, _task_prefix(config, model, language) if prefix is None else prefix


def _check_direction(tokenizer: Any, model: str, language: str) -> None:
    if hasattr(tokenizer, "src_lang"):
        raise WeaknerError(
            f"{model} chooses its language by a special token, which weakner does not set. Use a model for one "
            f"direction, such as Helsinki-NLP/opus-mt-en-{language}."
        )
    # Marian models record their direction; those for a family of languages use longer codes.
    codes = [getattr(tokenizer, name, None) or "" for name in ("source_lang", "target_lang")]
    if all(len(code) == 2 for code in codes) and codes != ["en", language]:
        raise WeaknerError(f"{model} translates {' to '.join(codes)}, and --language asks for en to {language}.")


def _task_prefix(config: Any, model: str, language: str) -> str:
    """T5 models list the instruction for each of their languages."""
    tasks = getattr(config, "task_specific_params", None) or {}
    prefixes = {name[-2:]: task.get("prefix", "") for name, task in tasks.items() if name.startswith("translation_en")}
    if prefixes and language not in prefixes:
        raise WeaknerError(
            f"{model} translates into {', '.join(sorted(prefixes))}, and not {language}. Choose another model, or "
            "give its instruction with --translator-prefix."
        )
    return str(prefixes.get(language, ""))
