import pytest

from weakner.spark import places


@pytest.mark.parametrize(
    ("location", "kind"),
    [
        ("annotations", "local"),
        ("out/nlp.annotations", "local"),
        ("notes.jsonl.gz", "local"),
        ("annotations.delta", "local"),
        ("/Volumes/main/nlp/files/model", "local"),
        ("file:///data/model", "local"),
        ("s3a://bucket/notes", "uri"),
        ("dbfs:/notes", "uri"),
        ("nlp.annotations", "name"),
        ("main.`my-nlp`.annotations", "name"),
        ("main.my-nlp.annotations", "name"),
    ],
)
def test_what_a_location_is(location, kind):
    assert (places.is_local(location), places.is_catalog_name(location)) == (kind == "local", kind == "name")


def test_parts_of_a_work_location():
    assert places.child("s3a://bucket/work/", "terms") == "s3a://bucket/work/terms"
    assert places.child("main.`a``b`.work", "terms") == "`main`.`a``b`.`work_terms`"
