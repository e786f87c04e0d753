"""The benchmark's tasks, and their models, trained as `weakner train` would but in one process."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path

import pyarrow as pa
import pyarrow.json

import weakner
from weakner.config.training import LexiconSettings, ModelSettings
from weakner.evaluation.scoring import Scores, score
from weakner.formats.document import Document
from weakner.formats.gold import read_gold
from weakner.mention import Mention
from weakner.store import MANIFEST, Folder, open_folder
from weakner.tagging.tagger import Tagger
from weakner.terminology.compiling import compile_lexicon
from weakner.terminology.lexicon import Lexicon
from weakner.training.fitting import fit_model
from weakner.training.labels import Labels
from weakner.training.local import label_locally


@dataclass(frozen=True)
class Recipe:
    raw: str
    corpora: tuple[str, ...]
    """The gold to score on."""
    settings: ModelSettings
    terminology: tuple[str, ...] = ()
    """By default the data folder's."""
    share: float = 1.0
    """Of the raw notes."""

    @property
    def language(self) -> str:
        return self.raw.partition("-")[0]

    def using(self, **options: object) -> "Recipe":
        return replace(self, settings=self.settings.model_copy(update=options))


LITERATURE = Recipe(
    "en-literature", ("bc5cdr", "ncbi-disease"), ModelSettings(classes=("disorder", "chemical"), link_to="MESH")
)
CLINICAL = Recipe("en-clinical", ("e3c-en", "maccrobat", "tac-adr"), ModelSettings(classes=("disorder",)))
I2B2 = Recipe("en-clinical", ("mtsamples",), ModelSettings(classes=("problem", "test", "treatment"), span="phrase"))
ITALIAN = Recipe("it-clinical", ("e3c-it", "cardio-it"), ModelSettings(classes=("disorder", "chemical")))


@dataclass(frozen=True)
class Bench:
    data: Path
    work: Path
    """Lexicons and models are kept here, and used again for as long as weakner's code is the same."""

    def gold(self, corpus: str) -> list[Document]:
        return read_gold([str(self.data / "gold" / corpus / "dev.jsonl.gz")])

    def notes(self, raw: str, share: float = 1.0) -> pa.Table:
        files = sorted((self.data / "raw" / raw).glob("*.jsonl.gz"))
        notes = pa.concat_tables(pyarrow.json.read_json(file) for file in files)
        return notes.filter([is_drawn(note_id, share) for note_id in notes["note_id"].to_pylist()])

    def terminology(self, recipe: Recipe) -> LexiconSettings:
        sources = recipe.terminology or (str(self.data / "terminology" / recipe.language),)
        return LexiconSettings(terminology=sources, language=recipe.language)

    def model(self, recipe: Recipe) -> Folder:
        path = self._place("model", replace(recipe, corpora=()))
        if (path / MANIFEST).exists():
            return open_folder(path, "model")
        terminology = self.terminology(recipe)
        labels = _labels(self, terminology, recipe.raw, recipe.share)
        return fit_model(self.lexicon(terminology), labels, recipe.settings, path)

    def lexicon(self, settings: LexiconSettings) -> Lexicon:
        path = self._place("lexicon", settings)
        return Lexicon(open_folder(path, "lexicon")) if (path / MANIFEST).exists() else compile_lexicon(settings, path)

    def tagged(
        self, recipe: Recipe, model: Folder | None = None
    ) -> Iterator[tuple[list[Document], list[list[Mention]]]]:
        """Each corpus with its mentions, from the recipe's model or from `model` in its place."""
        tagger = Tagger(model or self.model(recipe))
        for gold in map(self.gold, recipe.corpora):
            yield gold, tagger.tag_many([document.text for document in gold])

    def scores(self, recipe: Recipe, model: Folder | None = None) -> list[Scores]:
        return [score(gold, mentions, recipe.settings.classes) for gold, mentions in self.tagged(recipe, model)]

    def _place(self, kind: str, made_from: object) -> Path:
        return self.work / f"{kind}-{hashlib.sha256(f'{_code()}{self.data}{made_from}'.encode()).hexdigest()[:16]}"


@lru_cache(maxsize=3)
def _labels(bench: Bench, terminology: LexiconSettings, raw: str, share: float) -> Labels:
    return label_locally(bench.notes(raw, share), bench.lexicon(terminology))


@cache
def _code() -> str:
    files = sorted(Path(weakner.__file__).parent.rglob("*.*"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files if "__pycache__" not in file.parts)).hexdigest()


def is_drawn(name: str, share: float) -> bool:
    """A choice by hash, so that a smaller share lies within a larger one."""
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:4]) < share * 2**32


def percent(*fractions: float) -> str:
    return " / ".join(f"{100 * fraction:.1f}" for fraction in fractions)


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """In Markdown, each row as soon as it is measured."""
    print(f"\n## {title}\n\n| {' | '.join(header)} |\n|---|{'--:|' * (len(header) - 1)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
