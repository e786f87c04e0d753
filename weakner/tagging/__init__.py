"""The Tagger and its stages."""
