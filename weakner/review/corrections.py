"""Reading back what each person made of their tasks."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from weakner.errors import WeaknerError
from weakner.formats import brat
from weakner.formats.document import Document, GoldMention, shifted
from weakner.formats.standoff import Texts
from weakner.review.tasks import HEADING, UNCHECKED, Task

Answers = dict[str, tuple[GoldMention, ...]]
"""One sentence's mentions, by person."""


@dataclass
class Corrections:
    answers: dict[Document, Answers] = field(default_factory=lambda: defaultdict(dict))
    """By sentence, as it was suggested."""
    assigned: Counter[str] = field(default_factory=Counter)
    """Like the counts below, by person."""
    finished: Counter[str] = field(default_factory=Counter)
    controls: Counter[str] = field(default_factory=Counter)
    controls_caught: Counter[str] = field(default_factory=Counter)


def read_corrections(tasks: Sequence[Task], folder: Path, accept_unchecked: bool = False) -> Corrections:
    """The answers in finished tasks. A task is unfinished while its file is missing or still has its mark."""
    corrections = Corrections()
    # brat has no spaces in its labels.
    labels = {"_".join(one.label.split()): one.label for task in tasks for one in task.suggestions()}
    for task in tasks:
        for person in task.people:
            corrections.assigned[person] += 1
            path = folder / person / f"{task.name}.ann"
            if not path.is_file():
                continue
            mentions = _mentions(task, path, labels)
            if accept_unchecked or all(mention.label != UNCHECKED.lower() for mention in mentions):
                _record(corrections, task, person, [m for m in mentions if m.spans[0].begin >= len(HEADING)], path)
    return corrections


def _mentions(task: Task, path: Path, labels: dict[str, str]) -> list[GoldMention]:
    (document,) = brat.read(path, Texts([], "utf-8"))
    # With no mention to go by, the reader cannot tell that the line ends were converted.
    text = document.text if document.mentions else document.text.replace("\r\n", "\n")
    if text.rstrip() != task.text.rstrip():
        raise WeaknerError(f"{path.with_suffix('.txt')} is not the text that was handed out. Put that one back.")
    return [replace(one, label=labels.get(one.label.lower(), one.label.lower())) for one in document.mentions]


def _record(corrections: Corrections, task: Task, person: str, mentions: list[GoldMention], path: Path) -> None:
    corrections.finished[person] += 1
    if task.control:
        kept = [mention for mention in mentions if mention.spans != task.control.spans]
        corrections.controls[person] += 1
        corrections.controls_caught[person] += len(kept) == len(mentions)
        mentions = kept
    placed = 0
    for offset, sentence in task.placed():
        inside = [m for m in mentions if offset <= m.spans[0].begin and m.spans[-1].end <= offset + len(sentence.text)]
        corrections.answers[sentence][person] = tuple(dict.fromkeys(shifted(mention, -offset) for mention in inside))
        placed += len(inside)
    if placed < len(mentions):
        raise WeaknerError(f"{path} has a mention that runs past the end of its sentence. Shorten it.")
