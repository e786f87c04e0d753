import json

import pytest

from weakner.clinical.cues import read_cues
from weakner.errors import WeaknerError
from weakner.mention import ASSERTIONS


def test_cues_survive_json():
    cues = read_cues("en")
    assert json.loads(json.dumps(cues)) == cues
    assert "no" in cues["negated"]["before"]


def test_a_language_without_data_has_no_cues():
    assert read_cues("de") == {}


def test_italian_has_every_attribute_and_the_english_section_names():
    assert set(ASSERTIONS) <= read_cues("it").keys()
    assert read_cues("it")["sections"].keys() <= read_cues("en")["sections"].keys()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_alternatives_are_spelt_out(tmp_path, encoding):
    file = tmp_path / "site.yaml"
    file.write_bytes("negated:\r\n  after:\r\n    - nicht mehr| gehört|gesehen\r\n    - no\r\n".encode(encoding))
    phrases = ["nicht mehr gehört", "nicht mehr gesehen", "nicht gehört", "nicht gesehen", "no"]
    assert read_cues("de", [str(file)]) == {"negated": {"after": phrases}}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"- no", "must hold `key: value` lines"),
        (b"negation: {before: [no]}", "unknown key 'negation'.*negated"),
        (b"negated: [no]", "negated must hold.*just_before"),
        (b"negated: {pre: [no]}", "unknown key 'pre'"),
        (b"negated: {before: no sign of}", "before must be a list"),
        (b"negated: {before: ['']}", "empty phrase"),
        (b"negated: {before: [a]}\nnegated: {after: [b]}", "'negated' stands twice"),
        (b"sections: {Wound Care: [wounds]}", "snake_case"),
        (b"sections:\n  wounds:\n    - Wound care:", "without colons"),
        (b"sections: {wounds: ['Wound care:']}", "without its colon"),
        (b"family: {sections: [pedigree]}", "'pedigree', which has no headings"),
        (b"pseudo: [" + b"a|b " * 20 + b"]", "more than 2000"),
        (b"pseudo: [a", "not valid YAML"),
        (b"pseudo: [n\xe9 ]", "UTF-8"),
    ],
)
def test_a_bad_site_file_is_refused_with_the_cause(tmp_path, content, message):
    file = tmp_path / "site.yaml"
    file.write_bytes(content)
    with pytest.raises(WeaknerError, match=message):
        read_cues("en", [str(file)])


def test_a_missing_site_file_is_named(tmp_path):
    with pytest.raises(WeaknerError, match=r"absent\.yaml"):
        read_cues("en", [str(tmp_path / "absent.yaml")])
