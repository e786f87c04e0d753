"""Synthetic notes for the demo and tests. They describe nobody, and no accuracy figure comes from them.

A language's folder holds `cases.yaml`, where each case lists the symptoms, tests and drugs that go with one
diagnosis, and `phrases.yaml`, where each name has alternative wordings that refer to other names as `{name}`.
`{Name}` starts with a capital.
"""

import datetime
import random
import re
from pathlib import Path

import pyarrow as pa
import yaml

from weakner.errors import WeaknerError

_FOLDER = Path(__file__).parent
_FIRST_DAY = datetime.date(2022, 1, 10)
_NOTES_PER_PERSON = 2

Phrases = dict[str, list[str]]


def synthetic_notes(count: int = 300, language: str = "en", seed: int = 0) -> pa.Table:
    """Columns `note_id`, `person_id`, `note_date` and `text`. A smaller count gives the first notes of a larger."""
    if not (_FOLDER / language / "cases.yaml").is_file():
        raise WeaknerError(f"There are no synthetic notes in the language '{language}'.")
    phrases, cases = (
        yaml.safe_load((_FOLDER / language / name).read_bytes()) for name in ("phrases.yaml", "cases.yaml")
    )
    ids, people, dates, texts = [], [], [], []
    for number in range(count):
        person, chance = number // _NOTES_PER_PERSON, random.Random(f"{seed} note {number}")
        date = _FIRST_DAY + datetime.timedelta(days=chance.randrange(700))
        known = phrases | cases[person % len(cases)] | _person(phrases, seed, person) | _dates(phrases, date, chance)
        ids.append(f"synthetic-{number + 1:04}")
        people.append(person + 1)
        dates.append(date)
        texts.append(_Writer(known, chance).write("{note}"))
    schema = pa.schema({"note_id": pa.string(), "person_id": pa.int64(), "note_date": pa.date32(), "text": pa.string()})
    return pa.table([ids, people, dates, texts], schema=schema)


class _Writer:
    """Deals each name's wordings like cards, so that a note does not report a symptom and then deny it."""

    def __init__(self, phrases: Phrases, chance: random.Random) -> None:
        self._phrases, self._chance = phrases, chance
        self._undealt: Phrases = {}

    def write(self, template: str) -> str:
        return re.sub(r"\{(\w+)\}", lambda match: self._wording(match[1]), template)

    def _wording(self, reference: str) -> str:
        name = reference.lower()
        if not self._undealt.get(name):
            self._undealt[name] = self._chance.sample(self._phrases[name], len(self._phrases[name]))
        text = self.write(str(self._undealt[name].pop()))
        return text[:1].upper() + text[1:] if reference[0].isupper() else text


def _person(phrases: Phrases, seed: int, person: int) -> Phrases:
    chance = random.Random(f"{seed} person {person}")
    noun, pronoun = chance.choice(phrases["genders"]).split()
    return {"age": [str(chance.randrange(24, 89))], "person": [noun], "they": [pronoun]}


def _dates(phrases: Phrases, date: datetime.date, chance: random.Random) -> Phrases:
    earlier = date - datetime.timedelta(days=chance.randrange(2, 9))
    return {
        "today": [date.strftime(pattern) for pattern in phrases["date_patterns"]],
        "earlier": [earlier.strftime(pattern) for pattern in phrases["date_patterns"]],
        "year": [str(date.year - years) for years in range(1, 15)],
    }
