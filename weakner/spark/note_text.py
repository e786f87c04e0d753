"""Turns the bytes of note files into text. What does not decode is marked, and never replaced."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from typing import Any

from weakner.formats.files import HEAD, has_wide_characters, wrong_encoding

UNDECODABLE = b"\xff"
"""Put ahead of a note's bytes when they do not decode. No UTF-8 starts so, which gives the note the status `failed`."""

_MARK_BYTES = "weakner.mark"
_MARKED = re.compile("[\ud800-\udfff]")


def _mark_bytes(error: Any) -> tuple[str, int]:
    """Like `surrogateescape`, which gives up on UTF-16."""
    return "".join(chr(0xDC00 + byte) for byte in error.object[error.start : error.end]), error.end


def decode_lines(raw_lines: Iterable[bytes], encoding: str, source: str) -> Iterator[str]:
    """Lines of text, with their endings, from bytes that were cut at each 0x0A. A bad byte is a lone surrogate."""
    codecs.register_error(_MARK_BYTES, _mark_bytes)
    decoder = codecs.getincrementaldecoder(encoding)(_MARK_BYTES)
    head = rest = ""
    for raw in raw_lines:
        try:
            text = decoder.decode(raw + b"\n")
        except UnicodeError:  # utf-16 insists on a byte-order mark
            raise wrong_encoding(source, encoding, "--encoding") from None
        if len(head) < HEAD:
            text = text if head else text.removeprefix("\ufeff")
            head += text[:HEAD]
            if has_wide_characters(head[:HEAD]):
                raise wrong_encoding(source, encoding, "--encoding")
        lines = io.StringIO(rest + text, newline="").readlines()
        rest = lines.pop() if lines and not lines[-1].endswith("\n") else ""
        yield from lines
    if rest:
        yield rest


def has_bad_bytes(value: object) -> bool:
    """Whether a value holds a byte that did not decode, or half a surrogate pair, which JSON can spell."""
    return isinstance(value, str) and not value.isascii() and bool(_MARKED.search(value))


def as_utf8(text: str) -> bytes:
    """A note's text for Spark."""
    try:
        return (UNDECODABLE if has_wide_characters(text) else b"") + text.encode()
    except UnicodeError:
        return UNDECODABLE + text.encode(errors="surrogatepass")
