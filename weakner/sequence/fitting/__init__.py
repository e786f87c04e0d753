"""Training the sequence taggers. Tagging imports none of this."""
