"""Learning a model from raw notes and a lexicon."""
