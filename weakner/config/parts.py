"""The parts of a method that `--without` can leave out."""

from typing import Literal

Part = Literal[
    "notes",  # everything that is learnt from them
    "contexts",
    "inside",
    "agreement",
    "self-training",
    "class-names",
    "new-words",
    "word-forms",
    "rewordings",
    "gaps",  # a part of rewordings
    "boundaries",
    "compounds",
    "coordination",
    "abbreviations",
    "group-headings",
]
