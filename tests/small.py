"""Small models, and sentences marked inline: `{gout|D1}` is a mention of concept D1, and `{gout}` one of none."""

import re

import pyarrow as pa

import weakner
from weakner.config.training import LexiconSettings, ModelSettings
from weakner.training.local import train_locally

MARKED = re.compile(r"\{([^{}|]+)(?:\|[^{}]+)?\}")


def write_terms(path, rows):
    """Rows of (term, class) make a site's list, and rows of (id, term, semantic type) a five-column table."""
    if len(rows[0]) == 2:
        lines = [("term", "class"), *rows]
    else:
        firsts = {row[0]: row for row in reversed(rows)}
        lines = [("concept_id", "term", "semantic_type", "preferred", "source")]
        lines += [(*row, str(int(firsts[row[0]] is row)), "list") for row in rows]
    path.write_text("".join("\t".join(line) + "\n" for line in lines), encoding="utf-8")
    return str(path)


def train(folder, terms, notes, language="en", site_terms=None, **settings):
    """A tagger from `terms`, which are rows or a terminology's name, and `notes`, which are texts or a table."""
    folder.mkdir(exist_ok=True)
    lexicon = LexiconSettings(
        terminology=terms if isinstance(terms, str) else write_terms(folder / "terms.tsv", terms),
        site_terms=write_terms(folder / "site.tsv", site_terms) if site_terms else (),
        language=language,
    )
    table = notes if isinstance(notes, pa.Table) else pa.table({"text": pa.array(notes, pa.string())})
    return weakner.load(train_locally(table, folder / "model", lexicon, ModelSettings(**settings)).path)


def unmarked(sentence):
    return MARKED.sub(r"\1", sentence)


def remarked(tagger, sentence):
    """The sentence with the tagger's marks in place of its own."""
    text = unmarked(sentence)
    for mention in reversed(tagger.tag(text)):
        concept = f"|{mention.concept_id}" if mention.concept_id else ""
        for begin, end in reversed(mention.spans):
            text = f"{text[:begin]}{{{text[begin:end]}{concept}}}{text[end:]}"
    return text
