"""A site's own terms and its block list always win."""

import pytest

from tests.small import remarked, train

TERMS = [("D1", "cold", "T047"), ("D2", "œdème", "T184"), ("D3", "gout", "T047"), ("C1", "lead", "T196")]
NOTES = ["Has a cold and gout.", "Took lead."]


@pytest.mark.parametrize("method", ["default", "dictionary", "paper", "signature"])
def test_with_every_method(tmp_path, method):
    (tmp_path / "block.txt").write_text("# Not wanted\ncold\ngout clinic\n")
    site = [("zorp", "T047"), ("lead", "T047")]
    settings = {"block_list": str(tmp_path / "block.txt"), "classes": ("chemical", "disorder"), "method": method}
    tagger = train(tmp_path, [*TERMS, ("C2", "tin", "T196")], [*NOTES, "tin"], site_terms=site, **settings)
    assert tagger.tag("Cold. In gout clinic.") == []
    found = [(mention.text, mention.label, mention.evidence) for mention in tagger.tag("Zorp. Lead.")]
    assert found == [("Zorp", "disorder", "site_term"), ("Lead", "disorder", "site_term")]


def test_a_blocked_name_does_not_come_back_as_its_phrase(tmp_path):
    (tmp_path / "block.txt").write_text("cold")
    tagger = train(tmp_path, TERMS, NOTES, block_list=str(tmp_path / "block.txt"), span="phrase")
    sentence = "She has a bad cold and {severe gout|D3}."
    assert remarked(tagger, sentence) == sentence


def test_a_block_list_is_read_in_the_given_encoding(tmp_path):
    (tmp_path / "block.txt").write_text("œdème", encoding="cp1252")
    tagger = train(tmp_path, TERMS, NOTES, block_list=str(tmp_path / "block.txt"), terminology_encoding="cp1252")
    assert remarked(tagger, "œdème, gout") == "œdème, {gout|D3}"


def test_the_block_list_holds_for_times(tmp_path):
    (tmp_path / "block.txt").write_text("daily")
    tagger = train(tmp_path, TERMS, NOTES, block_list=str(tmp_path / "block.txt"), classes=("disorder", "time"))
    found = [(mention.text, mention.time_value) for mention in tagger.tag("Daily gout for 3 days.")]
    assert found == [("gout", None), ("3 days", "P3D")]


def test_a_function_word_is_no_inflection_of_a_term(tmp_path):
    tagger = train(tmp_path, [("D1", "coma", "T047")], ["In coma."], language="it", method="dictionary")
    assert [mention.text for mention in tagger.tag("Come noto, in coma.")] == ["coma"]
