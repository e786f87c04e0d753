"""The facts with which the training commands end."""

from weakner.store import Folder
from weakner.terminology.lexicon import Lexicon
from weakner.text.language import get_language

MOST_SOURCES_SHOWN = 8


def lexicon_facts(lexicon: Lexicon) -> dict[str, object]:
    more = len(lexicon.sources) - MOST_SOURCES_SHOWN
    sources = ", ".join(lexicon.sources[:MOST_SOURCES_SHOWN]) + (f" and {more} more" if more > 0 else "")
    facts: dict[str, object] = {"terms": f"{len(lexicon):,} from {sources}"}
    if skipped := lexicon.folder.manifest["skipped"]:
        facts["skipped"] = "; ".join(f"{count:,} {reason}" for reason, count in skipped.items())
    return facts


def model_facts(model: Folder) -> dict[str, object]:
    manifest = model.manifest
    facts: dict[str, object] = {
        "method": f"{manifest['method']}, {manifest['span']} spans, {manifest['engine']} engine"
    }
    for name, counts in manifest["coverage"].items():
        rounds = len(manifest.get("rounds", {}).get(name, ()))
        facts[name] = f"{counts['terms']:,} terms, {counts['seen']:,} of them in the notes" + (
            f"; {rounds} self-training round{'s' * (rounds > 1)}" if rounds else ""
        )
    if sequence := manifest.get("sequence"):
        voting = f" and subspace, by {sequence['vote']}" if len(sequence["taggers"]) > 1 else ""
        learnt = ", ".join(manifest["classes"][label] for label in sequence["labels"])
        documents = sequence["gold_documents"]
        source = f"{documents:,} gold document{'s' * (documents > 1)}" if documents else "automatic labels"
        facts["tagger"] = f"{', '.join(sequence['taggers'])}{voting}; {learnt} learnt from {source}"
    has_tags = "pos.weights" in model.arrays or manifest["engine"] == "sparknlp"
    lacks = {
        "parts of speech (see `weakner fit-pos`)": not has_tags,
        "assertion and sections, whose fields are null (see --cues)": not manifest["cues"],
        "word lists and inflection rules, so words match by stem": not get_language(manifest["language"]).data,
    }
    if manifest["method"] != "dictionary" and any(lacks.values()):
        facts[f"language {manifest['language']} lacks"] = "; ".join(name for name, lacking in lacks.items() if lacking)
    return facts
