"""The id prefix and semantic type that an ICD code's chapter implies."""

import re
from bisect import bisect_right

# Each range starts at its key and runs to the next. None marks codes that name circumstances, not conditions.
_ICD9_DIAGNOSES = {
    "001": "T047", "140": "T191", "240": "T047", "290": "T048", "320": "T047", "630": "T046", "680": "T047",
    "740": "T019", "760": "T047", "780": "T184", "790": "T033", "800": "T037", "E": None, "V": "T033",
}  # fmt: skip
_ICD9_PROCEDURES: dict[str, str | None] = {
    "00": "T061",
    "87": "T060",
    "90": "T059",
    "92": "T060",
    "92.2": "T061",
    "95": "T060",
    "96": "T061",
}
_ICD10 = {
    "A": "T047", "C": "T191", "D50": "T047", "F": "T048", "G": "T047", "O": "T046", "P": "T047", "Q": "T019",
    "R": "T184", "R70": "T033", "S": "T037", "U": "T047", "V": None, "Z": "T033",
}  # fmt: skip
_DAMAGED_ICD9 = re.compile(r"\d(\.\d*)?|\d{4,}|\d+,\d+")


def is_damaged(coding: str, code: str) -> bool:
    """Without its zeros or its dot, an ICD-9 diagnosis cannot be told from a procedure: 011.33 from 11.33."""
    return coding == "icd9cm" and bool(_DAMAGED_ICD9.fullmatch(code))


def classify(coding: str, code: str) -> tuple[str, str | None]:
    """A code's concept id and semantic type."""
    code = code.upper()
    category = code.partition(".")[0]
    if coding == "icd10cm":
        prefix, ranges = "ICD10CM", _ICD10
    elif len(category) == 2 and category.isdigit():
        prefix, ranges = "ICD9PROC", _ICD9_PROCEDURES
    else:
        prefix, ranges = "ICD9CM", _ICD9_DIAGNOSES
    starts = list(ranges)
    position = bisect_right(starts, code)
    is_chapter_title = "-" in code
    return f"{prefix}:{code}", ranges[starts[position - 1]] if position and not is_chapter_title else None
