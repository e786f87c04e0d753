"""Scoring and the report."""
