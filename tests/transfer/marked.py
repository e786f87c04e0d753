"""Pairs for tests: [brackets] mark a mention, and words with the same /number are linked."""

import re
from itertools import product

from weakner.formats.document import GoldMention, text_of
from weakner.mention import Span
from weakner.transfer.pairs import Pair

TEMPLATES = [
    ("The patient has {}.", "Il paziente ha {}."),
    ("No signs of {} today.", "Oggi nessun segno di {}."),
    ("She was admitted for {} yesterday.", "Ieri è stata ricoverata per {}."),
    ("The mother had {} too.", "Anche la madre aveva {}."),
    ("We suspect {}.", "Sospettiamo {}."),
    ("He reports {} at night.", "Riferisce {} di notte."),
]
TERMS = {"fever": "febbre", "cough": "tosse", "pneumonia": "polmonite", "asthma": "asma", "gout": "gotta"}
CORPUS = [(en.format(term), it.format(TERMS[term])) for (en, it), term in product(TEMPLATES, TERMS)]


def pair(source, target, label="disorder", concept="C1", **details):
    """`/1>` links a word in the forward direction only. {Braces} mark the fragments of one mention."""
    (source, left, spans), (target, right, _) = _parse(source), _parse(target)
    links = [(a, b, one_way) for number, a, _ in left for other, b, one_way in right if number == other]
    whole = [(span,) for mark, span in spans if mark == "]"]
    fragments = tuple(span for mark, span in spans if mark == "}")
    mentions = tuple(GoldMention(one, label, (concept,), **details) for one in [*whole, fragments] if one)
    forward, backward = tuple((a, b) for a, b, _ in links), tuple((a, b) for a, b, one_way in links if not one_way)
    return Pair(target, source, target, mentions, None, forward, backward)


def texts(document):
    return [text_of(document.text, mention.spans) for mention in document.mentions]


def _parse(marked):
    text, words, spans = "", [], []
    for bracket, word, number, one_way, other in re.findall(r"([\[\]{}])|(\w+)/(\d+)(>?)|(.)", marked):
        if bracket in ("[", "{"):
            begin = len(text)
        elif bracket:
            spans.append((bracket, Span(begin, len(text))))
        elif word:
            words.append((number, len(text), bool(one_way)))
        text += word + other
    return text, words, spans
