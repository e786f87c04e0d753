"""Reading a language's assertion cues and section headings, and a site's additions to them."""

import math
import re
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Any

import yaml

from weakner.errors import WeaknerError
from weakner.mention import ASSERTIONS
from weakner.text.language import read_language_data

REACHES = ("prefix", "just_before", "before", "clause_before", "just_after", "after", "clause_after", "answers")
LIMITS = ("until", "pauses", "contrasts", "not_after", "needs_or")
GRAMMAR = ("ends", "verbs", "links", "disjunctions", "subheadings")
MOST_VARIANTS = 2000

Cues = dict[str, Any]
"""The lists of assertion.yaml and sections.yaml under the same keys, with every phrase spelt out."""


def read_cues(language: str, site_files: Sequence[str] = ()) -> Cues:
    """The language's cues and headings, followed by those of each site file. Fit for JSON."""
    cues: Cues = {}
    for name in ("assertion.yaml", "sections.yaml"):
        _extend(cues, read_language_data(language, name), f"{language}/{name}")
    for file in site_files:
        _extend(cues, _read_site_file(Path(file).expanduser()), str(file))
    for attribute in ASSERTIONS:
        for section in cues.get(attribute, {}).get("sections", ()):
            if section not in cues.get("sections", {}):
                raise WeaknerError(f"--cues: `{attribute}: sections` names '{section}', which has no headings.")
    return cues


class _Loader(yaml.BaseLoader):
    """Keeps `no` a word, and refuses a repeated key, of which YAML would silently keep the last."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping, seen = super().construct_mapping(node, deep), set()
        for key, _ in node.value:
            if key.value in seen:
                raise yaml.MarkedYAMLError(problem=f"'{key.value}' stands twice", problem_mark=key.start_mark)
            seen.add(key.value)
        return mapping


def _read_site_file(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            content = yaml.load(file, _Loader)
    except OSError as error:
        raise WeaknerError(f"Cannot read the cue file {path}: {error.strerror}.") from None
    except yaml.YAMLError as error:
        raise WeaknerError(f"The cue file {path} is not valid YAML in UTF-8: {error}") from None
    if not content:
        raise WeaknerError(f"The cue file {path} is empty.")
    return content


def _extend(cues: Cues, content: Any, where: str) -> None:
    for key, value in _mapping(content, where, (*ASSERTIONS, *GRAMMAR, "pseudo", "sections")).items():
        place = f"{where}: {key}"
        if key not in (*ASSERTIONS, "sections"):
            cues.setdefault(key, []).extend(_phrases(value, place))
            continue
        known = None if key == "sections" else (*REACHES, *LIMITS, "sections")
        for name, phrases in _mapping(value, place, known).items():
            if not re.fullmatch(r"[a-z][a-z0-9_]*", name):
                raise WeaknerError(f"{place}: write the name '{name}' in snake_case, like family_history.")
            cues.setdefault(key, {}).setdefault(name, []).extend(_phrases(phrases, f"{place}: {name}"))


def _mapping(value: Any, where: str, known: Sequence[str] | None) -> dict[str, Any]:
    expected = f" The keys are: {', '.join(known)}." if known else ""
    if not isinstance(value, dict):
        raise WeaknerError(f"{where} must hold `key: value` lines.{expected}")
    if known and (unknown := [key for key in value if key not in known]):
        raise WeaknerError(f"{where} has the unknown key '{unknown[0]}'.{expected}")
    return value


def _phrases(patterns: Any, where: str) -> list[str]:
    if not isinstance(patterns, list) or not all(isinstance(pattern, str) for pattern in patterns):
        raise WeaknerError(f"{where} must be a list of phrases, such as [one phrase, another], without colons.")
    return [phrase for pattern in patterns for phrase in _spelt_out(pattern, where)]


def _spelt_out(pattern: str, where: str) -> list[str]:
    """`not yet| seen|found` stands for four phrases."""
    choices = [word.split("|") for word in pattern.split()]
    if math.prod(map(len, choices)) > MOST_VARIANTS:
        raise WeaknerError(f"{where}: '{pattern}' stands for more than {MOST_VARIANTS} phrases.")
    phrases = [" ".join(filter(None, words)) for words in product(*choices)]
    if pattern.endswith(":"):
        raise WeaknerError(f"{where}: write '{pattern}' without its colon.")
    if not all(phrases):
        raise WeaknerError(f"{where} has an empty phrase: '{pattern}'.")
    return phrases
