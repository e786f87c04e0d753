"""Carrying each English mention along the links, unless the result is doubtful."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations, groupby

from weakner.formats.document import Document, GoldMention, text_of
from weakner.mention import Span
from weakner.text.language import get_language
from weakner.transfer.pairs import ENGLISH, Pair
from weakner.transfer.words import Word, within, words_of

Phrase = tuple[int, ...]
"""The keys of a phrase's words."""
LONGEST_PARTICLE = 3


class Doubt(StrEnum):
    UNALIGNED = "not aligned"
    SCATTERED = "scattered"
    MISSHAPEN = "misshapen"
    COLLIDING = "colliding"
    INCONSISTENT = "inconsistent"


@dataclass(frozen=True)
class Projected:
    """A translation, with the mentions that arrived and the reason for each that did not."""

    document: Document
    doubts: tuple[Doubt, ...]
    person_id: str | None
    keys: Phrase
    """Of the whole translation."""
    places: tuple[tuple[tuple[int, int], ...], ...]
    """For each mention, where each of its fragments starts and stops in `keys`."""

    def phrases(self) -> Iterator[tuple[GoldMention, Phrase]]:
        for mention, fragments in zip(self.document.mentions, self.places, strict=True):
            yield mention, tuple(key for start, stop in fragments for key in self.keys[start:stop])

    @property
    def is_sound(self) -> bool:
        """A sentence that lost a mention would teach a tagger that there is none, so it is no silver."""
        return bool(self.document.text) and not self.doubts


def project(pairs: Sequence[Pair], language: str, labels: Collection[str] = ()) -> Iterator[Projected]:
    """Each pair's translation, with the mentions of these classes, or of all."""
    sources = words_of([pair.source if pair.mentions else "" for pair in pairs], ENGLISH)
    targets = words_of([pair.target for pair in pairs], language)
    accented = "".join(get_language(language).words("apostrophe_accents"))
    has_word_lists = bool(get_language(language).words("function_words"))
    for pair, source, target in zip(pairs, sources, targets, strict=True):
        wanted = [mention for mention in pair.mentions if mention.label in labels or not labels]
        if wanted and not has_word_lists:
            target = _with_grammar_guessed(pair, source, target)
        results = [_carry(mention, pair, source, target) for mention in wanted]
        for one, other in _collisions(wanted, results):
            results[one] = results[other] = Doubt.COLLIDING
        mentions = [_with_accent(result, pair.target, accented) for result in results if not isinstance(result, Doubt)]
        document = Document(pair.note_id, pair.target, tuple(sorted(mentions, key=lambda mention: mention.spans)))
        doubts = tuple(result for result in results if isinstance(result, Doubt))
        begins, keys = [word.begin for word in target if word.key], tuple(word.key for word in target if word.key)
        places = tuple(_places(mention, begins) for mention in document.mentions)
        yield Projected(document, doubts, pair.person_id, keys, places)


def _places(mention: GoldMention, begins: list[int]) -> tuple[tuple[int, int], ...]:
    return tuple((bisect_left(begins, begin), bisect_left(begins, end)) for begin, end in mention.spans)


def _with_grammar_guessed(pair: Pair, source: list[Word], target: list[Word]) -> list[Word]:
    """Without a list of function words, a word counts as what it surely translates; or as grammar, if it is short."""
    english = {word.begin: word.is_content for word in source}
    translated = {right: english.get(left, True) for left, right in {*pair.forward} & {*pair.backward}}

    def is_content(word: Word) -> bool:
        is_particle = word.end - word.begin <= LONGEST_PARTICLE and pair.target[word.begin : word.end].islower()
        return word.is_content and translated.get(word.begin, not is_particle)

    return [word._replace(is_content=is_content(word)) for word in target]


def _carry(mention: GoldMention, pair: Pair, source: list[Word], target: list[Word]) -> GoldMention | Doubt:
    english = within(source, mention.spans)
    own, content = {word.begin for word in english}, {word.begin for word in english if word.is_content}
    sure, possible = {*pair.forward} & {*pair.backward}, {*pair.forward, *pair.backward}
    if not any(left in content for left, _ in sure):
        return Doubt.UNALIGNED
    foreign = {right for left, right in sure if left not in own}
    links = {(left, right) for left, right in possible if left in own and right not in foreign}
    reached = {right for _, right in links}
    certain = {right for left, right in sure if left in content}
    # "her pain" keeps its determiner; "pain" does not gain one.
    opens_with_grammar = not english[0].is_content
    runs = [_trimmed(run, reached, opens_with_grammar) for run in _runs(target, reached)]
    runs = [run for run in runs if any(word.begin in certain for word in run)]
    kept = {word.begin for run in runs for word in run}
    if len(runs) > len(mention.spans):
        return Doubt.SCATTERED
    if not content <= {left for left, right in links if right in kept}:
        return Doubt.UNALIGNED
    spans = tuple(Span(run[0].begin, run[-1].end) for run in runs)
    size = sum(word.is_content for run in runs for word in run)
    if size > 2 * len(content) + 1 or _is_misshapen(text_of(pair.target, spans), text_of(pair.source, mention.spans)):
        return Doubt.MISSHAPEN
    return replace(mention, spans=spans)


def _runs(target: list[Word], reached: set[int]) -> list[list[Word]]:
    """The stretches between the content words that translate something else, or nothing."""

    def interrupts(word: Word) -> bool:
        return word.is_content and word.begin not in reached

    return [list(run) for interrupting, run in groupby(target, interrupts) if not interrupting]


def _trimmed(run: list[Word], reached: set[int], opens_with_grammar: bool) -> list[Word]:
    content = [at for at, word in enumerate(run) if word.is_content]
    if not content:
        return []
    first = content[0]
    while opens_with_grammar and first and run[first - 1].begin in reached:
        first -= 1
    return run[first : content[-1] + 1]


def _is_misshapen(text: str, english: str) -> bool:
    """Whether it takes in punctuation that the English has not, or half of a bracket."""
    return text.count("(") != text.count(")") or any(mark in text and mark not in english for mark in ",;:(\n")


def _collisions(mentions: Sequence[GoldMention], results: Sequence[GoldMention | Doubt]) -> list[tuple[int, int]]:
    """Mentions that are apart in English and overlap in the translation."""
    arrived = [(at, result) for at, result in enumerate(results) if not isinstance(result, Doubt)]
    return [
        (one, other)
        for (one, first), (other, second) in combinations(arrived, 2)
        if _overlap(first, second) and not _overlap(mentions[one], mentions[other])
    ]


def _overlap(one: GoldMention, other: GoldMention) -> bool:
    return any(a.begin < b.end and b.begin < a.end for a in one.spans for b in other.spans)


def _with_accent(mention: GoldMention, text: str, vowels: str) -> GoldMention:
    """An apostrophe after one of these vowels is a typed accent, unless it closes a quotation."""
    *earlier, (begin, end) = mention.spans
    quoted = text[:begin].endswith((" '", " ‘")) or text[:begin] in ("'", "‘")
    if text[end - 1].lower() in vowels and text[end : end + 1] in ("'", "’") and not quoted:
        return replace(mention, spans=(*earlier, Span(begin, end + 1)))
    return mention
