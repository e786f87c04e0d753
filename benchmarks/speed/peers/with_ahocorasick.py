"""pyahocorasick: the longest match in lower-cased text, with no regard for word boundaries."""

from collections.abc import Callable
from pathlib import Path

import ahocorasick

from benchmarks.speed.peers.terms import lower_cased_terms


def build(terms: Path, folder: Path) -> None:
    automaton = ahocorasick.Automaton(ahocorasick.STORE_LENGTH)
    for term in lower_cased_terms(terms):
        automaton.add_word(term)
    automaton.make_automaton()
    automaton.save(str(folder / "automaton"))


def load(folder: Path) -> Callable[[list[str]], int]:
    automaton = ahocorasick.load(str(folder / "automaton"), int)
    return lambda texts: sum(len(list(automaton.iter_long(text.lower()))) for text in texts)
