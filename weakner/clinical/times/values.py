"""TIMEX3 values from the fields of a match. Nothing here depends on the language, or on today's date."""

from collections.abc import Callable, Mapping
from datetime import date, time, timedelta
from functools import partial

Fields = Mapping[str, str]
Relative = Callable[[date | None], str | None]
"""A value that depends on the note's date."""

CLOCK_UNITS = {"hour": "H", "minute": "M", "second": "S"}
UNIT_LETTERS = {"decade": "DE", "year": "Y", "month": "M", "week": "W", "day": "D"} | CLOCK_UNITS
SMALLER_UNITS = {"year": (12, "month"), "week": (7, "day"), "hour": (60, "minute")}
SOME, UNKNOWN_DAY = "X", "XXXX-XX-XX"
LEAP_YEAR = 2000
YEARS_AHEAD = 10
"""A two-digit year is the latest that falls no further than this after the note's."""
LATEST_SHORT_YEAR = 2039
"""The same limit for a note without a date."""


def meaning_of(time_type: str, fields: Fields) -> str | Relative | None:
    """The value; a function of the note's date, where it depends on that; or None, where no note's date tells it."""
    if "value" in fields:
        return None if fields["value"] == "unknown" else fields["value"]
    if time_type in ("DURATION", "SET") and "unit" in fields:
        return _period(fields)
    if "shift" in fields and fields.get("count") == SOME:
        return "PAST_REF" if int(fields["shift"]) < 0 else "FUTURE_REF"
    if "shift" in fields or len(fields.get("year", "")) == 2:
        return partial(_point, fields)
    return _point(fields, None)


def _count(fields: Fields) -> float:
    return float(fields.get("count", "1").replace(",", ".")) + float(fields.get("plus", 0))


def _period(fields: Fields) -> str:
    unit, minor = fields["unit"], int(fields.get("minor", 0))
    period = "PT" if unit in CLOCK_UNITS else "P"
    period += (SOME if fields.get("count") == SOME else f"{_count(fields):g}") + UNIT_LETTERS[unit]
    return f"{period}{minor}{UNIT_LETTERS[SMALLER_UNITS[unit][1]]}" if minor else period


def _point(fields: Fields, note_date: date | None) -> str | None:
    try:
        if "shift" in fields:
            day = _shifted(fields, int(fields["shift"]), note_date) if note_date else None
        else:
            day = _calendar_date(fields, note_date)
        return day and day + _time_of_day(fields)
    except (ValueError, OverflowError):  # no such day or hour
        return None


def _calendar_date(fields: Fields, note_date: date | None) -> str | None:
    year = int(fields["year"]) if "year" in fields else None
    if year is not None and len(fields["year"]) == 2:
        latest = note_date.year + YEARS_AHEAD if note_date else LATEST_SHORT_YEAR
        year = latest - (latest - year) % 100
    written_year = "XXXX" if year is None else f"{year:04}"
    if "month" in fields:
        return written_year + _month_and_day(fields, year or LEAP_YEAR)
    if "season" in fields:
        return f"{written_year}-{fields['season']}"
    if "weekday" in fields:
        return f"XXXX-WXX-{fields['weekday']}"
    if year is not None:
        return written_year
    return UNKNOWN_DAY if "hour" in fields or "part" in fields else None


def _month_and_day(fields: Fields, year: int) -> str:
    day = date(year, int(fields["month"]), int(fields.get("day", 1)))
    return day.isoformat()[4 : 10 if "day" in fields else 7]


def _shifted(fields: Fields, shift: int, note_date: date) -> str | None:
    """The last (-1), present (0) or next (1) weekday or month of that name; or so many units before or after."""
    if "weekday" in fields:
        ahead = int(fields["weekday"]) - note_date.isoweekday()
        return (note_date + timedelta(shift * (shift * ahead % 7 or 7) if shift else ahead)).isoformat()
    if "month" in fields:
        named, today = (int(fields["month"]), int(fields.get("day", note_date.day))), (note_date.month, note_date.day)
        in_this_year = named < today if shift < 0 else named > today
        year = note_date.year + (0 if in_this_year else shift)
        return f"{year:04}{_month_and_day(fields, year)}"
    count, unit = _count(fields), fields["unit"]
    if unit in SMALLER_UNITS and ("minor" in fields or not count.is_integer()):
        factor, unit = SMALLER_UNITS[unit]
        count = count * factor + int(fields.get("minor", 0))
    return _units_from(note_date, shift * int(count), unit) if count.is_integer() else None


def _units_from(note_date: date, count: int, unit: str) -> str | None:
    """As precise as the unit. A note's date has no hour, so hours and minutes lead nowhere."""
    if unit == "day":
        return (note_date + timedelta(count)).isoformat()
    if unit == "week":
        year, week, _ = (note_date + timedelta(7 * count)).isocalendar()
        return f"{year:04}-W{week:02}"
    if unit == "month":
        year, month = divmod(12 * note_date.year + note_date.month - 1 + count, 12)
        return date(year, month + 1, 1).isoformat()[:7]
    return date(note_date.year + count, 1, 1).isoformat()[:4] if unit == "year" else None


def _time_of_day(fields: Fields) -> str:
    if "hour" not in fields:
        return f"T{fields['part']}" if "part" in fields else ""
    hour, minute, half = int(fields["hour"]), int(fields.get("minute", 0)), fields.get("half") or fields.get("part")
    if (hour, minute) == (24, 0):
        return "T24:00"
    if hour == 12 and half in ("AM", "NI"):
        hour = 0
    elif hour < 12 and (half in ("PM", "AF", "EV") or (half == "NI" and hour > 6)):
        hour += 12
    clock = time(hour, minute, int(fields.get("second", 0)))
    return "T" + clock.isoformat("seconds" if "second" in fields else "minutes")
