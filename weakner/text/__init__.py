"""Tokens, sentences, lemmas, stems, parts of speech and noun phrases, as flat arrays."""
