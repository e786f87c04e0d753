"""What the default method knows of single words, worked out once for each distinct word."""

import numpy as np

from weakner.compiled import compiled
from weakner.store import Arrays
from weakner.tagging.evidence import Evidence
from weakner.tagging.inside import SHORTEST_MISSPELT, corrections, gram_scores
from weakner.terminology.matching import own_keys
from weakner.text.batch import Shape
from weakner.text.hashing import find_all
from weakner.text.vocabulary import Vocabulary
from weakner.text.words import Words

WORD = np.dtype(
    [
        ("root", "i8"),  # shared by words that mean the same in terms; 0 for a word in none
        ("term", "i4"),  # the term that it is a form of, or -1
        ("score", "f4"),  # log-odds that it is a mention on its own; NaN leaves that to its letters
        ("label", "i1"),  # the class of that mention
        ("head_of", "i1"),  # the class of the names that it heads, or -1
        ("state_of", "i1"),  # the class that nearly all terms with this word are in, or -1: "dilated", "decreased"
        ("modifies", "u1"),  # a bit for each class, up to eight, whose names it extends
        ("surely_modifies", "u1"),  # the same, on stronger evidence: for a bare head word, or as a second adjective
        ("joins", "u1"),  # the same, across a hyphen
        ("is_site", "?"),  # it names a part of the body
        ("is_being", "?"),  # a person or animal
        ("is_class_name", "?"),
        ("names_a_group", "?"),  # a class's name in the plural
        ("evidence", "u1"),
        ("context", "i4"),  # its row of context weights, or -1
    ]
)
UNKNOWN = np.array((0, -1, np.nan, 0, -1, -1, 0, 0, 0, False, False, False, False, Evidence.WORD_FORM, -1), WORD)
NEVER = -20.0
LOOKS_PLAUSIBLE = -3.0
SHORTEST_GUESSED = 6
EDGE_KEY, NUMBER_KEY = 1, 2
"""Stand-ins for the key of a word: outside the sentence, and any number."""


class WordKnowledge:
    """The last of the model's `rows` is for words that it has never met."""

    def __init__(self, vocabulary: Vocabulary, arrays: Arrays) -> None:
        self._index, self._rows = arrays["index"], arrays["rows"]
        self._spellings, self._grams = arrays["spellings"], arrays["grams"]
        self._table = vocabulary.table(self._describe)
        self.edge_context = int(self._rows["context"][find_all(self._index, np.array([EDGE_KEY]))[0]])

    @property
    def rows(self) -> np.ndarray:
        """By `token.word`."""
        return self._table.rows

    def _describe(self, words: Words) -> np.ndarray:
        places, as_acronym = find_all(self._index, words.keys), find_all(self._index, own_keys(words))
        places = np.where(places >= 0, places, as_acronym)
        rows = self._rows.take(places)
        rows["context"][words.shapes == Shape.NUMBER] = self._rows["context"][
            find_all(self._index, np.array([NUMBER_KEY]))[0]
        ]
        for index in np.flatnonzero(rows["is_class_name"]):
            rows["names_a_group"][index] = words.folded[index] != words.match_forms[index]
        undecided = np.flatnonzero(np.isnan(rows["score"]))
        rows["score"][undecided] = NEVER
        guessed = [
            i
            for i in undecided[words.shapes[undecided] <= Shape.MIXED].tolist()
            if len(words.folded[i]) >= SHORTEST_GUESSED
        ]
        if guessed:
            self._guess(words, rows, np.array(guessed), places[guessed] < 0)
        return rows

    def _guess(self, words: Words, rows: np.ndarray, guessed: np.ndarray, unknown: np.ndarray) -> None:
        folded = [words.folded[index] for index in guessed]
        _take_best_class(rows, guessed, gram_scores(folded, self._grams))
        unknown &= rows["score"][guessed] > LOOKS_PLAUSIBLE
        corrected = corrections(folded, self._spellings)
        for number in np.flatnonzero((corrected >= 0) & unknown):
            if len(folded[number]) >= SHORTEST_MISSPELT and not words.language.is_ordinary(folded[number]):
                rows[guessed[number]] = self._rows[corrected[number]]
                rows["evidence"][guessed[number]] = Evidence.SPELLING


@compiled
def _take_best_class(rows: np.ndarray, guessed: np.ndarray, scores: np.ndarray) -> None:
    for number, index in enumerate(guessed):
        for label in range(scores.shape[1]):
            if scores[number, label] > rows[index].score:
                rows[index].score, rows[index].label = scores[number, label], label
