"""Mentions as the chunk annotations that Spark NLP's annotators read."""

import re

from pyspark.sql import Column
from pyspark.sql import functions as F

from weakner.mention import MENTION
from weakner.spark.nlp.columns import TWO_UNITS, annotation

DETAILS = [field.name for field in MENTION if field.name not in ("begin", "end", "spans", "label", "score")]


def wide_characters(text: Column) -> Column:
    """The code points at which the text has a character that UTF-16 counts twice."""

    def positions(note: str | None) -> list[int]:
        return [found.start() for found in re.finditer("[\U00010000-\U0010ffff]", note or "")]

    return F.udf(positions, "array<int>", useArrow=False)(F.when(text.rlike(TWO_UNITS), text))


def chunks(mentions: Column, text: Column, wide: Column, start: Column, sentence_begins: Column) -> Column:
    """`start` is the text's own offset. A discontinuous mention's chunk runs from its first word to its last."""

    def units(offset: Column) -> Column:
        return start + offset + F.size(F.filter(wide, lambda position: position < offset))

    def chunk(mention: Column, number: Column) -> Column:
        begin, end = units(mention.begin), units(mention.end) - 1
        covered = F.when(F.size(mention.spans) == 1, mention.text)
        covered = covered.otherwise(text.substr(mention.begin + 1, mention.end - mention.begin))
        sentence = F.greatest(F.size(F.filter(sentence_begins, lambda at: at <= begin)) - 1, F.lit(0))
        facts = {"sentence": sentence, "chunk": number, "entity": mention.label, "confidence": mention.score}
        facts |= {name: mention[name] for name in DETAILS}
        pairs = F.create_map(*(part for name, fact in facts.items() for part in (F.lit(name), fact.cast("string"))))
        return annotation("chunk", begin, end, covered, F.map_filter(pairs, lambda _, fact: fact.isNotNull()))

    # Annotators fail on a null column, which a note that could not be tagged would give.
    return F.coalesce(F.transform(mentions, chunk), F.array())
