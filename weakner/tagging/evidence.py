"""Why a span was tagged."""

from enum import IntEnum


class Evidence(IntEnum):
    """A mention's `evidence` is the name in lower case. docs/tagging.md explains each."""

    TERMINOLOGY = 0
    SITE_TERM = 1
    CONTEXT = 2
    BOUNDARY = 3
    SIGNATURE = 4
    LEARNT_TERM = 5
    WORD_FORM = 6
    VARIANT = 7
    SPELLING = 8
    HEAD_WORD = 9
    COORDINATION = 10
    ABBREVIATION = 11
    SEQUENCE_TAGGER = 12
    TIME_PATTERN = 13
