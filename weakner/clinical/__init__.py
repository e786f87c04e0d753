"""Assertion, sections and times."""
