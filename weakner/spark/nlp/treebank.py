"""Reads a CoNLL-U treebank as the words that stand in running text, with their tags and heads."""

import io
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
    content = io.StringIO("\n".join(read_lines(Path(path), encoding, "--treebank-encoding")))
    trees: list[list[Word]] = []
    try:
        for sentence in filter(None, conllu.parse_incr(content)):
            trees.append(_words(sentence))
    except (ParseException, LookupError, TypeError):  # their messages may quote the text
        raise WeaknerError(
            f"{path}, sentence {len(trees) + 1}, is not CoNLL-U with a parse. Expected a line for each word, with its "
            "tag in the fourth column and the number of its head in the seventh."
        ) from None
    if not any(trees) or any(word.tag not in TAG_NAMES for tree in trees for word in tree):
        raise WeaknerError(f"{path} must give every word a universal part-of-speech tag.")
    return list(filter(None, trees))


def _words(sentence: conllu.TokenList) -> list[Word]:
    """A contraction such as "della" is one word: it has its first part's tag, and the head that lies outside it."""
    written = _written_words(sentence)
    places = {0: 0} | {part["id"]: place for place, (_, parts) in enumerate(written, 1) for part in parts}
    words = []
    for place, (form, parts) in enumerate(written, 1):
        heads = [places[part["head"]] for part in parts]
        words.append(Word(form, parts[0]["upos"], next((head for head in heads if head != place), 0)))
    return words


def _written_words(sentence: conllu.TokenList) -> list[tuple[str, list[conllu.Token]]]:
    """Each word's form, and the treebank's tokens that it is made of."""
    tokens = {token["id"]: token for token in sentence if isinstance(token["id"], int)}
    written = {number: (token["form"], [token]) for number, token in tokens.items()}
    for contraction in (token for token in sentence if isinstance(token["id"], tuple) and "-" in token["id"]):
        first, _, last = contraction["id"]
        if not tokens[last]["form"].startswith(("'", "’")):  # the tokenizer splits at 's
            written[first] = contraction["form"], [tokens[number] for number in range(first, last + 1)]
            for number in range(first + 1, last + 1):
                del written[number]
    return list(written.values())
