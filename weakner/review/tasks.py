"""Dealing sentences into small brat tasks, with a folder for each person."""

import math
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from weakner.errors import WeaknerError
from weakner.formats import brat
from weakner.formats.document import Document, GoldMention, shifted
from weakner.mention import Span
from weakner.text.language import Language

PLAN = "plan.json"
UNCHECKED = "UNCHECKED"
HEADING = f"{UNCHECKED}: delete this mark when you have corrected the sentences below."
"""Without it, a task that nobody opened would look like one with nothing to correct."""
_SEPARATOR = "\n\n"
_SHORT_WORD = re.compile(r"(?<!\S)[^\W\d_]{1,3}(?!\S)")
_COMMONEST_WORDS = 5


@dataclass(frozen=True)
class Task:
    name: str
    people: tuple[str, ...]
    sentences: tuple[Document, ...]
    control: GoldMention | None
    """A suggestion that is wrong on purpose, with offsets into the task. An attentive person deletes it."""

    @property
    def text(self) -> str:
        return _SEPARATOR.join([HEADING, *(sentence.text for sentence in self.sentences)]) + "\n"

    def placed(self) -> Iterator[tuple[int, Document]]:
        """Each sentence with its offset in the task."""
        offset = len(HEADING)
        for sentence in self.sentences:
            offset += len(_SEPARATOR)
            yield offset, sentence
            offset += len(sentence.text)

    def suggestions(self) -> list[GoldMention]:
        return [shifted(mention, offset) for offset, sentence in self.placed() for mention in sentence.mentions]


_PLAN = TypeAdapter(list[Task])


def control_words(language: Language, texts: Iterable[str]) -> frozenset[str]:
    """Words that are surely no mention: function words, or without a list of them the texts' commonest short words."""
    if listed := language.words("function_words"):
        return frozenset(word for word in listed if len(word) > 1)
    counts = Counter(word for text in texts for word in _SHORT_WORD.findall(text) if word == word.lower())
    return frozenset(word for word, _ in counts.most_common(_COMMONEST_WORDS))


def deal(
    sentences: Sequence[Document], people: Sequence[str], size: int, overlap: float, words: frozenset[str]
) -> list[Task]:
    """The first tasks, a share `overlap` of them, go to everybody. The others go to one person each, in turn.

    `words` are the `control_words`.
    """
    groups = [tuple(sentences[start : start + size]) for start in range(0, len(sentences), size)]
    shared = math.ceil(overlap * len(groups))
    tasks = []
    for number, group in enumerate(groups):
        assigned = tuple(people) if number < shared else (people[(number - shared) % len(people)],)
        task = Task(f"task-{number + 1:03}", assigned, group, None)
        tasks.append(replace(task, control=_control(task, words)))
    return tasks


def check_vacant(folder: Path) -> None:
    """Refuse a place that may hold people's work."""
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise WeaknerError(f"{folder} is not an empty folder, and may hold people's corrections. Choose another place.")


def write_tasks(tasks: Sequence[Task], labels: Sequence[str], folder: Path) -> None:
    """Write each person's tasks, then the plan that `read_plan` needs."""
    check_vacant(folder)
    mark = GoldMention((Span(0, len(UNCHECKED)),), UNCHECKED)
    for task in tasks:
        mentions = sorted([mark, *task.suggestions(), *filter(None, [task.control])], key=lambda m: m.spans)
        for person in task.people:
            (folder / person).mkdir(parents=True, exist_ok=True)
            brat.write_configuration([*labels, UNCHECKED], folder / person)
            brat.write(Document(task.name, task.text, tuple(mentions)), folder / person)
    (folder / PLAN).write_bytes(_PLAN.dump_json(list(tasks), exclude_defaults=True))


def read_plan(folder: Path) -> list[Task]:
    """The tasks as they were handed out."""
    try:
        return _PLAN.validate_json((folder / PLAN).read_bytes())
    except (OSError, ValidationError):
        raise WeaknerError(f"{folder} has no readable {PLAN}. Name the folder that review-export wrote.") from None


def _control(task: Task, words: frozenset[str]) -> GoldMention | None:
    """One of the words marked as a mention, far enough from real ones not to be taken for their boundary."""
    suggestions = task.suggestions()
    places = [
        Span(*word.span())
        for word in _SHORT_WORD.finditer(task.text, len(HEADING))
        if word[0] in words
        and all(word.end() + 1 < m.spans[0].begin or m.spans[-1].end + 1 < word.start() for m in suggestions)
    ]
    chance = random.Random(task.text)
    return GoldMention((chance.choice(places),), chance.choice(suggestions).label) if places and suggestions else None
