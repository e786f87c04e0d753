"""Dates, times, durations and frequencies, with TIMEX3 types and values."""

from weakner.clinical.times.finder import TimeFinder, Times, read_time_rules

__all__ = ["TimeFinder", "Times", "read_time_rules"]
