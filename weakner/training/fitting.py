"""`fit`: from the lexicon and the label tables to a model folder."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from weakner import __version__
from weakner.clinical.cues import read_cues
from weakner.clinical.times import read_time_rules
from weakner.config.training import ModelSettings
from weakner.errors import WeaknerError
from weakner.formats.document import Document
from weakner.store import Folder, nested, part, save_folder
from weakner.terminology.classes import TIME, EntityClass, entity_classes
from weakner.terminology.lexicon import Lexicon, Listing
from weakner.terminology.readers import read_term_list
from weakner.text.trie import build_trie
from weakner.training.default import fit_default
from weakner.training.findings import coverage
from weakner.training.labels import Labels
from weakner.training.paper import fit_paper
from weakner.training.senses import concept_arrays
from weakner.training.signature import fit_signature
from weakner.training.task import Fitted, Task
from weakner.training.tuning import tuned_biases

METHODS: dict[str, Callable[[Task], Fitted]] = {
    "default": fit_default,
    "paper": fit_paper,
    "dictionary": Fitted.with_listed_terms,
    "signature": fit_signature,
}


def check_settings(lexicon: Lexicon, settings: ModelSettings) -> list[EntityClass]:
    """The classes, once everything has been checked that can be without reading a note."""
    classes = entity_classes(settings.classes, lexicon.site_classes)
    for entity_class in classes:
        if not entity_class.types.intersection(lexicon.types):
            types = ", ".join(sorted(lexicon.types)[:12])
            raise WeaknerError(f"The terminology has no term of class {entity_class.name}. Its types include {types}.")
    needs_phrases = settings.method in ("paper", "signature") or settings.span == "phrase"
    if classes and needs_phrases and not lexicon.has_tags:
        option = "--span phrase" if settings.span == "phrase" else f"--method {settings.method}"
        raise WeaknerError(
            f"{option} needs noun phrases, and {lexicon.language!r} has no part-of-speech model. "
            "Make one with `weakner fit-pos`, and give it as --pos-model."
        )
    _rules(lexicon.language, settings)
    return classes


def check_matches(task: Task) -> None:
    if task.classes and not np.any(task.seen_terms >= 0):
        raise WeaknerError("No term matched in the notes. Check --language, --terminology and --text-column.")
    for entity_class, seen in zip(task.classes, task.seen_in.T, strict=True):
        if not seen.any():
            raise WeaknerError(
                f"No term of class {entity_class.name} matched in the notes. Check --language, --terminology and "
                "--text-column."
            )


def fit_model(
    lexicon: Lexicon, labels: Labels, settings: ModelSettings, path: Path, gold: Sequence[Document] = ()
) -> Folder:
    task = Task(lexicon, labels, check_settings(lexicon, settings), settings)
    check_matches(task)
    method = settings.method if task.classes else "dictionary"
    fitted = METHODS[method](task)
    needs_tags = method != "dictionary" or TIME in settings.classes
    arrays = _term_arrays(task, fitted) | fitted.arrays | nested("pos", lexicon.pos_weights if needs_tags else {})
    arrays |= nested("sparknlp", part("sparknlp", lexicon.folder.arrays))
    manifest = {
        "weakner": __version__,
        "language": lexicon.language,
        "engine": lexicon.engine,
        "method": settings.method,
        "detector": method,
        "classes": [entity_class.name for entity_class in task.classes],
        "span": settings.span,
        "link_to": settings.link_to,
        "without": list(settings.without),
        "terminology": {"fingerprint": lexicon.folder.id, "sources": lexicon.sources},
        "coverage": coverage(task),
        **_rules(lexicon.language, settings),
        **fitted.manifest,
    }
    if gold and method == "default":
        manifest["biases"] = tuned_biases(Folder(path, manifest, arrays), gold)
    return save_folder(path, "model", manifest, arrays)


def _rules(language: str, settings: ModelSettings) -> dict[str, Any]:
    """What is written and not learnt."""
    times = read_time_rules(language) if TIME in settings.classes else {}
    if TIME in settings.classes and not times:
        raise WeaknerError(f"--class time needs rules for the language, and there are none for {language!r}.")
    block_lists = [read_term_list(file, settings.terminology_encoding) for file in settings.block_list]
    return {
        "cues": {} if settings.method == "dictionary" else read_cues(language, settings.cues),
        "times": times,
        "blocked": sorted({phrase for phrases in block_lists for phrase in phrases}),
    }


def _term_arrays(task: Task, fitted: Fitted) -> dict[str, np.ndarray]:
    lexicon, labels = task.lexicon, fitted.labels.astype(np.int16)
    from_site = np.zeros(len(labels), bool)
    for label, in_class in reversed(list(enumerate(task.entries_in))):
        own = lexicon.any_entry(in_class & (lexicon.entries["listing"] == Listing.SITE))[fitted.terms]
        labels[own], from_site = label, from_site | own
    arrays = {"terms.trie": build_trie(*lexicon.keys_of(fitted.terms), np.arange(len(labels))), "terms.labels": labels}
    if from_site.any():
        arrays["site.trie"] = build_trie(*lexicon.keys_of(fitted.terms[from_site]), np.flatnonzero(from_site))
    return arrays | concept_arrays(task, fitted.terms)
