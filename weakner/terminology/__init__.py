"""Terminologies: a reader per format, classes, cleaning, and the compiled lexicon."""
