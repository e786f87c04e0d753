"""Step 1, automatic labels: one pass over a partition's notes, tallied by term before anything is shuffled."""

from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from weakner.compiled import compiled
from weakner.errors import WeaknerError
from weakner.terminology.lexicon import Lexicon
from weakner.terminology.matching import TermMatcher, own_keys
from weakner.text.batch import FUNCTION_WORD, Shape
from weakner.text.engine import Engine, as_strings, byte_offsets, slices
from weakner.text.hashing import hash_bytes
from weakner.text.trie import MATCH, longest_matches, span_hash
from weakner.training.tally import Tally

MOST_TERMS = 200_000
MOST_EXAMPLES = 2_000_000
"""At either limit the tally is handed on and a new one begun, which bounds a worker's memory."""


def tally_notes(notes: Iterable[pa.RecordBatch], lexicon: Lexicon) -> Iterator[pa.RecordBatch]:
    """TALLY rows for batches of `text`, `person_id` and perhaps `analysis`. A term may have several rows."""
    engine = Engine(lexicon.language, lexicon.pos_weights)
    matcher, word_ids = TermMatcher(engine.vocabulary, lexicon.trie), engine.vocabulary.table(own_keys)
    tally = Tally()
    for rows in notes:
        texts, patients = _readable(rows["text"]), _patient_hashes(rows["person_id"])
        analysed = "analysis" in rows.schema.names
        for piece in slices(texts):
            batch = engine.analyse(texts[piece], rows["analysis"][piece] if analysed else None)
            candidates = _with_unlisted_words(batch.tokens, longest_matches(matcher.all(batch.tokens)))
            arrays = lexicon.word_starts, lexicon.term_words, lexicon.word_keys
            tally.add(batch, candidates, _term_ids(batch.tokens, candidates, word_ids.rows, *arrays), patients[piece])
            if tally.terms > MOST_TERMS or tally.example_count > MOST_EXAMPLES:
                yield from tally.rows()
                tally = Tally()
    yield from tally.rows()


def _readable(texts: pa.Array) -> pa.Array:
    """With an empty text in place of any that is not UTF-8. `tag` reports those."""
    try:
        return as_strings(texts.cast(pa.large_string()))
    except (pa.ArrowInvalid, WeaknerError):
        if len(texts) == 1:
            return as_strings([""])
        return pa.concat_arrays([_readable(texts[: len(texts) // 2]), _readable(texts[len(texts) // 2 :])])


def _patient_hashes(person_ids: pa.Array) -> np.ndarray:
    """Zero where the patient is not known."""
    strings = as_strings(pc.utf8_trim_whitespace(person_ids.cast(pa.large_string())))
    return _hash_ids(np.frombuffer(bytearray(strings.buffers()[2] or b""), np.uint8), byte_offsets(strings).copy())


@compiled
def _hash_ids(data: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    hashes = np.zeros(len(offsets) - 1, np.int64)
    for row in range(len(hashes)):
        if offsets[row + 1] > offsets[row]:
            hashes[row] = hash_bytes(data, offsets[row], offsets[row + 1])
    return hashes


@compiled
def _with_unlisted_words(tokens: np.ndarray, matches: np.ndarray) -> np.ndarray:
    """The matches and, as matches of value -1, the content words between them."""
    candidates = np.empty(len(tokens), MATCH)
    count = index = upcoming = 0
    while index < len(tokens) - 1:
        candidate, token = candidates[count], tokens[index]
        candidate.first, candidate.stop, candidate.value = index, index + 1, -1
        if upcoming < len(matches) and matches[upcoming].first == index:
            candidate.stop, candidate.value = matches[upcoming].stop, matches[upcoming].value
            count, upcoming = count + 1, upcoming + 1
        elif token.shape <= Shape.MIXED and token.length > 1 and not token.flags & FUNCTION_WORD:
            count += 1
        index = candidate.stop
    return candidates[:count]


@compiled
def _term_ids(
    tokens: np.ndarray,
    candidates: np.ndarray,
    word_ids: np.ndarray,
    word_starts: np.ndarray,
    term_words: np.ndarray,
    word_keys: np.ndarray,
) -> np.ndarray:
    """Each candidate's phrase hash, as the lexicon has it."""
    ids = np.empty(len(candidates), np.int64)
    for index, candidate in enumerate(candidates):
        if candidate.value < 0:
            ids[index] = word_ids[tokens[candidate.first].word]
        elif candidate.stop == candidate.first + 1:
            ids[index] = word_keys[term_words[word_starts[candidate.value]]]
        else:
            ids[index] = span_hash(tokens, candidate.first, candidate.stop, 0)
    return ids
