"""The table that every terminology reader yields."""

import pyarrow as pa

ROWS = pa.schema(
    [
        ("concept_id", pa.string()),  # null where a site's list has no ids
        ("term", pa.string()),
        ("semantic_type", pa.string()),  # one per row: a UMLS type such as T047, or a site's class name in lower case
        ("preferred", pa.bool_()),
        ("source", pa.string()),
    ]
)
