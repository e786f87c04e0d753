"""Reads a CoNLL-U treebank as the words that stand in running text, with their tags and heads."""

from pathlib import Path
from typing import NamedTuple

import conllu
from conllu.exceptions import ParseException

from weakner.errors import WeaknerError
from weakner.formats.files import read_lines
from weakner.text.parsed import TAG_NAMES


class Word(NamedTuple):
    form: str
    tag: str
    head: int
    """Counted from 1 through the sentence; 0 for the root."""


def read_trees(path: str, encoding: str = "utf-8") -> list[list[Word]]:
    try:
        parsed = conllu.parse("\n".join(read_lines(Path(path), encoding, "--treebank-encoding")))
        trees = [_words(sentence) for sentence in parsed if sentence]
    except (ParseException, KeyError) as error:
        raise WeaknerError(f"Cannot read {path} as CoNLL-U with tags and heads: {error!r}") from None
    if not trees or any(word.tag not in TAG_NAMES for tree in trees for word in tree):
        raise WeaknerError(f"{path} must give every word a universal part-of-speech tag.")
    return trees


def _words(sentence: conllu.TokenList) -> list[Word]:
    """A contraction such as "della" is one word: it has its first part's tag, and the head that lies outside it."""
    parts = {token["id"]: token for token in sentence if isinstance(token["id"], int)}
    written = {number: (token["form"], [token]) for number, token in parts.items()}
    for token in sentence:
        if isinstance(token["id"], tuple) and token["id"][1] == "-":
            numbers = range(token["id"][0], token["id"][2] + 1)
            if not parts[numbers[-1]]["form"].startswith(("'", "’")):  # the tokenizer splits at 's
                written[numbers[0]] = (
                    token["form"],
                    [written[numbers[0]][1][0], *(written.pop(n)[1][0] for n in numbers[1:])],
                )
    places = {0: 0} | {part["id"]: place for place, (_, own) in enumerate(written.values(), 1) for part in own}
    return [
        Word(form, own[0]["upos"], next((places[part["head"]] for part in own if places[part["head"]] != place), 0))
        for place, (form, own) in enumerate(written.values(), 1)
    ]
