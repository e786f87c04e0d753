"""Tag one text and show its mentions."""

import datetime
import sys
from pathlib import Path

from pydantic import field_validator

import weakner
from weakner.config.base import Settings
from weakner.errors import WeaknerError

POSITIONAL = "text"


class Options(Settings):
    model: Path
    """The model folder."""
    text: str | None = None
    """The text to tag. Without it, standard input is read, as UTF-8."""
    date: datetime.date | None = None
    """The note's date, as YYYY-MM-DD, against which times such as "3 days ago" are resolved."""
    html: Path | None = None
    """Also write the result to this HTML file."""

    @field_validator("date", mode="before")
    @classmethod
    def _iso_date(cls, value: object) -> datetime.date | None:
        """Pydantic alone would take a number for seconds since 1970."""
        try:
            return None if value is None else datetime.date.fromisoformat(str(value))
        except ValueError:
            raise ValueError("write the date as YYYY-MM-DD.") from None


def run(options: Options) -> None:
    from weakner.any_engine import tag_texts
    from weakner.console import out
    from weakner.display import to_html_page, to_terminal

    text = _piped_text() if options.text is None else options.text
    [mentions] = tag_texts(weakner.load(options.model), [text], [options.date])
    out.print(to_terminal(text, mentions, out.width), soft_wrap=False)
    if options.html:
        options.html.write_text(to_html_page(text, mentions), encoding="utf-8")


def _piped_text() -> str:
    try:
        text = "" if sys.stdin.isatty() else sys.stdin.buffer.read().decode("utf-8-sig")
    except UnicodeError:
        raise WeaknerError("Standard input is not valid UTF-8 text.") from None
    if not text:
        raise WeaknerError('Give the text to tag, as in: weakner show --model DIR "No chest pain."')
    return text
