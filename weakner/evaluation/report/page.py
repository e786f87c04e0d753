"""Filling the report's template, and saving the page."""

import uuid
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from weakner.display import to_html
from weakner.errors import WeaknerError
from weakner.evaluation.scoring import MEASURES, Scores
from weakner.mention import Mention

OPENING = '<!DOCTYPE html>\n<html lang="en" data-weakner="report">\n'
"""By which an earlier report is known."""
MOST_QUOTED = 15
"""Errors of each kind."""


class SampleNote(NamedTuple):
    note_id: str
    text: str
    mentions: Sequence[Mention]


@dataclass(frozen=True)
class Report:
    name: str
    manifest: Mapping[str, Any]
    totals: Mapping[str, int] = field(default_factory=dict)
    """Of the training notes."""
    scores: Scores | None = None
    notes: Sequence[SampleNote] | None = None
    """None unless notes were asked for. Then the page quotes no text, not even the gold's."""


def render(report: Report) -> str:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"number": "{:,.0f}".format, "percent": lambda fraction: f"{100 * fraction:.1f}"}
    quotes = _commonest_mistakes(report.scores) if report.scores and report.notes is not None else {}
    template = environment.get_template("report.html")
    return OPENING + template.render(**vars(report), quotes=quotes, measures=MEASURES, highlighted=to_html)


def check_writable(path: Path) -> None:
    """Refuse a place that holds anything but an earlier report."""
    if not path.exists():
        return
    if path.is_file():
        with path.open("rb") as stream:
            if stream.read(len(OPENING)) in (OPENING.encode(), b""):
                return
    raise WeaknerError(f"{path} exists and is not a weakner report, so it is left alone. Choose another --out.")


def save(report: Report, path: Path) -> None:
    """An earlier report is replaced in one rename."""
    check_writable(path)
    page = render(report).encode(errors="replace")
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{uuid.uuid4().hex}.partial")
    try:
        partial.write_bytes(page)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _commonest_mistakes(scores: Scores) -> dict[str, list[tuple[tuple[str, str, str], int]]]:
    """By kind: the class, the gold's text and the tagged text, with their count."""
    counts: dict[str, Counter[tuple[str, str, str]]] = {kind: Counter() for kind in scores.mistakes_by_kind()}
    for mistake in scores.mistakes:
        tagged = mistake.predicted.text if mistake.predicted else ""
        counts[mistake.kind][mistake.label or "", mistake.gold_text or "", tagged] += 1
    return {kind: count.most_common(MOST_QUOTED) for kind, count in counts.items()}
