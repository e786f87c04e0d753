"""A text with its mentions, for a terminal or as HTML."""

import html
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rich.cells import cell_len
from rich.console import Group
from rich.table import Column, Table
from rich.text import Text

from weakner.mention import ASSERTIONS, Mention

COLOURS = {
    "red": "#ffd3d0",
    "blue": "#cfe3ff",
    "green": "#cdeed3",
    "yellow": "#ffeeb5",
    "magenta": "#efd5f7",
    "cyan": "#c8eff0",
}
"""A terminal's colours, and the tints that stand for them in HTML."""
USUAL_COLOURS = {
    "disorder": "red",
    "problem": "red",
    "chemical": "blue",
    "treatment": "blue",
    "test": "green",
    "time": "yellow",
    "procedure": "magenta",
    "anatomy": "cyan",
}
# Control characters, the marks that reorder text, and lone surrogates.
UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def to_terminal(text: str, mentions: Sequence[Mention], width: int = 120) -> Group:
    """For a `rich` console of this width: the text with its mentions in brackets and colour, then a table of them."""
    marked = Text()
    for piece, covering, opening, closing in _pieces(text, mentions):
        style = _terminal_style(covering[-1]) if covering else ""
        marked.append("[" * len(opening) + piece + "]" * len(closing), style)
    if not mentions:
        return Group(marked, Text("\nNo mentions.", "dim"))
    return Group(marked, Text(), _terminal_table(mentions, width))


def to_html(text: str, mentions: Sequence[Mention], table: bool = True) -> str:
    """A `<div>` that needs no style sheet or script: the highlighted text and, if wanted, the table."""
    parts = []
    for piece, covering, _, closing in _pieces(text, mentions):
        parts.append(_html_mark(piece, covering) if covering else html.escape(piece))
        parts += [_html_badge(mention) for mention in closing]
    body = f'<div style="white-space:pre-wrap;line-height:1.9">{"".join(parts)}</div>'
    details = _html_table(mentions) if table and mentions else ""
    return f'<div class="weakner" style="font-family:system-ui,sans-serif">{body}{details}</div>'


def to_html_page(text: str, mentions: Sequence[Mention]) -> str:
    """A whole document, to be saved as UTF-8."""
    head = '<head><meta charset="utf-8"><title>weakner</title></head>'
    body = f'<body style="max-width:64em;margin:2em auto;padding:0 1em">{to_html(text, mentions)}</body>'
    return f"<!DOCTYPE html>\n<html>{head}{body}</html>\n"


def _pieces(
    text: str, mentions: Sequence[Mention]
) -> Iterator[tuple[str, list[Mention], list[Mention], list[Mention]]]:
    """The text cut at every fragment's edge, with the mentions that cover, open and close each piece, outer first."""
    starting = defaultdict(list)
    for mention in mentions:
        for begin, end in mention.spans:
            starting[begin].append((end, mention))
    edges = {0, len(text), *(edge for mention in mentions for span in mention.spans for edge in span)}
    covering: list[tuple[int, Mention]] = []
    for begin, end in pairwise(sorted(edges)):
        opening = sorted((entry for entry in starting[begin] if entry[0] > begin), key=lambda entry: -entry[0])
        covering = [entry for entry in covering if entry[0] > begin] + opening
        yield (
            _printable(text[begin:end]),
            [mention for _, mention in covering],
            [mention for _, mention in opening],
            [mention for stop, mention in reversed(covering) if stop == end],
        )


def _printable(text: str) -> str:
    return UNPRINTABLE.sub("\ufffd", re.sub(r"\r\n?|[\v\f\x85]", "\n", text))


def _assertion(mention: Mention) -> str:
    return ", ".join(name for name in ASSERTIONS if getattr(mention, name))


def _facts(mention: Mention) -> dict[str, str]:
    facts = {
        "mention": mention.text,
        "label": mention.label,
        "concept": f"{mention.concept_id or ''} {mention.concept_name or ''}",
        "assertion": _assertion(mention),
        "section": mention.section,
        "time": f"{mention.time_type or ''} {mention.time_value or ''}",
        "evidence": mention.evidence,
    }
    return {name: " ".join(_printable(fact or "").split()) for name, fact in facts.items()}


def _columns(mentions: Sequence[Mention]) -> dict[str, list[str]]:
    """The table, without the columns that no mention fills."""
    rows = [_facts(mention) for mention in mentions]
    return {
        name: [row[name] for row in rows] for name in rows[0] if name == "mention" or any(row[name] for row in rows)
    }


def _colour(mention: Mention) -> str:
    label = mention.label or ""
    return USUAL_COLOURS.get(label) or list(COLOURS)[zlib.crc32(ascii(label).encode()) % len(COLOURS)]


def _terminal_style(mention: Mention) -> str:
    return f"bold {_colour(mention)}" + " strike" * bool(mention.negated) + " italic" * bool(mention.uncertain)


def _terminal_table(mentions: Sequence[Mention], width: int) -> Table:
    """A column for each fact; or, where those would not fit, one for them all."""
    columns = _columns(mentions)
    if sum(max(map(cell_len, [name, *cells])) + 2 for name, cells in columns.items()) - 2 > width:
        details = [" | ".join(filter(None, facts)) for _, *facts in zip(*columns.values(), strict=True)]
        columns = {"mention": columns["mention"], "details": details}
    table = Table(*(Column(name, overflow="fold") for name in columns), box=None, pad_edge=False)
    for row, (words, *cells) in enumerate(zip(*columns.values(), strict=True)):
        table.add_row(Text(words, _colour(mentions[row])), *map(Text, cells))
    return table


def _html_mark(piece: str, covering: list[Mention]) -> str:
    inner = covering[-1]
    style = f"background:{COLOURS[_colour(inner)]};color:#111;border-radius:3px;padding:1px 0"
    style += ";text-decoration:line-through" * bool(inner.negated) + ";font-style:italic" * bool(inner.uncertain)
    style += ";border-bottom:2px solid #555" * (len(covering) > 1)
    title = "\n".join(" | ".join(filter(None, _facts(mention).values())) for mention in covering)
    return f'<mark style="{style}" title="{html.escape(title)}">{html.escape(piece)}</mark>'


def _html_badge(mention: Mention) -> str:
    """What follows each fragment. Those of a discontinuous mention name the whole."""
    facts = _facts(mention)
    whole = f"of {facts['mention']}" if len(mention.spans) > 1 else ""
    words = html.escape(" · ".join(filter(None, (whole, facts["label"], facts["assertion"]))))
    return f'<sub style="font-size:.65em;opacity:.75;margin:0 .3em;user-select:none">{words}</sub>'


def _html_table(mentions: Sequence[Mention]) -> str:
    def row(tag: str, cells: Sequence[str]) -> str:
        style = "text-align:left;padding:.2em 1em .2em 0;border-bottom:1px solid #8884"
        return "<tr>" + "".join(f'<{tag} style="{style}">{html.escape(cell)}</{tag}>' for cell in cells) + "</tr>"

    columns = _columns(mentions)
    rows = row("th", list(columns)) + "".join(row("td", cells) for cells in zip(*columns.values(), strict=True))
    return f'<table style="border-collapse:collapse;margin-top:1em;font-size:.9em">{rows}</table>'
